#include "search/evaluators/gpu/gpu_evaluator.h"

#include <algorithm>
#include <future>
#include <numeric>
#include <ranges>
#include <utility>

#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"
#include "search/evaluators/gpu/device_checker.h"
#include "search/evaluators/gpu/kernel_source.h"
#include "search/pruning/equivalence_expander.h"
#include "search/pruning/warm_up.h"

namespace lifesearch {
namespace {

/// A batch has at least this many seeds, however slow its games are. It also has one for each
/// work-item, because a smaller batch takes no less time.
constexpr std::uint32_t kMinBatchSeedCount = 1 << 8;
/// Of the seed buffer. The rest is for batches that have more seeds than expected.
constexpr double kTargetOccupancy = 0.8;
constexpr int kInitialGeneratorCheckCount = 16;
constexpr Seconds kGeneratorCheckInterval(0.25);

/// For each pass of each batch. More would make the device wait for the host.
constexpr std::uint32_t kAuditCount = 8;

/// Builds the edge tables on other threads while the driver compiles.
OpenClDevice prepareDevice(OpenClDevice device, const EquivalencePruner& equivalence,
                           const DeviceTuning& tuning) {
  const Rule& rule = equivalence.getSpace().getProblem().rule;
  std::vector<std::future<void>> builds;
  for (const EdgeWindowTable& edge : equivalence.getEdgeTables()) {
    builds.push_back(
        std::async(std::launch::async, [&] { edge.buildTable(*makeWindowKernel(rule)); }));
  }
  device.buildProgram(generateKernelSource(equivalence, tuning));
  for (std::future<void>& build : builds) build.get();
  return device;
}

/// Generates and simulates the seeds of its chunks on one device. The device only filters: the host
/// simulates each candidate again, and records its own outcome.
class GpuEvaluator final : public Evaluator {
 public:
  GpuEvaluator(const EquivalencePruner& equivalence, const BackendOptions& options,
               const OpenClDevice& device, const DeviceTuning& tuning, GpuStatistics* statistics)
      : Evaluator(equivalence.getSpace().getProblem().top, {options.workItemDuration, 1, 1}),
        equivalence_(equivalence),
        space_(equivalence.getSpace()),
        maxTicks_(options.maxTicks),

        device_(prepareDevice(device, equivalence, tuning)),
        seeds_(device_, space_, tuning),
        generator_(makeSeedGenerator(equivalence, seeds_, tuning)),
        simulator_(space_, seeds_, tuning),
        checker_(equivalence, seeds_),
        hostEvaluator_(makeBitSlicedEvaluator(space_)),
        expander_(equivalence, maxTicks_),
        statistics_(statistics != nullptr ? *statistics : discardedStatistics_) {
    getBatchSizeController() = {
        options.workItemDuration, std::max(kMinBatchSeedCount, tuning.workItemCount),
        generator_->getMaxRankCount() / space_.getChunkSize(), kTargetOccupancy * seeds_.capacity};
    // Some drivers compile a kernel at its first launch, so this also ends the start-up.
    checker_.checkSimulator(simulator_, {});
    for (int i = 0; i < kInitialGeneratorCheckCount && deviceChunks_.size() > 0; ++i) {
      checker_.checkGenerator(*generator_, deviceChunks_);
    }
  }

  [[nodiscard]] ChunkRange acceptChunks(ChunkRange offered) override try {
    isInLevels_ = offered.begin < deviceChunks_.begin;
    if (isInLevels_) return acceptLevelChunks(offered);
    if (generatorCheckStopwatch_.getElapsed() > kGeneratorCheckInterval) {
      checker_.checkGenerator(*generator_, offered);
      generatorCheckStopwatch_ = {};
    }
    while (true) {
      const bool fits =
          generator_->generateSeeds(space_.getPlan().chunks.getRankRanges(offered), prunes_) &&
          seeds_.count <= seeds_.capacity;
      if (!fits && offered.size() == 1) checker_.throwMismatch("the number of seeds in a chunk");
      statistics_.overflowCount += fits ? 0 : 1;
      const std::uint64_t keptCount =
          fits ? getBatchSizeController().clampChunkCount(offered.size(), seeds_.count)
               : offered.size() / 2;
      if (keptCount >= offered.size()) return offered;
      offered.end = offered.begin + keptCount;
    }
  } catch (const cl::Error& error) {
    throw device_.makeError(error);
  }

 protected:
  std::uint64_t evaluateAcceptedChunks(PartialResult& partial, const std::stop_token& stop) override
      try {
    if (!isInLevels_ && std::exchange(needsWarmUp_, false)) {
      warmUpThreshold(*hostEvaluator_, space_, maxTicks_, partial, stop);
    }
    ResultCollector results = isInLevels_ ? ResultCollector(space_, partial, maxTicks_)
                                          : expander_.makeCollector(partial);
    // The host decides whether a game near the limit, or an equivalent seed's, exceeds it.
    statistics_.launchCount += simulator_.simulateSeeds(
        {maxTicks_ - PruningPlan::kConvergenceTicks, kAuditCount,
         [&] { return results.getCandidateThreshold(); },
         [&](const DeviceRecords& records) { handleRecords(records, results, stop); }},
        stop);
    expander_.expandQueuedSeeds(*hostEvaluator_, results, stop);
    results.flushCensus();
    partial.coveredSeedCount = seeds_.coveredCount;
    addDeviceCensus(partial);
    prunes_ = results.getTopSeedsThreshold().objectiveValue >= equivalence_.getMinThreshold();
    statistics_.simulatedCount += seeds_.count;
    ++statistics_.batchCount;
    return seeds_.count;
  } catch (const cl::Error& error) {
    throw device_.makeError(error);
  }

 private:
  /// The host enumerates the seeds of levels.
  ChunkRange acceptLevelChunks(ChunkRange offered) {
    const std::uint64_t maxRankCount =
        std::min<std::uint64_t>(seeds_.capacity, 16 * space_.getSource().getBatchRankCount());
    offered.end = std::min(
        {offered.end, deviceChunks_.begin, offered.begin + (maxRankCount / space_.getChunkSize())});
    while (true) {
      const SeedBatch batch = space_.enumerateSeeds(offered);
      const std::uint64_t keptCount =
          getBatchSizeController().clampChunkCount(offered.size(), batch.size());
      if (keptCount >= offered.size()) {
        seeds_.uploadSeeds(batch);
        return offered;
      }
      offered.end = offered.begin + keptCount;
    }
  }

  /// The best candidates go first, so that they raise the threshold above most of the others.
  void handleRecords(const DeviceRecords& records, ResultCollector& results,
                     const std::stop_token& stop) {
    std::vector<std::uint32_t> order(records.headers.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, std::greater{},
                      [&](std::uint32_t i) { return records.headers[i].value; });
    for (const std::uint32_t index : order) {
      const abi::RecordHeader& record = records.headers[index];
      const SeedRef seed{records.seeds, index};
      if (record.kind == abi::kCandidate && !results.canReachThreshold(seed, record.value)) {
        continue;
      }
      const Outcome outcome = checker_.checkRecord(records, index, maxTicks_, stop);
      const bool isAudit = record.kind < abi::kCandidate;
      if (!isAudit) results.recordOutcome(seed, outcome);
      ++(isAudit ? statistics_.auditedCount : statistics_.recheckedCount);
    }
  }

  void addDeviceCensus(PartialResult& partial) {
    if (!space_.getProblem().census) return;
    partial.merge({.topSeeds = TopK(), .census = simulator_.takeCensus()});
    const std::uint64_t count =
        std::ranges::fold_left(partial.census | std::views::values, std::uint64_t{0}, std::plus{});
    const bool mayCountFewer = space_.getProblem().isFiltered();
    if (count > partial.coveredSeedCount || (count < partial.coveredSeedCount && !mayCountFewer)) {
      checker_.throwMismatch("the number of seeds in the census");
    }
  }

  const EquivalencePruner& equivalence_;
  const SeedSpace& space_;
  std::int64_t maxTicks_;
  ChunkRange deviceChunks_ = space_.getPlan().chunks.getSections().back();  ///< After the levels.

  OpenClDevice device_;
  DeviceSeeds seeds_;
  std::unique_ptr<SeedGenerator> generator_;
  DeviceSimulator simulator_;
  DeviceChecker checker_;
  std::unique_ptr<BatchEvaluator> hostEvaluator_;  ///< For the warm-up and for expansion.
  EquivalenceExpander expander_;
  GpuStatistics discardedStatistics_;
  GpuStatistics& statistics_;
  bool needsWarmUp_ = true;
  bool isInLevels_ = false;  ///< Of the accepted chunks. Their seeds need no expansion.
  bool prunes_ = false;      ///< The threshold is high enough, and never decreases.
  Stopwatch generatorCheckStopwatch_;
};

}  // namespace

std::unique_ptr<Evaluator> makeGpuEvaluator(const EquivalencePruner& equivalence,
                                            const BackendOptions& options, int deviceIndex,
                                            const DeviceTuning& tuning, GpuStatistics* statistics) {
  const OpenClDevice device(deviceIndex);
  try {
    return std::make_unique<GpuEvaluator>(equivalence, options, device, tuning, statistics);
  } catch (const cl::Error& error) {
    throw device.makeError(error);
  }
}

}  // namespace lifesearch
