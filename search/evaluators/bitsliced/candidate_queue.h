#pragma once

#include <vector>

#include "search/evaluators/batch_evaluator.h"
#include "search/evaluators/bitsliced/kernel.h"
#include "search/evaluators/tiled/cached_simulator.h"

namespace lifesearch {

/// Seeds that could be in the output, queued for the computation of their exact objective values.
class CandidateQueue {
 public:
  CandidateQueue(const Layout& layout, Kernel& kernel)
      : layout_(layout),
        kernel_(kernel),
        simulator_(layout.getSpace(), cache_, layout.isEnabled(Optimization::candidateCache)),
        lanes_(kernel.getLaneCount()) {}

  /// A `candidate.period` of 0 means that the period is not yet known.
  void addCandidate(const TerminatedLane& candidate, const BatchContext& batch) {
    if (candidate.isExact) {
      batch.results.recordValue(batch.getSeed(candidate.seedIndex), candidate.bound);
    } else {
      addBoundedCandidate(candidate, batch);
    }
  }

  /// Evaluates the candidates that can still reach the threshold. The highest bounds go first,
  /// which usually eliminates the rest.
  void flushCandidates(const BatchContext& batch);

  /// The number of seeds simulated to completion, on the scalar path or in a batch.
  [[nodiscard]] std::uint64_t getFullSimulationCount() const {
    return simulator_.getFullSimulationCount() + batchEvaluatedCount_;
  }

 private:
  static constexpr std::uint64_t kCacheSeedCount = 1 << 15;

  void addBoundedCandidate(const TerminatedLane& candidate, const BatchContext& batch);
  void evaluateScalar(std::uint64_t seedIndex, const BatchContext& batch);
  void evaluateLanes(const BatchContext& batch);

  const Layout& layout_;
  Kernel& kernel_;
  OutcomeCache cache_{kCacheSeedCount};
  CachedSimulator simulator_;
  std::vector<TerminatedLane> pending_;
  LaneBuffer lanes_;
  std::vector<std::int64_t> periods_;
  std::vector<std::uint64_t> seedBits_;
  std::vector<Cell> cells_;
  std::uint64_t batchEvaluatedCount_ = 0;
};

}  // namespace lifesearch
