#include "search/pruning/equivalence_expander.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace lifesearch {

EquivalenceExpander::EquivalenceExpander(const EquivalencePruner& equivalence,
                                         std::int64_t maxTicks)
    : equivalence_(equivalence), maxTicks_(maxTicks) {
  if (equivalence.isEnabled()) kernel_ = makeWindowKernel(equivalence.getSpace().getProblem().rule);
}

ResultCollector EquivalenceExpander::makeCollector(PartialResult& partial) {
  constexpr std::size_t kMaxExpandedSeedCount = 1 << 19;  // About 20 MiB.
  if (expandedSeeds_.size() > kMaxExpandedSeedCount) expandedSeeds_.clear();
  topSeeds_ = &partial.topSeeds;
  return {equivalence_.getSpace(), partial, maxTicks_, equivalence_.isEnabled() ? this : nullptr};
}

// If equivalent seeds have equal values, and a pruned seed has no fewer cells than its
// representative, then a seed that loses the tie-break on cells represents only seeds that lose it.
Threshold EquivalenceExpander::getThreshold(Threshold topSeeds) const {
  const std::int64_t value = std::max(topSeeds.objectiveValue, equivalence_.getMinThreshold()) -
                             equivalence_.getMaxValueDelta();
  const bool breaksTies = equivalence_.getMaxValueDelta() == 0 &&
                          equivalence_.getSpace().getPlan().pruning.ordersByCellCount;
  return breaksTies && value == topSeeds.objectiveValue ? topSeeds : Threshold{value};
}

bool EquivalenceExpander::needsSeed(std::uint64_t seedBits, std::int64_t value) const {
  return getThreshold(Threshold::fromSeed(topSeeds_->getThreshold()))
      .isReachedBy(value, std::popcount(seedBits));
}

void EquivalenceExpander::onObjectiveValue(SeedBits seed, std::int64_t objectiveValue) {
  if (!needsSeed(seed[0], objectiveValue)) return;
  queue_.insert({objectiveValue, std::popcount(seed[0]), seed[0]});
}

void EquivalenceExpander::onOutcome(SeedBits seed, const Outcome& outcome) {
  // An equivalent seed may enter the cycle later, and so exceed maxTicks.
  if (outcome.lifespan < EquivalencePruner::kConvergenceTicks &&
      outcome.period > maxTicks_ - EquivalencePruner::kConvergenceTicks) {
    onObjectiveValue(seed, std::numeric_limits<std::int64_t>::max());
  }
  if (const std::optional<std::int64_t> value = equivalence_.getMaxValueOverPhases(outcome)) {
    onObjectiveValue(seed, *value);
  }
}

/// Seeds are expanded best first, about kBatchSize at a time. A sparse seed has very many
/// equivalents, but those fill the top list, which eliminates most other queued seeds.
SeedBatch EquivalenceExpander::takeExpansionBatch(const std::stop_token& stop) {
  constexpr std::size_t kBatchSize = 1 << 10;
  SeedBatch seeds(1);
  while (!queue_.empty() && seeds.size() < kBatchSize) {
    if (stop.stop_requested()) throw Stopped{};
    const QueuedSeed best = queue_.extract(queue_.begin()).value();
    if (!needsSeed(best.seedBits, best.value)) continue;
    for (int kind = 0; kind < equivalence_.getKindCount(); ++kind) {
      const unsigned kindBit = 1U << kind;
      if ((expandedSeeds_[best.seedBits] & kindBit) != 0) continue;
      for (const std::uint64_t& equivalentSeed :
           equivalence_.findEquivalentSeeds(kind, best.seedBits, *kernel_)) {
        if (!needsSeed(equivalentSeed, best.value)) continue;
        const auto [entry, isNew] = expandedSeeds_.try_emplace(equivalentSeed);
        entry->second |= kindBit;
        // Multiplicity 0, because the seed's own chunk counts it.
        if (isNew) seeds.addRange({&equivalentSeed, 1}, 1, 0);
      }
    }
  }
  return seeds;
}

void EquivalenceExpander::expandQueuedSeeds(BatchEvaluator& evaluator, ResultCollector& results,
                                            const std::stop_token& stop) {
  while (!queue_.empty()) {
    const SeedBatch seeds = takeExpansionBatch(stop);
    if (seeds.size() > 0) evaluator.evaluateBatch({seeds, results, stop});
  }
}

}  // namespace lifesearch
