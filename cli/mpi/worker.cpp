#include "cli/mpi/worker.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/commands/search_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/mpi/messages.h"
#include "cli/options/own_seed_options.h"
#include "search/scheduler/scheduler.h"
#include "search/serialization/document.h"
#include "support/signals.h"

namespace lifesearch {
namespace {

/// The interval between a worker's reports, and the target duration of a batch of chunks. A longer
/// interval sends fewer messages, but leaves ranks idle for longer at the end of the search.
constexpr Seconds kReportInterval(0.1);

/// Buffers a batch of chunks for this rank's threads, and their results until the next report. The
/// next batch is requested while the threads evaluate the last chunks of the current one.
class RemoteWorkQueue final : public WorkQueue {
 public:
  explicit RemoteWorkQueue(const SeedSpace& space)
      : WorkQueue({}, {TopK(space.getProblem().top)}), space_(space) {}

  /// Blocks until needsChunks() is true, the threads have finished or kReportInterval has elapsed.
  WorkerReport waitForReport() {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kReportInterval, [&] { return needsChunks() || isFinished_; });
    PartialResult partial =
        std::exchange(partial_, {TopK(space_.getProblem().top, partial_.topSeeds.getThreshold())});
    WorkerReport report{.isLast = isFinished_};
    if (needsChunks()) {
      const bool wasFast = batchStopwatch_.getElapsed() < kReportInterval;
      // Chunks without seeds finish fast but do not predict later chunks, so cap the batch size.
      constexpr std::uint64_t kMaxBatchFactor = 256;
      batchChunkCount_ = std::clamp(wasFast ? 2 * batchChunkCount_ : batchChunkCount_ / 2,
                                    threadChunkCount_, kMaxBatchFactor * threadChunkCount_);
      report.requestedChunkCount = batchChunkCount_;
    }
    lock.unlock();
    report.partialResult = serializePartialResult(space_, std::move(partial));
    return report;
  }

  /// Adds the chunks that rank 0 assigned. An empty range closes the queue.
  void addChunks(const WorkItem& workItem) {
    const std::scoped_lock lock(mutex_);
    pending_.add(workItem.chunks);
    isClosed_ = isClosed_ || workItem.chunks.size() == 0;
    batchStopwatch_ = {};
    if (workItem.threshold) partial_.topSeeds.tightenThreshold(*workItem.threshold);
    changed_.notify_all();
  }

  /// Records that all worker threads have exited.
  void markFinished() {
    const std::scoped_lock lock(mutex_);
    isFinished_ = true;
    changed_.notify_all();
  }

 protected:
  [[nodiscard]] ChunkRange selectChunks(std::uint64_t maxChunkCount) override {
    // It decays, so that it follows the fastest thread when the chunks get slower.
    threadChunkCount_ = std::max(maxChunkCount, threadChunkCount_ / 2);
    return getAlignedPrefix(pending_.getRanges().front(), maxChunkCount);
  }

  [[nodiscard]] bool expectsMoreChunks() const override { return !isClosed_; }

 private:
  [[nodiscard]] bool needsChunks() const { return pending_.empty() && !isClosed_; }

  const SeedSpace& space_;
  std::uint64_t threadChunkCount_ = 1;  ///< What the fastest thread acquires at once.
  std::uint64_t batchChunkCount_ = 1;
  Stopwatch batchStopwatch_;
  bool isClosed_ = false;
  bool isFinished_ = false;
};

/// Evaluates chunks until rank 0 has none left or requests a stop. Returns the last report, which
/// the caller must send.
WorkerReport evaluateAssignedChunks(const Job& job, const ScopedSignalHandler& signals) {
  const SeedSpace space(job.problem, job.plan);
  RemoteWorkQueue workQueue(space);
  std::string errorMessage;
  std::jthread searchThread([&](const std::stop_token& stop) {
    try {
      runWorkerThreads(space, job.options, workQueue, stop);
    } catch (const std::exception& error) {
      errorMessage = describeError(error);
    }
    workQueue.markFinished();
  });
  while (true) {
    WorkerReport report = workQueue.waitForReport();
    if (report.isLast) {
      report.errorMessage = errorMessage;
      return report;
    }
    report.signal = signals.getCaughtSignal();
    const Reply reply = exchangeReport(report);
    if (reply.shouldStop) searchThread.request_stop();
    if (reply.shouldStop || report.requestedChunkCount > 0) workQueue.addChunks(reply.workItem);
  }
}

void openSeedList(Problem& problem, const std::vector<std::string>& args) {
  const Arguments arguments(makeSearchCommand(), args);
  const std::optional<SeedList> list = loadOwnSeeds(arguments).seedList;
  if (list != problem.seedList) {
    throw std::runtime_error("'" + arguments.getText("seeds").value_or("") +
                             "' differs between hosts; give each the same list of seeds");
  }
  problem.seedList = list;
}

}  // namespace

void runWorker(const std::vector<std::string>& args) {
  const ScopedSignalHandler signals{SIGINT, SIGTERM, SIGHUP};  // Forwarded to rank 0.
  WorkerReport lastReport{.isLast = true};
  try {
    // Rank 0 replies after validating the command line, with `shouldStop` if there is no search.
    if (std::optional<Job> job = exchangeReport({.isFirst = true}).job) {
      if (job->problem.seedList) openSeedList(job->problem, args);
      lastReport = evaluateAssignedChunks(*job, signals);
    }
  } catch (const std::exception& error) {
    lastReport.errorMessage = describeError(error);
  }
  static_cast<void>(exchangeReport(lastReport));
}

}  // namespace lifesearch
