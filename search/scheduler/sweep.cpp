#include "search/scheduler/sweep.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "search/results/replay.h"
#include "search/scheduler/checkpoint.h"
#include "search/scheduler/cost_estimate.h"
#include "search/scheduler/scheduler.h"
#include "search/scheduler/throughput_estimator.h"
#include "search/serialization/document.h"
#include "support/monitor.h"
#include "support/parallel.h"

namespace lifesearch {
namespace {

/// A search of a sweep that threads are evaluating.
struct ActiveSearch {
  ActiveSearch(Result initialResult, const RunOptions& options)
      : start(std::move(initialResult)),
        space(start.problem, start.plan),
        evaluatorFactory(getBackend(options.engine).makeFactory(space, getBackendOptions(options))),
        queue(start, chooseWorkerCount(space, options)) {}

  [[nodiscard]] Result makeSnapshot() const {
    Result current = start;
    current.updatePartialResult(queue.copyPartialResult());
    return current;
  }

  const Result start;
  const SeedSpace space;
  const std::unique_ptr<EvaluatorFactory> evaluatorFactory;
  LocalWorkQueue queue;
  std::stop_source stop;
  bool isBeingReplayed = false;
};

/// Runs many searches on one set of threads. A thread advances to the next search when the current
/// one has no pending chunk, so a large search is shared and small ones run concurrently. A search
/// is activated when the first thread reaches it, so few are active at a time. Reported results
/// leave memory: they are kept only as text in a spool, for the checkpoint.
class Sweep {
 public:
  Sweep(const ProblemSequence& problems, const RunOptions& options, const Observer& observer)
      : problems_(problems),
        options_(options),
        observer_(observer),
        checkpoint_(options, observer, "lifesearch-sweep"),
        reportedDocuments_(problems.getShard()),
        endIndex_(problems.size()) {
    estimateCosts(problems, [&](double cost) { totalCost_ += cost; });
    readCheckpoint(problems, options, [&](std::size_t index, Result saved) {
      if (saved.hasRemainingWork() && saved.partial.coveredSeedCount > 0) observer.resumed(saved);
      storeResult(index, std::move(saved));
      if (isFinished(reportedCount_)) retireNextResult();
    });
  }

  std::optional<Result> run(const std::stop_token& stop) {
    const Checkpoint::Serializer serialize = [this] { return serializeCheckpoint(); };
    checkpoint_.saveInitial(serialize);
    ThroughputEstimator throughput(totalCost_, computeCoveredCost());
    try {
      reportResumedSearches();
      runWithMonitor([&](const std::stop_token& monitorStop) { runAllSearches(monitorStop); },
                     [&] { return pollProgress(throughput, serialize); }, stop);
      if (failure_) std::rethrow_exception(failure_);
    } catch (...) {
      checkpoint_.saveFinal(serialize, false);
      throw;
    }
    const bool isFinished = reportedCount_ == problems_.size();
    checkpoint_.saveFinal(serialize, isFinished);
    return isFinished ? std::nullopt : std::optional(getCurrentResult(reportedCount_));
  }

 private:
  /// Bounds the finished results that wait in memory for an earlier search.
  static constexpr std::size_t kMaxUnreportedCount = 4096;
  /// The checkpoint is rewritten in full, so a large one is saved less often than requested: the
  /// time between saves is at least this multiple of the time that a save takes.
  static constexpr int kMinSaveIntervalRatio = 10;

  /// Reports the results that the constructor retired, now that the whole checkpoint is validated.
  void reportResumedSearches() {
    if (reportedCount_ == 0) return;
    readCheckpoint(problems_, options_, [&](std::size_t index, const Result& saved) {
      if (index < reportedCount_) observer_.finished(saved);
    });
  }

  /// Returns the first unreported index from `index` on, once it is within kMaxUnreportedCount of
  /// the reported ones. Returns nullopt at the end of the sweep or after a stop.
  std::optional<std::size_t> waitForSearch(std::size_t index, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    windowChanged_.wait(lock, stop, [&] {
      return index >= endIndex_ || index < reportedCount_ + kMaxUnreportedCount;
    });
    index = std::max(index, reportedCount_);
    return index < endIndex_ && !stop.stop_requested() ? std::optional(index) : std::nullopt;
  }

  void runAllSearches(const std::stop_token& stop) {
    const int workerCount = getBackend(options_.engine).countWorkers(getBackendOptions(options_));
    std::atomic<int> nextWorkerIndex = 0;
    runOnThreads(workerCount, stop, [&](const std::stop_token& workerStop) {
      const int workerIndex = nextWorkerIndex++;
      for (std::size_t nextIndex = 0; const auto claimed = waitForSearch(nextIndex, workerStop);) {
        const std::size_t index = *claimed;
        nextIndex = index + 1;
        try {
          if (const std::shared_ptr<ActiveSearch> search = activateSearch(index)) {
            runSearch(index, *search, workerIndex, workerStop);
          }
        } catch (...) {
          recordFailure(index);
        }
        const std::scoped_lock lock(mutex_);
        reportFinishedSearches();
      }
    });
  }

  /// Returns null if search `index` has no work for this thread.
  std::shared_ptr<ActiveSearch> activateSearch(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    if (index < reportedCount_ || index >= endIndex_ || isFinished(index)) return nullptr;
    if (const auto found = active_.find(index); found != active_.end()) {
      return found->second->queue.getProgress().pendingChunkCount > 0 ? found->second : nullptr;
    }
    const auto search = std::make_shared<ActiveSearch>(getCurrentResult(index), options_);
    storedCost_ -= computeCost(search->start.problem, search->start.partial.coveredSeedCount);
    stored_.erase(index);
    return active_[index] = search;
  }

  void runSearch(std::size_t index, ActiveSearch& search, int workerIndex,
                 const std::stop_token& workerStop) {
    const std::stop_callback stopForwarder(workerStop, [&] { search.stop.request_stop(); });
    const std::stop_token stop = search.stop.get_token();
    runWorkerLoop(*search.evaluatorFactory->makeEvaluator(workerIndex), options_, search.queue,
                  stop);
    if (search.queue.getProgress().finishedChunkCount < search.space.getChunkCount()) return;
    if (const std::scoped_lock lock(mutex_); std::exchange(search.isBeingReplayed, true)) return;

    Result result = search.makeSnapshot();
    replayTopSeeds(result, {1, options_.maxTicks}, stop);
    replayObjectSeeds(result, {1, options_.maxTicks}, stop);
    const std::scoped_lock lock(mutex_);
    active_.erase(index);
    storeResult(index, std::move(result));
  }

  /// Ends the sweep at search `index` with the current exception. Earlier searches continue.
  void recordFailure(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    if (index >= endIndex_) return;
    endIndex_ = index;
    failure_ = std::current_exception();
    windowChanged_.notify_all();
    for (const auto& [otherIndex, search] : active_) {
      if (otherIndex >= index) search->stop.request_stop();
    }
  }

  /// Reports progress and saves the checkpoint when due. Returns false on a timeout.
  bool pollProgress(ThroughputEstimator& throughput, const Checkpoint::Serializer& serialize) {
    const std::scoped_lock lock(mutex_);
    Progress progress = throughput.updateProgress(computeCoveredCost());
    progress.seedsPerSecond.reset();
    const Problem currentProblem = problems_[std::min(reportedCount_, problems_.size() - 1)];
    progress.problem = &currentProblem;
    if (const auto search = active_.find(reportedCount_); search != active_.end()) {
      const LocalWorkQueue::ProgressSnapshot snapshot = search->second->queue.getProgress();
      progress.best = snapshot.bestScore;
      progress.unsettledSeedCount = snapshot.unsettledSeedCount;
    }
    observer_.progressed(progress);
    if (progress.elapsed >= earliestSaveTime_ && checkpoint_.isSaveDue()) {
      const Stopwatch saveTime;
      checkpoint_.saveIntermediate(serialize);
      earliestSaveTime_ = progress.elapsed + (kMinSaveIntervalRatio * saveTime.getElapsed());
    }
    return !options_.isTimeLimitReached(progress.elapsed);
  }

  // While workers are running, the following functions require `mutex_` to be held.

  void storeResult(std::size_t index, Result result) {
    storedCost_ += computeCost(result.problem, result.partial.coveredSeedCount);
    stored_.emplace(index, std::move(result));
  }

  [[nodiscard]] bool isFinished(std::size_t index) const {
    const auto found = stored_.find(index);
    return found != stored_.end() && found->second.isFinished();
  }

  /// Moves the first unreported result, which must be finished, from memory to the spool.
  Result retireNextResult() {
    if (options_.checkpoint || options_.enablesAutoCheckpoint) {
      reportedDocuments_.addResult(stored_.at(reportedCount_));
    }
    windowChanged_.notify_all();
    return std::move(stored_.extract(reportedCount_++).mapped());
  }

  void reportFinishedSearches() {
    while (reportedCount_ < endIndex_ && isFinished(reportedCount_)) {
      observer_.finished(retireNextResult());
    }
  }

  [[nodiscard]] Result getCurrentResult(std::size_t index) const {
    if (active_.contains(index)) return active_.at(index)->makeSnapshot();
    return stored_.contains(index) ? stored_.at(index) : Result(SeedSpace(problems_[index]));
  }

  [[nodiscard]] static double computeCost(const Problem& problem, std::uint64_t seedCount) {
    return estimateCostPerSeed(problem) * static_cast<double>(seedCount);
  }

  [[nodiscard]] double computeCoveredCost() const {
    double cost = storedCost_;
    for (const auto& [index, search] : active_) {
      cost += computeCost(search->start.problem, search->queue.getProgress().coveredSeedCount);
    }
    return cost;
  }

  /// Serializes the started searches. The first unfinished search is always included, even if it
  /// has not started, so that the file shows that work remains.
  [[nodiscard]] ByteStream serializeCheckpoint() {
    std::vector<Result> unreported;
    bool hasUnfinishedEntry = false;
    for (std::size_t index = reportedCount_; index < problems_.size(); ++index) {
      if (hasUnfinishedEntry && !stored_.contains(index) && !active_.contains(index)) continue;
      unreported.push_back(getCurrentResult(index));
      hasUnfinishedEntry = hasUnfinishedEntry || !isFinished(index);
    }
    return reportedDocuments_.openStream(unreported);
  }

  const ProblemSequence& problems_;
  const RunOptions& options_;
  const Observer& observer_;
  double totalCost_ = 0;
  Checkpoint checkpoint_;
  Seconds earliestSaveTime_{};

  std::mutex mutex_;  ///< Guards the following members and calls to the observer.
  std::condition_variable_any windowChanged_;  ///< `reportedCount_` or `endIndex_` has changed.
  DocumentArray reportedDocuments_;
  std::map<std::size_t, std::shared_ptr<ActiveSearch>> active_;
  std::map<std::size_t, Result> stored_;  ///< Unreported: finished, or resumed and inactive.
  double storedCost_ = 0;
  std::size_t reportedCount_ = 0;
  std::size_t endIndex_;  ///< The index of the first failed search, or else the search count.
  std::exception_ptr failure_;
};

}  // namespace

std::optional<Result> runSweep(const ProblemSequence& problems, const RunOptions& options,
                               const Observer& observer, const std::stop_token& stop) {
  return Sweep(problems, options, observer).run(stop);
}

}  // namespace lifesearch
