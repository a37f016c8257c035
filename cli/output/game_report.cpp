#include "cli/output/game_report.h"

#include <format>
#include <utility>

#include "engine/plane/object_properties.h"
#include "render/view.h"
#include "support/text.h"

namespace lifesearch {

std::string formatGameReport(const Pattern& seed, const PlaneGame& game) {
  const Outcome& outcome = game.outcome;
  std::string report = std::format(
      "world     {}\ncells     {}\nbirths    {}\nlifespan  {}\nperiod    {}\npeak      {}\n"
      "final     {}\nfate      {}\n",
      describeUniverse(seed.universe), seed.cells.size(), outcome.births, outcome.lifespan,
      outcome.period, outcome.peak, outcome.final,
      kFateNames[std::to_underlying(outcome.getFate())]);
  if (seed.universe.grid) return report;
  report += std::format("ships     {}\nleaves    {}\n", outcome.ships,
                        describeObjects(game.objects, seed.universe.rule));
  std::string_view label = "uncommon";
  for (const std::string& line : describeUncommonObjects(game.objects, seed.universe.rule)) {
    report += std::format("{:<10}{}\n", std::exchange(label, ""), line);
  }
  return report;
}

std::string formatPlacementReport(std::span<const ObjectPlacement> placements, const Rule& rule) {
  if (placements.empty()) return "";
  std::string report = std::format("objects   {:>6} {:>6}  object\n", "x", "y");
  for (const auto& [apgcode, corner, period, velocity] : placements) {
    report +=
        std::format("{:>16} {:>6}  {}", corner.getX(), corner.getY(), nameOfObject(apgcode, rule));
    if (velocity) {
      report += std::format(", velocity ({},{})c/{}", velocity->getX(), velocity->getY(), period);
    }
    report += '\n';
  }
  return report;
}

std::string formatPlacementsJson(std::span<const ObjectPlacement> placements) {
  std::vector<std::string> entries;
  for (const auto& [apgcode, corner, period, velocity] : placements) {
    entries.push_back(std::format(
        R"({{"code":"{}","x":{},"y":{}{}}})", apgcode, corner.getX(), corner.getY(),
        velocity ? std::format(R"(,"velocity":[{},{}])", velocity->getX(), velocity->getY()) : ""));
  }
  return std::format("[{}]", joinText(entries, ","));
}

}  // namespace lifesearch
