#include "search/scheduler/work_queue.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

namespace lifesearch {

std::optional<WorkItem> WorkQueue::acquireChunks(std::uint64_t maxChunkCount) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !pending_.empty() || !expectsMoreChunks(); });
  if (pending_.empty()) return std::nullopt;
  const ChunkRange chunks = selectChunks(maxChunkCount);
  pending_.remove(chunks);
  if (pending_.empty()) changed_.notify_all();
  return WorkItem{chunks, partial_.topSeeds.getThreshold()};
}

void WorkQueue::releaseChunks(ChunkRange chunks) {
  const std::scoped_lock lock(mutex_);
  pending_.add(chunks);
  changed_.notify_all();
}

void WorkQueue::submitResult(PartialResult partial) {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t coveredSeedCount = partial.coveredSeedCount;
  partial_.merge(std::move(partial));
  onResultSubmitted(coveredSeedCount);
}

PartialResult WorkQueue::copyPartialResult() const {
  const std::scoped_lock lock(mutex_);
  return partial_;
}

ChunkRange getAlignedPrefix(ChunkRange range, std::uint64_t alignment) {
  assert(alignment > 0);
  return {range.begin, range.begin + std::min(range.size(), alignment - (range.begin % alignment))};
}

LocalWorkQueue::LocalWorkQueue(const Result& start, int workerCount)
    : WorkQueue(start.getUnfinishedChunks(), start.partial),
      search_(start),
      workerCount_(workerCount),
      initialChunkCount_(pending_.size()) {
  search_.updatePartialResult({TopK()});
  skipHigherLevels();
  if (!partial_.finishedChunks.empty()) {
    acquiredEnd_ = partial_.finishedChunks.getRanges().back().end;
  }
}

void LocalWorkQueue::skipHigherLevels() {
  const ChunkPlan& plan = search_.plan.chunks;
  if (plan.levels.empty()) return;
  const std::optional<RankedSeed>& lastEntry = partial_.topSeeds.getThreshold();
  if (lastEntry && lastEntry->cellCount <= plan.levels.back().cellCount) {
    const auto firstSkipped =
        std::ranges::upper_bound(plan.levels, lastEntry->cellCount, {}, &Level::cellCount);
    ChunkSet skipped = plan.getChunksOfShard(search_.shard);
    skipped.remove({0, plan.getSections()[firstSkipped - plan.levels.begin()].begin});
    pending_ = pending_.getDifference(skipped);
    for (const ChunkRange range : skipped.getRanges()) partial_.finishedChunks.add(range);
  }
  search_.normalizeLevelCounts(partial_);
}

void LocalWorkQueue::onResultSubmitted(std::uint64_t /*coveredSeedCount*/) { skipHigherLevels(); }

// Guided self-scheduling: work items shrink towards the end, so that workers finish together. All
// workers request the same duration of work, so a request's share of the total is the worker's
// share of the speed.
std::uint64_t LocalWorkQueue::getGuidedChunkCount(std::uint64_t requestedCount) {
  // More work items would balance the load better, but evaluators are slower on small batches.
  constexpr std::uint64_t kMaxItemsPerWorker = 32;
  if (workerCount_ == 1) return requestedCount;
  const auto requested = static_cast<double>(requestedCount);
  totalRequestedCount_ = totalRequestedCount_ == 0
                             ? requested * workerCount_
                             : (totalRequestedCount_ * (1 - (1.0 / workerCount_))) + requested;
  const auto chunksPerRound =
      static_cast<double>(std::max(pending_.size() / 2, initialChunkCount_ / kMaxItemsPerWorker));
  const auto share = static_cast<std::uint64_t>(chunksPerRound * requested / totalRequestedCount_);
  return std::min(requestedCount, std::bit_floor(std::max<std::uint64_t>(share, 1)));
}

ChunkRange LocalWorkQueue::selectChunks(std::uint64_t maxChunkCount) {
  if (!evaluationStopwatch_) evaluationStopwatch_.emplace();
  ChunkRange chunks =
      getAlignedPrefix(pending_.getRanges().front(), getGuidedChunkCount(maxChunkCount));
  // A work item stays within one level, since its result may make the next level unnecessary.
  const std::vector<ChunkRange> sections = search_.plan.chunks.getSections();
  chunks.end = std::min(
      chunks.end, std::ranges::upper_bound(sections, chunks.begin, {}, &ChunkRange::end)->end);
  acquiredEnd_ = std::max(acquiredEnd_, chunks.end);
  return chunks;
}

void LocalWorkQueue::dropUnstartedTail() {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t cutoff = std::max<std::uint64_t>(acquiredEnd_, 1);
  pending_.remove({cutoff, std::numeric_limits<std::uint64_t>::max()});
}

LocalWorkQueue::ProgressSnapshot LocalWorkQueue::getProgress() const {
  const std::scoped_lock lock(mutex_);
  ProgressSnapshot snapshot{pending_.size(),
                            partial_.finishedChunks.size(),
                            partial_.coveredSeedCount,
                            partial_.unsettled.seedCount,
                            {}};
  if (const RankedSeed* bestSeed = partial_.topSeeds.getBest()) {
    snapshot.bestScore =
        search_.problem.objective.computeScore(bestSeed->objectiveValue, bestSeed->cellCount);
  }
  if (evaluationStopwatch_) snapshot.evaluationTime = evaluationStopwatch_->getElapsed();
  return snapshot;
}

}  // namespace lifesearch
