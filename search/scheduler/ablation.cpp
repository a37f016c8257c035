#include "search/scheduler/ablation.h"

#include "search/scheduler/scheduler.h"

namespace lifesearch {
namespace {

SearchPlan chooseAblationPlan(const Problem& problem, std::optional<Optimization> disabled) {
  // Format 1 enumerates every shift of a seed.
  if (disabled == Optimization::torusShifts && problem.border == Border::torus) {
    return SeedSpace(problem, 1).getPlan();
  }
  SearchPlan plan = SeedSpace(problem).getPlan();
  if (disabled == Optimization::edgeWindows) {
    plan.pruning.rowWindowWidth = plan.pruning.columnWindowWidth = 0;
  }
  if (disabled == Optimization::splitRows) plan.pruning.splitsRows = false;
  if (disabled == Optimization::edgeStrips) {
    plan.pruning.hasRowStrips = plan.pruning.hasColumnStrips = false;
  }
  if (disabled == Optimization::ascendingCells) plan.chunks.levels.clear();
  if (disabled == Optimization::cellLists) plan.usesCellLists = false;
  return plan;
}

}  // namespace

PartialResult runAblation(const Problem& problem, std::optional<Optimization> disabled) {
  const SeedSpace space(problem, chooseAblationPlan(problem, disabled), disabled);
  LocalWorkQueue queue(Result(space), 1);
  runWorkerThreads(space, {.threads = 1}, queue);
  return queue.takePartialResult();
}

bool haveSameAnswer(const PartialResult& left, const PartialResult& right) {
  return left.topSeeds.getEntries() == right.topSeeds.getEntries() && left.census == right.census &&
         left.coveredSeedCount == right.coveredSeedCount &&
         left.unsettled.seedCount == right.unsettled.seedCount && left.objects == right.objects;
}

}  // namespace lifesearch
