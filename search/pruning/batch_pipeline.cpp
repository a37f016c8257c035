#include "search/pruning/batch_pipeline.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "search/pruning/warm_up.h"

namespace lifesearch {
namespace {

/// The first that applies is used.
constexpr std::array kSeedPruners = {&makeDominatedSeedPruner, &makeRedundantCellPruner};

/// Adds the seeds of `run`, whose first is `first`, to `kept` unless `pruner` drops them.
void addKeptSeeds(SeedPruner& pruner, const SeedBatch::Run& run, std::uint64_t first,
                  SeedBatch& kept) {
  const std::uint64_t last = first + (run.seedMask != 0 ? 63 : run.length - 1);
  for (std::uint64_t blockIndex = first / 64; blockIndex <= last / 64;) {
    const std::span keepMasks = pruner.getKeepMasks(blockIndex);
    const std::size_t count = std::min(keepMasks.size(), (last / 64) + 1 - blockIndex);
    // Which masks are empty is unpredictable, so they are skipped without a branch.
    std::uint64_t nonEmpty = 0;
    for (std::size_t word = count; word-- > 0;) {
      nonEmpty = (2 * nonEmpty) + (keepMasks[word] != 0 ? 1 : 0);
    }
    for (; nonEmpty != 0; nonEmpty &= nonEmpty - 1) {
      const std::uint64_t seedBits = 64 * (blockIndex + std::countr_zero(nonEmpty));
      std::uint64_t seedMask = keepMasks[std::countr_zero(nonEmpty)];
      if (run.seedMask != 0) seedMask &= run.seedMask;
      if (seedBits < first) seedMask &= ~std::uint64_t{0} << (first % 64);
      if (seedBits + 63 > last) seedMask &= ~std::uint64_t{0} >> (63 - (last % 64));
      if (seedMask != 0) kept.addMaskedBlock({&seedBits, 1}, seedMask, run.multiplicity);
    }
    blockIndex += count;
  }
}

}  // namespace

BatchPipeline::BatchPipeline(std::unique_ptr<BatchEvaluator> evaluator,
                             const EquivalencePruner& equivalence, std::int64_t maxTicks,
                             bool prunes)
    : space_(equivalence.getSpace()),
      maxTicks_(maxTicks),
      needsWarmUp_(space_.getPlan().pruning.hasStrips()),
      evaluator_(std::move(evaluator)),
      expander_(equivalence, maxTicks) {
  if (!prunes) return;
  for (SeedPrunerFactory* const makePruner : kSeedPruners) {
    if (!pruner_) pruner_ = makePruner(equivalence, maxTicks);
  }
}

bool BatchPipeline::pruneSeeds(const SeedBatch& seeds, std::int64_t thresholdValue,
                               const std::stop_token& stop) {
  if (!pruner_ || !pruner_->activate(thresholdValue, stop)) return false;
  keptSeeds_.clear();
  for (std::size_t i = 0; i < seeds.getRuns().size(); ++i) {
    addKeptSeeds(*pruner_, seeds.getRuns()[i], seeds.getFirstSeed(i)[0], keptSeeds_);
  }
  return true;
}

void BatchPipeline::evaluateSeeds(const SeedBatch& seeds, PartialResult& partial,
                                  const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped{};
  // Sparse seeds are neither pruned nor expanded: they fill no blocks, and have many equivalents.
  if (seeds.hasLists() || seeds.size() == 0) {
    ResultCollector results(space_, partial, maxTicks_);
    if (seeds.size() > 0) evaluator_->evaluateBatch({seeds, results, stop});
    results.flushCensus();
    return;
  }
  if (std::exchange(needsWarmUp_, false)) {
    warmUpThreshold(*evaluator_, space_, maxTicks_, partial, stop);
  }
  ResultCollector results = expander_.makeCollector(partial);
  const SeedBatch& kept =
      pruneSeeds(seeds, results.getTopSeedsThreshold().objectiveValue, stop) ? keptSeeds_ : seeds;
  if (kept.size() > 0) evaluator_->evaluateBatch({kept, results, stop});
  expander_.expandQueuedSeeds(*evaluator_, results, stop);
  results.flushCensus();
}

}  // namespace lifesearch
