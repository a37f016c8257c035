#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>

#include "search/evaluators/evaluator.h"
#include "search/results/result.h"
#include "support/monitor.h"
#include "support/stopwatch.h"

namespace lifesearch {

/// Distributes chunks to workers and merges their results. Thread-safe. A subclass decides which
/// chunks come next, and its virtual functions are called with `mutex_` held.
class WorkQueue {
 public:
  WorkQueue(ChunkSet pending, PartialResult partial)
      : pending_(std::move(pending)), partial_(std::move(partial)) {}
  virtual ~WorkQueue() = default;

  /// Returns 1 to `maxChunkCount` chunks, or nullopt if no more will be pending.
  [[nodiscard]] std::optional<WorkItem> acquireChunks(std::uint64_t maxChunkCount);
  /// Returns unevaluated `chunks` to the queue. The caller must call acquireChunks() again.
  void releaseChunks(ChunkRange chunks);
  void submitResult(PartialResult partial);

  /// Returns a consistent copy, even while workers are running.
  [[nodiscard]] PartialResult copyPartialResult() const;
  /// Moves the result out. Call it only after the workers have stopped.
  [[nodiscard]] PartialResult takePartialResult() { return std::move(partial_); }

 protected:
  /// Returns 1 to `maxChunkCount` of the chunks in `pending_`, which is not empty.
  [[nodiscard]] virtual ChunkRange selectChunks(std::uint64_t maxChunkCount) = 0;
  /// If true, acquireChunks() waits for `changed_` while `pending_` is empty.
  [[nodiscard]] virtual bool expectsMoreChunks() const { return false; }
  /// Called after a result that covers `coveredSeedCount` seeds was merged.
  virtual void onResultSubmitted(std::uint64_t /*coveredSeedCount*/) {}

  mutable std::mutex mutex_;
  std::condition_variable changed_;  ///< Notified when `pending_` grows or becomes empty.
  ChunkSet pending_;
  PartialResult partial_;
};

/// The prefix of `range` up to the next multiple of `alignment`. Evaluators are fastest on aligned
/// ranges, since their seeds have the most in common.
[[nodiscard]] ChunkRange getAlignedPrefix(ChunkRange range, std::uint64_t alignment);

/// The work queue of a search, on the machine that owns its result.
class LocalWorkQueue : public WorkQueue {
 public:
  /// Distributes the unfinished chunks of `start` in ascending order, in work items sized so that
  /// `workerCount` workers finish together, whatever their speeds.
  LocalWorkQueue(const Result& start, int workerCount);

  /// Calls `work`, which evaluates the chunks. A subclass may produce chunks in the meantime.
  virtual void runWithProducer(const StoppableWork& work, const std::stop_token& stop) {
    work(stop);
  }

  /// Drops pending chunks after the last acquired one, so that the finished range is contiguous.
  void dropUnstartedTail();

  /// A summary of the state, cheap enough to poll.
  struct ProgressSnapshot {
    std::uint64_t pendingChunkCount = 0;
    std::uint64_t finishedChunkCount = 0;
    std::uint64_t coveredSeedCount = 0;
    std::uint64_t unsettledSeedCount = 0;
    std::optional<std::int64_t> bestScore;
    /// Since the first chunk was acquired, which excludes the start-up of the back end.
    Seconds evaluationTime{0};
  };
  [[nodiscard]] ProgressSnapshot getProgress() const;

 protected:
  [[nodiscard]] ChunkRange selectChunks(std::uint64_t maxChunkCount) override;
  void onResultSubmitted(std::uint64_t coveredSeedCount) override;

 private:
  /// Marks as finished the chunks whose seeds have more cells than the last of a full top list.
  void skipHigherLevels();
  [[nodiscard]] std::uint64_t getGuidedChunkCount(std::uint64_t requestedCount);

  Result search_;  ///< The problem, shard and plan. Its partial result is empty.
  int workerCount_;
  std::uint64_t initialChunkCount_;
  std::uint64_t acquiredEnd_ = 0;
  std::optional<Stopwatch> evaluationStopwatch_;
  double totalRequestedCount_ = 0;  ///< A moving sum of about the last `workerCount_` requests.
};

}  // namespace lifesearch
