#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <ranges>

#include "search/evaluators/bitsliced/candidate_queue.h"
#include "search/evaluators/bitsliced/representative_result_cache.h"
#include "search/evaluators/bitsliced/tuning.h"

namespace lifesearch {
namespace {

/// A game past this generation may never repeat. The scalar path detects that sooner.
constexpr std::int64_t kScalarFallbackGeneration = 1 << 14;

/// The result cache is reset when it has more entries than this.
constexpr std::size_t kMaxCachedRepresentatives = 1 << 15;

constexpr std::int32_t kNoStoredValue = -1;
/// Above any accumulator, and low enough that adding a delta to a smaller value cannot overflow.
constexpr std::int32_t kStoredValueLimit = 1 << 30;

/// The games waiting for one stage.
struct StageQueue {
  Stage stage;
  std::vector<RadiusBucket> buckets;
  std::unique_ptr<TranspositionTable> transpositionTable;  ///< Probed after the stage. May be null.
};

/// Seeds pass through stages of increasing length. After each stage, terminated and duplicate games
/// are removed and the rest are compacted, so lanes stay busy and a batch has one generation. A
/// game's seed index is its index in the SeedBatch. Its global index counts on across seed batches,
/// so that games of earlier ones can be representatives.
class BitSlicedEvaluator final : public BatchEvaluator {
 public:
  BitSlicedEvaluator(const SeedSpace& space, BitSlicedStatistics* statistics)
      : space_(space),
        layout_(space),
        kernel_(makeKernel(layout_)),
        laneCount_(kernel_->getLaneCount()),
        policy_(kernel_->getPolicy()),
        tuning_(space, layout_, *kernel_),
        candidates_(layout_, *kernel_),
        statistics_(statistics != nullptr ? *statistics : discardedStatistics_) {}

  [[nodiscard]] std::uint64_t getMaxBatchSize() const override { return tuning_.getMaxBatchSize(); }
  [[nodiscard]] std::uint64_t getMinBatchSize() const override { return laneCount_; }

  void evaluateBatch(const BatchContext& batch) override {
    batch_ = &batch;
    const std::uint64_t previousSimulationCount = candidates_.getFullSimulationCount();
    LaneBuffer& seedBuffer = getQueue(0).buckets.front().games;
    if (tuning_.getAccumulatorMode() == AccumulatorMode::exact) {
      values_.assign(batch.seeds.size(), kNoStoredValue);
    }
    updateResultCache();
    for (StageQueue& queue : queues_) beginSeedBatch(queue);
    batch.seeds.forEachBlock(
        [&](const SeedBatch::Block& block) { enqueueSeeds(block, seedBuffer); },
        [&](const SeedBatch::List& list, int /*multiplicity*/) { enqueueSeeds(list, seedBuffer); });
    for (std::size_t stageIndex = 0; stageIndex < queues_.size(); ++stageIndex) {
      flushQueue(stageIndex);
    }
    resolveDuplicates();
    if (tuning_.getAccumulatorMode() == AccumulatorMode::exact) {
      batch.results.recordValues(batch.seeds, values_);
    }
    candidates_.flushCandidates(batch);
    statistics_.reevaluatedCount += candidates_.getFullSimulationCount() - previousSimulationCount;
    previousThreshold_ = getThreshold();
    firstGlobalIndex_ += batch.seeds.size();
    const TranspositionTable* const firstTable = queues_.front().transpositionTable.get();
    if (firstTable != nullptr && tuning_.disableTablesIfUnprofitable(*firstTable)) queues_.clear();
  }

 private:
  [[nodiscard]] Threshold getThreshold() const { return batch_->results.getThreshold(); }

  /// Transposition table entries from earlier seed batches stay valid while the threshold does not
  /// decrease.
  void updateResultCache() {
    if (getThreshold().objectiveValue > cacheMinValue_) {
      resultCache_.eraseBelow(getThreshold().objectiveValue);
    }
    cacheMinValue_ = getThreshold().objectiveValue;
    if (tuning_.getAccumulatorMode() == AccumulatorMode::exact ||
        getThreshold().isLowerThan(previousThreshold_) ||
        resultCache_.size() > kMaxCachedRepresentatives) {
      resultCache_.reset(firstGlobalIndex_);
    }
  }

  StageQueue& getQueue(std::size_t stageIndex) {
    if (stageIndex < queues_.size()) return queues_[stageIndex];
    const std::int64_t generation =
        stageIndex == 0 ? 0 : queues_.back().stage.generation + queues_.back().stage.tickCount;
    const Stage stage = tuning_.makeStage(stageIndex, generation, batch_->results.getMaxTicks());
    beginSeedBatch(
        queues_.emplace_back(StageQueue{stage, tuning_.makeBuckets(generation),
                                        tuning_.makeTranspositionTable(stageIndex, stage)}));
    return queues_.back();
  }

  void beginSeedBatch(StageQueue& queue) const {
    if (queue.transpositionTable) {
      queue.transpositionTable->beginSeedBatch(firstGlobalIndex_,
                                               resultCache_.getFirstGlobalIndex());
    }
  }

  void enqueueSeeds(const SeedBatch::Block& block, LaneBuffer& seedBuffer) {
    const std::size_t previousCount = seedBuffer.size();
    kernel_->addSeeds(block, seedBuffer);
    statistics_.seedCount += seedBuffer.size() - previousCount;
    if (seedBuffer.size() >= laneCount_) drainBucket(0, seedBuffer, laneCount_);
  }

  void enqueueSeeds(SeedBatch::List list, LaneBuffer& seedBuffer) {
    const std::size_t wordCount = batch_->seeds.getWordCount();
    while (!list.words.empty()) {
      const std::size_t count = std::min(list.words.size() / wordCount, laneCount_);
      seedBuffer.addRecords(list.start, list.words.first(count * wordCount),
                            space_.getEncoding().getByteCount());
      list = {list.start + count, list.words.subspan(count * wordCount)};
      statistics_.seedCount += count;
      drainBucket(0, seedBuffer, laneCount_);
    }
  }

  /// Runs all games of queue `stageIndex`. Merges partial batches to reduce the batch count.
  void flushQueue(std::size_t stageIndex) {
    LaneBuffer& widest = queues_[stageIndex].buckets.back().games;
    for (RadiusBucket& bucket :
         queues_[stageIndex].buckets | std::views::reverse | std::views::drop(1)) {
      widest.moveRecordsFrom(bucket.games);
      drainBucket(stageIndex, widest, laneCount_);
    }
    drainBucket(stageIndex, widest, 1);
  }

  /// Runs batches from the bucket `games` until it has fewer than `minCount` games.
  // NOLINTNEXTLINE(misc-no-recursion)
  void drainBucket(std::size_t stageIndex, LaneBuffer& games, std::size_t minCount) {
    const Stage stage = queues_[stageIndex].stage;
    while (games.size() >= minCount) {
      if (tuning_.prefersScalarPath(stage, games)) {
        finishScalar(stage.generation, games);
        continue;
      }
      statistics_.narrowBatchCount += &games != &queues_[stageIndex].buckets.back().games ? 1 : 0;
      StageQueue& next = getQueue(stageIndex + 1);
      for (const TerminatedLane& terminatedLane : kernel_->runStage(
               stage, tuning_.getAccumulatorMode(), getThreshold(), games,
               queues_[stageIndex].transpositionTable.get(), next.buckets, batch_->stop)) {
        recordTerminatedLane(terminatedLane);
      }
      for (RadiusBucket& bucket : next.buckets) {
        if (next.stage.generation >= kScalarFallbackGeneration && bucket.games.size() > 0) {
          finishScalar(next.stage.generation, bucket.games);
        }
        drainBucket(stageIndex + 1, bucket.games, laneCount_);
      }
    }
  }

  [[gnu::always_inline]] void recordTerminatedLane(const TerminatedLane& terminatedLane) {
    if (terminatedLane.isExact && terminatedLane.bound < kStoredValueLimit && !values_.empty()) {
      values_[terminatedLane.seedIndex] = static_cast<std::int32_t>(terminatedLane.bound);
    } else {
      enqueueCandidate(terminatedLane);
    }
  }

  void enqueueCandidate(const TerminatedLane& terminatedLane) {
    if (queues_.front().transpositionTable) {
      resultCache_.insert(firstGlobalIndex_ + terminatedLane.seedIndex, terminatedLane);
    }
    statistics_.boundedCount += terminatedLane.isExact ? 0 : 1;
    candidates_.addCandidate(terminatedLane, *batch_);
  }

  /// Resolves the last stage first, because a representative may be a duplicate in a later stage.
  void resolveDuplicates() {
    for (StageQueue& queue : queues_ | std::views::reverse) {
      if (queue.transpositionTable) resolveDuplicates(queue.transpositionTable->getDuplicates());
    }
  }

  void resolveDuplicates(std::span<const DuplicateLane> duplicates) {
    const bool isAdditive = policy_.isAdditive();
    const std::uint64_t firstGlobalIndex = firstGlobalIndex_;
    std::uint64_t crossBatchCount = 0;
    for (const DuplicateLane duplicate : duplicates) {
      const std::int32_t delta = isAdditive ? duplicate.accumulatorDelta : 0;
      crossBatchCount += duplicate.representative < firstGlobalIndex ? 1 : 0;
      if (!values_.empty() &&
          values_[duplicate.representative - firstGlobalIndex] != kNoStoredValue) {
        values_[duplicate.seedIndex] = values_[duplicate.representative - firstGlobalIndex] + delta;
      } else if (const TerminatedLane* const representative =
                     resultCache_.find(duplicate.representative)) {
        const std::int64_t bound =
            representative->bound == kUnbounded ? kUnbounded : representative->bound + delta;
        recordTerminatedLane(
            {duplicate.seedIndex, bound, representative->period, representative->isExact});
      }
    }
    statistics_.duplicateCount += duplicates.size();
    statistics_.crossBatchDuplicateCount += crossBatchCount;
  }

  /// Removes the last record of `games` and finishes its simulation on the scalar path.
  void finishScalar(std::int64_t generation, LaneBuffer& games) {
    const std::size_t index = games.size() - 1;
    const std::uint64_t seedIndex = games.getSeedIndex(index);
    const std::optional<Outcome> remainder =
        generation > 0 ? simulateRemainder(generation, games, index) : std::nullopt;
    if (!remainder) {
      // The game may have entered its cycle before `generation`, and so still be within the limit.
      recordTerminatedLane({.seedIndex = seedIndex, .bound = kUnbounded});
    } else if (space_.getProblem().passesFilters(remainder->getFate(), remainder->period)) {
      const std::int64_t accumulator = layout_.decodeAccumulator(games.getRecordPrefix(index));
      recordTerminatedLane({seedIndex,
                            policy_.computeBoundAfter(generation, accumulator, *remainder),
                            remainder->period, policy_.hasExactBounds()});
    }
    games.resize(index);
    ++statistics_.scalarFinishCount;
  }

  /// Returns nullopt if the rest of the game would exceed the tick limit.
  [[nodiscard]] std::optional<Outcome> simulateRemainder(std::int64_t generation, LaneBuffer& games,
                                                         std::size_t index) {
    std::vector<Cell> cells;
    for (int byte = 0; byte < games.getColumnCount(); ++byte) {
      for (unsigned remainingBits = games.getColumn(byte)[index]; remainingBits != 0;
           remainingBits &= remainingBits - 1) {
        const int bit = (8 * byte) + std::countr_zero(remainingBits);
        if (bit >= layout_.getAccumulatorBitCount()) {
          cells.push_back(layout_.getCell(layout_.getPackedSlots()[bit]));
        }
      }
    }
    const Problem& problem = space_.getProblem();
    if (!gridSimulator_) {
      gridSimulator_ =
          std::make_unique<GridSimulator>(Universe{problem.rule, problem.border, problem.grid});
    }
    return gridSimulator_->simulate(cells, batch_->results.getMaxTicks() - generation,
                                    batch_->stop);
  }

  const SeedSpace& space_;
  Layout layout_;
  std::unique_ptr<Kernel> kernel_;
  std::size_t laneCount_;
  const ObjectivePolicy& policy_;
  Tuning tuning_;
  CandidateQueue candidates_;
  RepresentativeResultCache resultCache_;
  std::deque<StageQueue> queues_;
  std::unique_ptr<GridSimulator> gridSimulator_;
  BitSlicedStatistics discardedStatistics_;
  BitSlicedStatistics& statistics_;

  const BatchContext* batch_ = nullptr;
  /// In exact mode nearly every seed gets a value. Values are stored here by seed index, not in
  /// resultCache_, and recorded in one call.
  std::vector<std::int32_t> values_;
  std::uint64_t firstGlobalIndex_ = 1;  ///< Of the first seed of the current SeedBatch.
  std::int64_t cacheMinValue_ = 0;      ///< resultCache_ has erased the bounds below this.
  Threshold previousThreshold_;         ///< The highest applied to any transposition table entry.
};

}  // namespace

bool supportsBitSlicing(const Problem& problem) {
  return !problem.isOnPlane() && hasPolicy(problem.objective);
}

std::unique_ptr<BatchEvaluator> makeBitSlicedEvaluator(const SeedSpace& space,
                                                       BitSlicedStatistics* statistics) {
  return std::make_unique<BitSlicedEvaluator>(space, statistics);
}

}  // namespace lifesearch
