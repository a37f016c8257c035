#include "cli/mpi/coordinator.h"

#include <csignal>
#include <future>
#include <stdexcept>

#include "search/serialization/document.h"

namespace lifesearch {

void Coordinator::runDistributedSearch(const SeedSpace& space, const RunOptions& options,
                                       WorkQueue& workQueue, const std::stop_token& stop) {
  const Job job{space.getProblem(), space.getPlan(), options};
  std::stop_source stopSource;
  const std::stop_callback stopForwarder(stop, [&stopSource] { stopSource.request_stop(); });
  std::future<void> localSearch = std::async(std::launch::async, [&] {
    try {
      runWorkerThreads(space, options, workQueue, stopSource.get_token());
    } catch (...) {
      stopSource.request_stop();
      throw;
    }
  });
  try {
    while (activeWorkerCount_ > 0 && !stopSource.stop_requested()) {
      handleReport(job, space, workQueue);
    }
  } catch (...) {
    stopSource.request_stop();
    throw;
  }
  localSearch.get();
}

void Coordinator::handleReport(const Job& job, const SeedSpace& space, WorkQueue& workQueue) {
  auto received = receiveReport();
  if (!received) return;
  auto& [rank, report] = *received;
  if (!report.partialResult.empty()) {
    workQueue.submitResult(parsePartialResult(space, report.partialResult));
  }
  if (report.isLast) {
    --activeWorkerCount_;
  } else if (report.isFirst) {
    sendReply(rank, {.job = job});
  } else {
    const auto workItem = report.requestedChunkCount > 0
                              ? workQueue.acquireChunks(report.requestedChunkCount)
                              : std::nullopt;
    sendReply(rank, {.workItem = workItem.value_or(WorkItem{})});
  }
  if (report.signal != 0) static_cast<void>(std::raise(report.signal));
  if (!report.errorMessage.empty()) throw std::runtime_error(report.errorMessage);
}

void Coordinator::stopWorkers() {
  while (activeWorkerCount_ > 0) {
    const auto received = receiveReport();
    if (!received) continue;
    if (received->second.isLast) {
      --activeWorkerCount_;
    } else {
      sendReply(received->first, {.shouldStop = true});
    }
  }
}

}  // namespace lifesearch
