#include "search/seeds/pruning_limits.h"

#include <algorithm>

#include "search/seeds/search_plan.h"

namespace lifesearch {
namespace {

int countReachableCells(const Problem& problem, int tickCount) {
  return std::min(problem.box.width + (2 * tickCount), problem.grid.width) *
         std::min(problem.box.height + (2 * tickCount), problem.grid.height);
}

}  // namespace

std::optional<PruningBounds> getPruningBounds(const SeedSource& source) {
  constexpr int kTicks = PruningPlan::kConvergenceTicks;
  const Problem& problem = source.getProblem();
  // On a smaller torus, the opposite edges of the box would interact.
  const Size minTorusSize{problem.box.width + (2 * kTicks), problem.box.height + (2 * kTicks)};
  if (!source.getPruningCapabilities().supportsEquivalencePruning || problem.census ||
      std::min(problem.box.width, problem.box.height) < 2 ||
      (problem.border == Border::torus && !minTorusSize.fitsIn(problem.grid))) {
    return std::nullopt;
  }
  const Objective objective = problem.objective;
  // No cell is born on two consecutive ticks.
  if (objective == kBirths) return PruningBounds{countReachableCells(problem, kTicks), 0};
  // Seeds that are not yet on their cycle when they converge reach it together.
  if (objective == kLifespan) return PruningBounds{0, kTicks + 1};
  // A peak above the maximum population of generations 0 and 1 is equal for equivalent seeds.
  if (objective == kPeak) return PruningBounds{0, countReachableCells(problem, kTicks - 1) + 1};
  if (objective == kPeriod || objective == kFewestCells || objective == kFinal) {
    return PruningBounds{};
  }
  return std::nullopt;
}

bool supportsStrips(Size box) {
  return box.width >= PruningPlan::kMinWindowWidth && box.width <= PruningPlan::kMaxStripWidth &&
         box.height >= PruningPlan::kStripDepth;
}

int getHalfCellCount(Size box) {
  const auto [width, height] = std::minmax(box.width, box.height);
  const bool fits = width <= PruningPlan::kMaxSplitRowWidth && height >= 4;
  return fits ? width * (getOverlapStartRow(height) + 2) : 0;
}

}  // namespace lifesearch
