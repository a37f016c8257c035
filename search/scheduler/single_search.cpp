#include "search/scheduler/single_search.h"

#include <algorithm>
#include <cassert>
#include <format>

#include "search/results/replay.h"
#include "search/scheduler/checkpoint.h"
#include "search/scheduler/scheduler.h"
#include "search/scheduler/stream_work_queue.h"
#include "search/scheduler/throughput_estimator.h"
#include "search/serialization/document.h"
#include "support/errors.h"
#include "support/monitor.h"

namespace lifesearch {
namespace {

/// The time that a periodic save may spend replaying top seeds, so that the file has winners. The
/// remaining seeds are saved as "unreplayed".
constexpr Seconds kReplayTimeoutOnSave(0.2);
/// The replay time after a stop. A longer timeout would list more winners, but delay the exit.
constexpr Seconds kReplayTimeoutOnStop(0.5);

std::string makeAutoCheckpointStem(const Problem& problem) {
  return std::format("lifesearch-{}-{}", problem.seedList ? "seeds" : problem.box.toString(),
                     problem.isOnPlane() ? "plane" : problem.grid.toString());
}

/// Null unless the seeds come from an open stream.
std::shared_ptr<SeedListInput> getStreamInput(const Problem& problem) {
  return problem.seedList && problem.isStreamed() ? problem.seedList->input : nullptr;
}

/// A prefix of a sample's chunks is a complete smaller sample. Returns that sample's result.
Result truncateSample(Result result) {
  assert(result.partial.finishedChunks.getRanges().size() == 1);
  result.problem.sample = result.partial.coveredSeedCount;
  const SeedSpace smaller(result.problem);
  result.seedCount = smaller.getSeedCount();
  result.plan = smaller.getPlan();
  result.partial.finishedChunks = ChunkSet({0, smaller.getChunkCount()});
  return result;
}

/// A running search. It evaluates, saves, replays and saves again, in that order, so that no save
/// waits for a replay.
class SingleSearch {
 public:
  SingleSearch(const Problem& problem, const RunOptions& options, const Observer& observer,
               std::stop_token stop)
      : options_(options),
        observer_(observer),
        stop_(std::move(stop)),
        checkpoint_(options, observer, makeAutoCheckpointStem(problem)),
        result_(loadOrCreateResult(problem, options)) {}

  Result run() && {
    if (!result_.hasRemainingWork() && result_.partial.coveredSeedCount > 0) {
      replayListedSeeds();  // Only computes `touchesBorder`.
      return std::move(result_);
    }
    checkpoint_.saveInitial(serialize_);
    if (result_.partial.coveredSeedCount > 0) observer_.resumed(result_);
    try {
      evaluateChunks();
      if (result_.hasUnreplayedSeeds()) checkpoint_.saveIntermediate(serialize_);
      replayListedSeeds();
    } catch (...) {
      checkpoint_.saveFinal(serialize_, false);
      throw;
    }
    const bool isTimedSampleFinished = isSampleTimeElapsed_ && !result_.hasUnreplayedSeeds();
    checkpoint_.saveFinal(serialize_, isTimedSampleFinished || !result_.hasRemainingWork());
    return isTimedSampleFinished ? truncateSample(std::move(result_)) : std::move(result_);
  }

 private:
  [[nodiscard]] bool shouldStop() const {
    return stop_.stop_requested() || options_.isTimeLimitReached(stopwatch_.getElapsed());
  }

  void evaluateChunks() {
    const SeedSpace space(result_.problem, result_.plan);
    if (options_.sampleFor && result_.plan.formatVersion == 1) {
      throw BadArgument("a timed sample cannot resume from a checkpoint in format 1");
    }
    const std::shared_ptr<SeedListInput> stream = getStreamInput(result_.problem);
    const int workerCount = chooseWorkerCount(space, options_);
    const std::unique_ptr<LocalWorkQueue> ownedQueue =
        stream ? std::make_unique<StreamWorkQueue>(result_, workerCount, *stream)
               : std::make_unique<LocalWorkQueue>(result_, workerCount);
    LocalWorkQueue& queue = *ownedQueue;
    ThroughputEstimator throughput(static_cast<double>(result_.seedCount) / result_.shard.count,
                                   static_cast<double>(result_.partial.coveredSeedCount));
    try {
      runWithMonitor(
          [&](const std::stop_token& stop) {
            queue.runWithProducer(
                [&](const std::stop_token& workStop) {
                  dispatchSearch(space, options_, queue, workStop);
                },
                stop);
            isSampleTimeElapsed_ = options_.sampleFor && !stop.stop_requested();
          },
          [&] { return pollProgress(queue, throughput); }, stop_);
    } catch (...) {
      result_.updatePartialResult(
          queue.takePartialResult());  // Keep the chunks finished before the exception.
      throw;
    }
    result_.updatePartialResult(queue.takePartialResult());
    // The signal that stops a search may also have ended the stream's writer.
    if (stream && !stop_.stop_requested()) finishStreamResult(result_, *stream);
  }

  /// Reports progress and saves the checkpoint when due. Returns false on a stop or a timeout.
  bool pollProgress(LocalWorkQueue& queue, ThroughputEstimator& throughput) {
    if (stop_.stop_requested()) {
      // The process may be killed at any moment, so save without waiting for the workers to stop.
      result_.updatePartialResult(queue.copyPartialResult());
      checkpoint_.saveIntermediate(serialize_);
    }
    if (shouldStop()) return false;
    const LocalWorkQueue::ProgressSnapshot snapshot = queue.getProgress();
    Progress progress = throughput.updateProgress(static_cast<double>(snapshot.coveredSeedCount));
    progress.problem = &result_.problem;
    if (result_.problem.isStreamed()) progress.timeLeft.reset();
    progress.best = snapshot.bestScore;
    progress.unsettledSeedCount = snapshot.unsettledSeedCount;
    if (const std::optional<Seconds> sampleDuration = options_.sampleFor) {
      if (snapshot.evaluationTime >= *sampleDuration) queue.dropUnstartedTail();
      progress.done = std::min(1.0, snapshot.evaluationTime / *sampleDuration);
      progress.timeLeft = *sampleDuration * (1 - progress.done);
    }
    observer_.progressed(progress);
    if (checkpoint_.isSaveDue()) {
      result_.updatePartialResult(queue.copyPartialResult());
      runWithTimeout(
          std::min(kReplayTimeoutOnSave, options_.saveEvery),
          [&](const std::stop_token& stop) {
            replayTopSeeds(result_, {1, options_.maxTicks}, stop);
          },
          stop_);
      checkpoint_.saveIntermediate(serialize_);
    }
    return true;
  }

  void replayListedSeeds() {
    const ReplayOptions replayOptions{options_.threads, options_.maxTicks};
    const Stopwatch replayStopwatch;
    runWithMonitor(
        [&](const std::stop_token& stop) {
          replayTopSeeds(result_, replayOptions, stop);
          replayObjectSeeds(result_, replayOptions, stop);
        },
        [&] { return replayStopwatch.getElapsed() < kReplayTimeoutOnStop || !shouldStop(); });
  }

  const RunOptions& options_;
  const Observer& observer_;
  std::stop_token stop_;
  Stopwatch stopwatch_;
  Checkpoint checkpoint_;
  Result result_;
  Checkpoint::Serializer serialize_ = [this] { return makeByteStream(serializeResult(result_)); };
  bool isSampleTimeElapsed_ = false;
};

}  // namespace

Result runSingleSearch(const Problem& problem, const RunOptions& options, const Observer& observer,
                       const std::stop_token& stop) {
  return SingleSearch(problem, options, observer, stop).run();
}

}  // namespace lifesearch
