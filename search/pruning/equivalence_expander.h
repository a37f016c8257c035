#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <stop_token>
#include <tuple>
#include <unordered_map>

#include "search/evaluators/batch_evaluator.h"
#include "search/pruning/equivalence_pruner.h"

namespace lifesearch {

/// Queues the seeds whose equivalents may reach the top list, and has those evaluated. Every worker
/// of a search needs one, even if it prunes nothing: other workers may have pruned the equivalents
/// of its seeds.
class EquivalenceExpander final : public CandidateListener {
 public:
  /// `equivalence` must outlive this.
  EquivalenceExpander(const EquivalencePruner& equivalence, std::int64_t maxTicks);

  /// Returns the collector to record seeds with, before calling expandQueuedSeeds() with it.
  [[nodiscard]] ResultCollector makeCollector(PartialResult& partial);

  /// Evaluates the equivalents of the queued seeds, transitively. Throws Stopped on a stop request.
  void expandQueuedSeeds(BatchEvaluator& evaluator, ResultCollector& results,
                         const std::stop_token& stop);

  [[nodiscard]] Threshold getThreshold(Threshold topSeeds) const override;
  void onObjectiveValue(SeedBits seed, std::int64_t objectiveValue) override;
  void onOutcome(SeedBits seed, const Outcome& outcome) override;

 private:
  /// Sorts best first.
  struct QueuedSeed {
    std::int64_t value;
    int cellCount;
    std::uint64_t seedBits;

    bool operator<(const QueuedSeed& other) const {
      return std::tie(other.value, cellCount, seedBits) <
             std::tie(value, other.cellCount, other.seedBits);
    }
  };

  [[nodiscard]] bool needsSeed(std::uint64_t seedBits, std::int64_t value) const;
  [[nodiscard]] SeedBatch takeExpansionBatch(const std::stop_token& stop);

  const EquivalencePruner& equivalence_;
  std::int64_t maxTicks_;
  std::unique_ptr<WindowKernel> kernel_;
  const TopK* topSeeds_ = nullptr;  ///< Of the latest collector.
  std::set<QueuedSeed> queue_;
  /// The seeds that have been expanded, or evaluated by an expansion. Each maps to a mask of the
  /// equivalence kinds already expanded. The same seeds recur in successive batches.
  std::unordered_map<std::uint64_t, unsigned> expandedSeeds_;
};

}  // namespace lifesearch
