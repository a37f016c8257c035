#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "search/evaluators/batch_evaluator.h"
#include "search/pruning/equivalence_expander.h"
#include "search/pruning/seed_pruner.h"

namespace lifesearch {

/// Prunes a batch, evaluates the remaining seeds, and expands those near the threshold.
class BatchPipeline {
 public:
  /// Unless `prunes`, it evaluates every seed, and still expands. `equivalence` must outlive it.
  BatchPipeline(std::unique_ptr<BatchEvaluator> evaluator, const EquivalencePruner& equivalence,
                std::int64_t maxTicks, bool prunes);

  /// Adds the results to `partial`, except for `finishedChunks` and `coveredSeedCount`. If it
  /// throws Stopped, only `partial.topSeeds` is valid.
  void evaluateSeeds(const SeedBatch& seeds, PartialResult& partial,
                     const std::stop_token& stop = {});

 private:
  /// Fills `keptSeeds_`, or returns false if no pruner is active.
  [[nodiscard]] bool pruneSeeds(const SeedBatch& seeds, std::int64_t thresholdValue,
                                const std::stop_token& stop);

  const SeedSpace& space_;
  std::int64_t maxTicks_;
  bool needsWarmUp_;
  std::unique_ptr<BatchEvaluator> evaluator_;
  std::unique_ptr<SeedPruner> pruner_;  ///< May be null.
  EquivalenceExpander expander_;
  SeedBatch keptSeeds_{1};  ///< A member, to reuse its memory.
};

}  // namespace lifesearch
