#include "cli/output/population_csv.h"

#include <format>
#include <stdexcept>
#include <utility>

#include "cli/diagnostics/warning.h"
#include "cli/output/pattern_output.h"
#include "render/playback.h"

namespace lifesearch {

void writePopulationCsv(const std::string& path, const Pattern& seed, const Animation& animation) {
  Playback playback(seed, animation);
  std::int64_t population = playback.getScene().getPopulation();
  std::int64_t totalBirths = 0;
  std::string csv = std::format("generation,population,births,deaths\n0,{},0,0\n", population);
  while (playback.advance()) {
    const std::int64_t births = playback.getBirthCount() - totalBirths;
    const std::int64_t previous = std::exchange(population, playback.getScene().getPopulation());
    totalBirths += births;
    csv += std::format("{},{},{},{}\n", playback.getGeneration(), population, births,
                       previous + births - population);
  }
  try {
    playback.checkWithinLimits();
  } catch (const std::runtime_error& error) {
    if (animation.generations) throw;
    throw std::runtime_error(describeError(error) + "; --generations G writes the first G");
  }
  writeBytes(path, csv);
}

}  // namespace lifesearch
