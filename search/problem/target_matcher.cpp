#include "search/problem/target_matcher.h"

#include <algorithm>
#include <format>

#include "search/problem/symmetry.h"
#include "support/errors.h"

namespace lifesearch {

std::vector<Cells> getOrientations(std::span<const Cell> cells) {
  std::vector<Cells> orientations;
  for (const Transform transform : kAllTransforms) {
    Cells& image = orientations.emplace_back(cells.begin(), cells.end());
    for (Cell& cell : image) cell = transform(cell, {});
    moveToOrigin(image);
    std::ranges::sort(image, RowMajorOrder());
  }
  return orientations;
}

Cycle findConstellationCycle(Cells cells, const Rule& rule, std::string_view subject) {
  std::ranges::sort(cells, RowMajorOrder());
  TileBoard board({.rule = rule});
  if (std::optional<Cycle> cycle = findCycle(cells, kDefaultPlaneTicks, board)) {
    return std::move(*cycle);
  }
  throw BadArgument(std::format(
      "{} does not recur as a whole under {}; use objects that all have the same velocity", subject,
      rule.toString()));
}

TargetMatcher::TargetMatcher(std::span<const Cell> target, const Rule& rule, PlaneLimits limits)
    : orientations_(getOrientations(target)),
      limits_(limits),
      board_({.rule = rule}),
      targetOutcome_(playOnPlane(target, rule, limits).outcome) {
  if (targetOutcome_.getFate() == Fate::unsettled) return;
  if (targetOutcome_.lifespan > 0) {
    finalPopulations_.push_back(targetOutcome_.final);
    return;
  }
  const Cycle cycle = findConstellationCycle(orientations_.front(), rule, "the target");
  for (const Cells& phase : cycle.phases) finalPopulations_.push_back(std::ssize(phase));
}

bool TargetMatcher::mayBeReached(const Outcome& outcome) const {
  return outcome.getFate() == Fate::unsettled ||
         (outcome.period == targetOutcome_.period && outcome.ships == targetOutcome_.ships &&
          outcome.lifespan >= targetOutcome_.lifespan &&
          std::ranges::contains(finalPopulations_, outcome.final));
}

bool TargetMatcher::isReachedFrom(std::span<const Cell> seed, const Outcome& outcome) {
  if (!mayBeReached(outcome)) return false;
  const bool isSettled = outcome.getFate() != Fate::unsettled;
  const std::int64_t firstGeneration = isSettled ? outcome.lifespan - targetOutcome_.lifespan : 0;
  const std::int64_t lastGeneration =
      isSettled ? firstGeneration + std::ssize(finalPopulations_) - 1 : limits_.maxTicks;
  for (board_.loadSeed(seed); board_.getPopulation() <= limits_.getMaxPopulation(); board_.tick()) {
    if (board_.getGeneration() >= firstGeneration && matchesBoard()) return true;
    if (board_.getGeneration() == lastGeneration) break;
  }
  return false;
}

bool TargetMatcher::matchesBoard() {
  if (board_.getPopulation() != std::ssize(orientations_.front())) return false;
  board_.readCells(cells_);
  moveToOrigin(cells_);
  std::ranges::sort(cells_, RowMajorOrder());
  return std::ranges::contains(orientations_, cells_);
}

}  // namespace lifesearch
