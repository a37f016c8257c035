#include "search/evaluators/bitsliced/tuning.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

// Costs are in nanoseconds, as measured on Zen 3 with AVX2.

namespace lifesearch {
namespace {

/// The cost per game of probing the first transposition table, whether it hits or misses.
constexpr double kProbeCost = 13;

/// From this size, games are long enough for large tables, phase alignment and a second table.
constexpr int kLargeGridCellCount = 23 * 23;

/// Exact mode makes each tick a third more expensive, but bypasses the CandidateQueue. That pays
/// off once `problem.top` is about one per this many seeds.
constexpr std::uint64_t kSeedsPerTopEntry = 512;

AccumulatorMode chooseAccumulatorMode(const SeedSpace& space, std::uint64_t evaluatedSeedCount,
                                      const ObjectivePolicy& policy) {
  const Problem& problem = space.getProblem();
  const bool isTopLarge = problem.top > 1 && problem.top * kSeedsPerTopEntry >= evaluatedSeedCount;
  const bool prefersExact = isTopLarge ? space.isEnabled(Optimization::exactAccumulators)
                                       : !space.isEnabled(Optimization::upperBoundAccumulators);
  const bool isExact = problem.census || (prefersExact && !policy.dependsOnPhase());
  return isExact ? AccumulatorMode::exact : AccumulatorMode::upperBound;
}

/// The approximate cost of one game after the first stage. Game length grows as the grid's side.
double estimateGameCost(const Problem& problem, AccumulatorMode mode, std::size_t laneCount) {
  constexpr double kPackingCost = 8;
  constexpr double kTickCost = 9;  // Per vector, per cell, per unit of side length.
  double gateFactor = problem.rule.isTotalistic() ? 2 : 7;
  if (problem.rule.isConway()) gateFactor = 1;
  if (mode == AccumulatorMode::exact) gateFactor += 0.5;
  return kPackingCost + (kTickCost * gateFactor * std::pow(problem.grid.getArea(), 1.5) /
                         static_cast<double>(laneCount));
}

/// The first table's hit rate is about a third, or a half without equivalence pruning.
std::size_t chooseTableCount(const SeedSpace& space, double gameCost, AccumulatorMode mode) {
  if (!space.isEnabled(Optimization::transpositionTables)) return 0;
  if (space.getProblem().grid.getArea() >= kLargeGridCellCount) return 2;
  return gameCost >= (mode == AccumulatorMode::exact ? 6 : 9) * kProbeCost ? 1 : 0;
}

}  // namespace

Tuning::Tuning(const SeedSpace& space, const Layout& layout, const Kernel& kernel)
    : space_(space),
      layout_(layout),
      kernel_(kernel),
      evaluatedSeedCount_(space.getSeedCount() / space.getEncoding().getSymmetries().size()),
      accumulatorMode_(chooseAccumulatorMode(space, evaluatedSeedCount_, kernel.getPolicy())),
      gameCost_(estimateGameCost(space.getProblem(), accumulatorMode_, kernel.getLaneCount())),
      tableCount_(chooseTableCount(space, gameCost_, accumulatorMode_)) {}

// Each SeedBatch ends with partial kernel batches, so larger is better. But exact mode needs arrays
// with one element per seed, which should fit in the CPU cache.
std::uint64_t Tuning::getMaxBatchSize() const {
  return (accumulatorMode_ == AccumulatorMode::exact ? 1 : 4) * space_.getBatchRankCount();
}

Stage Tuning::makeStage(std::size_t stageIndex, std::int64_t generation,
                        std::int64_t maxTicks) const {
  // Packing costs about as much as two ticks, and games terminate less often in later generations.
  std::int64_t tickCount = 10 + (generation / 8);
  // When ticks are expensive, it pays to detect duplicates early.
  const Problem& problem = space_.getProblem();
  const bool isTickExpensive =
      accumulatorMode_ == AccumulatorMode::exact || !problem.rule.isTotalistic();
  if (stageIndex == 0 && tableCount_ > 0) tickCount = isTickExpensive ? 4 : 8;
  // Detecting a long period late only costs time. Long periods are rare in early generations on a
  // large grid, but common on a torus, where gliders wrap around.
  const bool isTorus = problem.border == Border::torus;
  const std::size_t detectionInterval = isTorus ? 2 : std::clamp(problem.grid.getArea() / 24, 2, 5);
  const bool detectsLongPeriods =
      stageIndex >= 2 * detectionInterval && stageIndex % detectionInterval == 0;
  // A glider's cycle is detected only in a stage of at least `gliderWrapPeriod` ticks.
  const std::int64_t gliderWrapPeriod = 4 * std::lcm(problem.grid.width, problem.grid.height);
  if (isTorus && detectsLongPeriods && 2 * gliderWrapPeriod <= generation) {
    tickCount = std::max(tickCount, gliderWrapPeriod);
  }
  return {.generation = generation,
          .tickCount = static_cast<int>(std::min(tickCount, maxTicks - generation - 1) / 2 * 2),
          .detectsLongPeriods = detectsLongPeriods,
          .alignsPhase = accumulatorMode_ == AccumulatorMode::upperBound && tableCount_ > 1 &&
                         stageIndex < tableCount_ &&
                         space_.isEnabled(Optimization::phaseAlignment)};
}

// Each bucket has half the cells of the next. More buckets would lose their savings to packing.
std::vector<RadiusBucket> Tuning::makeBuckets(std::int64_t generation) const {
  constexpr int kMinBucketCells = 512;
  // Few active games expand more slowly than this.
  constexpr int kMaxTicksPerShell = 16;
  const auto countCellsWithin = [&](int radius) {
    return layout_.getRegion(radius).size().getArea();
  };
  std::vector<RadiusBucket> buckets = {
      {layout_.getMaxRadius(), LaneBuffer(kernel_.getLaneCount())}};
  if (!space_.isEnabled(Optimization::radiusBuckets)) return buckets;
  for (int radius = layout_.getMaxRadius();
       generation > 0 && radius > generation / kMaxTicksPerShell; --radius) {
    const int cellCount = countCellsWithin(radius);
    if (cellCount >= kMinBucketCells &&
        2 * cellCount <= countCellsWithin(buckets.front().maxRadius)) {
      buckets.insert(buckets.begin(), {radius, LaneBuffer(kernel_.getLaneCount())});
    }
  }
  return buckets;
}

std::unique_ptr<TranspositionTable> Tuning::makeTranspositionTable(std::size_t stageIndex,
                                                                   const Stage& stage) const {
  if (stageIndex >= tableCount_ || stage.tickCount == 0) return nullptr;
  // Games that expand faster than this are rarely duplicates.
  KeyLayout keyLayout(layout_, static_cast<int>(stage.generation + stage.tickCount + 2) / 3);

  // Exact mode matches only within one SeedBatch, so a small table suffices on a small grid. The
  // large tables and those of SplitRowPruner together keep a thread under 256 MiB.
  const bool isSmall = accumulatorMode_ == AccumulatorMode::exact && tableCount_ == 1;
  const std::uint64_t maxByteCount = isSmall ? 8 << 20 : (32 << 20) << stageIndex;
  const std::uint64_t entryCount =
      64 + std::min(evaluatedSeedCount_ / (4 * (stageIndex + 1)), maxByteCount);
  const std::uint64_t byteCount =
      std::bit_floor(std::min(entryCount * (keyLayout.getWordCount() + 1) * 8, maxByteCount));

  using DeltaConstraint = TranspositionTable::DeltaConstraint;
  const DeltaConstraint exactConstraint =
      kernel_.getPolicy().isAdditive() ? DeltaConstraint::any : DeltaConstraint::zero;
  return std::make_unique<TranspositionTable>(
      std::move(keyLayout), byteCount,
      accumulatorMode_ == AccumulatorMode::exact ? exactConstraint : DeltaConstraint::nonPositive);
}

bool Tuning::disableTablesIfUnprofitable(const TranspositionTable& firstTable) {
  // Enough probes that the sample is not limited to similar, consecutive seeds.
  constexpr std::uint64_t kMinProbeCount = 1 << 17;
  const double savedCost = static_cast<double>(firstTable.getHitCount()) * gameCost_;
  const double spentCost = static_cast<double>(firstTable.getProbeCount()) * kProbeCost;
  if (firstTable.getProbeCount() < kMinProbeCount || savedCost >= spentCost) return false;
  tableCount_ = 0;
  return true;
}

bool Tuning::prefersScalarPath(const Stage& stage, const LaneBuffer& games) const {
  const std::size_t breakEvenCount =
      std::min(getBreakEvenGameCount(8 * games.getColumnCount()), kernel_.getLaneCount());
  return stage.tickCount == 0 || (stage.generation > 0 && games.size() < breakEvenCount &&
                                  space_.isEnabled(Optimization::scalarFinish));
}

std::size_t getBreakEvenGameCount(std::size_t cellCount) {
  // One tick takes about 2 ns per cell for a batch, and 50 to 200 ns for a game on tiles.
  constexpr std::size_t kCellsPerGame = 96;
  return 1 + (cellCount / kCellsPerGame);
}

}  // namespace lifesearch
