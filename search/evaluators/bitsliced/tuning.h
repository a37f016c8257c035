#pragma once

#include <cstdint>
#include <memory>

#include "search/evaluators/bitsliced/kernel.h"
#include "search/evaluators/bitsliced/transposition_table.h"

namespace lifesearch {

/// The bit-sliced evaluator's heuristics. They affect speed and memory use, never results.
class Tuning {
 public:
  /// `space`, `layout` and `kernel` must outlive this.
  Tuning(const SeedSpace& space, const Layout& layout, const Kernel& kernel);

  [[nodiscard]] AccumulatorMode getAccumulatorMode() const { return accumulatorMode_; }
  /// See BatchEvaluator::getMaxBatchSize().
  [[nodiscard]] std::uint64_t getMaxBatchSize() const;

  /// Stage `stageIndex`, starting at `generation`. Its tickCount is 0 if `maxTicks` allows no more.
  [[nodiscard]] Stage makeStage(std::size_t stageIndex, std::int64_t generation,
                                std::int64_t maxTicks) const;

  /// Empty buckets for games at `generation`, in order of increasing radius.
  [[nodiscard]] std::vector<RadiusBucket> makeBuckets(std::int64_t generation) const;

  /// The table to probe after stage `stageIndex`, or null.
  [[nodiscard]] std::unique_ptr<TranspositionTable> makeTranspositionTable(
      std::size_t stageIndex, const Stage& stage) const;

  /// Returns true if the hit rate of `firstTable` is too low to repay its cost. From then on no
  /// tables are made, and the stages are different.
  bool disableTablesIfUnprofitable(const TranspositionTable& firstTable);

  /// True if `games` should be simulated one at a time instead of running `stage` as a batch.
  [[nodiscard]] bool prefersScalarPath(const Stage& stage, const LaneBuffer& games) const;

 private:
  const SeedSpace& space_;
  const Layout& layout_;
  const Kernel& kernel_;
  std::uint64_t evaluatedSeedCount_;
  AccumulatorMode accumulatorMode_;
  double gameCost_;
  std::size_t tableCount_;
};

/// The number of games on the scalar path that cost as much as one batch of `cellCount` cells.
[[nodiscard]] std::size_t getBreakEvenGameCount(std::size_t cellCount);

}  // namespace lifesearch
