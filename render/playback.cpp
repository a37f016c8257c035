#include "render/playback.h"

#include <algorithm>
#include <format>
#include <stdexcept>

#include "engine/formats/pattern_game.h"
#include "engine/game.h"

namespace lifesearch {

void Playback::Frame::advanceTo(std::int64_t targetGeneration) {
  for (; generation < targetGeneration; ++generation) birthCount += scene->tick();
}

Playback::Playback(const Pattern& seed, const Animation& animation)
    : seed_(seed),
      animation_(animation),
      limits_(getSimulationLimits(seed, animation.maxTicks)),
      current_{Scene::create(seed)} {}

bool Playback::advance() {
  if (animation_.generations && getGeneration() >= *animation_.generations) return false;
  hasHitLimit_ = isAtLimit();
  if (hasHitLimit_ || hasEnded()) return false;
  current_.advanceTo(getGeneration() + 1);
  return true;
}

bool Playback::isAtLimit() {
  if (animation_.generations) return getScene().getPopulation() > Pattern::kMaxCellCount;
  if (game_.outcome.getFate() != Fate::unsettled) return false;
  if (getGeneration() >= limits_.maxTicks) return true;
  if (getGeneration() >= lookaheadTickCount_) {
    // Each lookahead restarts from the seed. Quadrupling its length adds a third to the total work.
    constexpr std::int64_t kInitialLookahead = 64;
    lookaheadTickCount_ =
        std::min(std::max(4 * lookaheadTickCount_, kInitialLookahead), limits_.maxTicks);
    game_ = playPattern(seed_, lookaheadTickCount_);
  }
  return !getUniverse().grid && getScene().getPopulation() > limits_.getMaxPopulation();
}

void Playback::stepBack() {
  // A larger distance means fewer restarts from the seed, but more ticks per backward step.
  constexpr std::int64_t kSnapshotDistance = 64;
  const std::int64_t targetGeneration = std::max<std::int64_t>(getGeneration() - 1, 0);
  // Cell states are valid only after at least one tick from the snapshot.
  if (!rewindSnapshot_.scene || rewindSnapshot_.generation >= targetGeneration) {
    rewindSnapshot_ = {Scene::create(seed_)};
  }
  rewindSnapshot_.advanceTo(targetGeneration - kSnapshotDistance);
  current_ = rewindSnapshot_.clone();
  current_.advanceTo(targetGeneration);
}

void Playback::checkWithinLimits() const {
  if (!hasHitLimit_) return;
  if (!animation_.generations) checkSettled(game_);
  throw std::runtime_error(
      std::format("generation {} has over {} live cells", getGeneration(), Pattern::kMaxCellCount));
}

std::string Playback::formatStatus() const {
  return describeGeneration(getGeneration(), static_cast<int>(getScene().getPopulation()),
                            getBirthCount());
}

bool Playback::hasEnded() const {
  return game_.outcome.getFate() != Fate::unsettled &&
         getGeneration() >= game_.outcome.getTickCount();
}

Pattern Playback::toPattern() const {
  Pattern pattern = seed_;
  if (getGeneration() == 0) return pattern;
  pattern.assignCells(getScene().toPattern());
  pattern.comments.push_back(std::format("Advanced by {} generation{}.", getGeneration(),
                                         getGeneration() == 1 ? "" : "s"));
  return pattern;
}

Pattern computeGeneration(const Pattern& seed, int generationCount) {
  Playback playback(seed, {.generations = generationCount});
  while (playback.advance()) {
  }
  playback.checkWithinLimits();
  return playback.toPattern();
}

std::string describeFinalObjects(std::string_view prefix, const PlaneGame& game, const Rule& rule) {
  return game.objects.empty() ? ""
                              : std::format("{}{}", prefix, describeObjects(game.objects, rule));
}

}  // namespace lifesearch
