#pragma once

#include <cstdint>
#include <stop_token>

#include "search/evaluators/result_collector.h"
#include "support/errors.h"

namespace lifesearch {

/// The input and the output of one BatchEvaluator::evaluateBatch() call.
struct BatchContext {
  const SeedBatch& seeds;
  ResultCollector& results;
  std::stop_token stop{};

  [[nodiscard]] SeedRef getSeed(std::uint64_t seedIndex) const { return {seeds, seedIndex}; }

  void throwIfStopped() const {
    if (stop.stop_requested()) throw Stopped{};
  }
};

/// A way to simulate enumerated seeds on the CPU. Each thread has its own instance.
class BatchEvaluator {
 public:
  virtual ~BatchEvaluator() = default;

  /// The preferred batch size in ranks, symmetric images included. A batch has whole chunks.
  [[nodiscard]] virtual std::uint64_t getMaxBatchSize() const { return 1; }

  /// The number of enumerated seeds that cost no more to evaluate than one. The target batch size
  /// never falls below this, however slow the seeds are.
  [[nodiscard]] virtual std::uint64_t getMinBatchSize() const { return 1; }

  /// Records every seed that may reach the threshold or exceed the tick limit. Throws Stopped on a
  /// stop request, after which only the top seeds are valid.
  virtual void evaluateBatch(const BatchContext& batch) = 0;
};

}  // namespace lifesearch
