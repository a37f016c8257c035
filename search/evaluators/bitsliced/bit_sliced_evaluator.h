#pragma once

#include <memory>

#include "search/evaluators/batch_evaluator.h"

namespace lifesearch {

/// False on the plane, and for an objective with no ObjectivePolicy.
[[nodiscard]] bool supportsBitSlicing(const Problem& problem);

/// Counters that let a test check which optimizations the evaluator applied.
struct BitSlicedStatistics {
  std::uint64_t seedCount = 0;                 ///< Seeds received.
  std::uint64_t duplicateCount = 0;            ///< Transposition table hits.
  std::uint64_t crossBatchDuplicateCount = 0;  ///< Hits on an entry of an earlier SeedBatch.
  std::uint64_t scalarFinishCount = 0;         ///< Games finished on the scalar path.
  std::uint64_t boundedCount = 0;              ///< Candidates queued without an exact value.
  std::uint64_t reevaluatedCount = 0;          ///< Of those, the ones simulated to completion.
  std::uint64_t narrowBatchCount = 0;          ///< Batches run from any bucket but the widest.
};

/// Creates the evaluator that docs/how-it-works.md describes. Requires supportsBitSlicing(). It
/// must not be used again after it has thrown. It adds to `statistics` unless that is null.
[[nodiscard]] std::unique_ptr<BatchEvaluator> makeBitSlicedEvaluator(
    const SeedSpace& space, BitSlicedStatistics* statistics = nullptr);

}  // namespace lifesearch
