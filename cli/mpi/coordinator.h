#pragma once

#include <stop_token>

#include "cli/mpi/messages.h"
#include "search/scheduler/scheduler.h"

namespace lifesearch {

/// The role of rank 0: evaluates chunks itself, and assigns chunks to the other ranks on request.
class Coordinator {
 public:
  explicit Coordinator(int workerCount) : activeWorkerCount_(workerCount) {}

  /// Implements Cluster. After a stop request it returns without waiting for the workers, because
  /// a dead worker would delay the checkpoint.
  void runDistributedSearch(const SeedSpace& space, const RunOptions& options, WorkQueue& workQueue,
                            const std::stop_token& stop);

  /// Tells the remaining workers to stop, and waits for their last reports.
  void stopWorkers();

 private:
  void handleReport(const Job& job, const SeedSpace& space, WorkQueue& workQueue);

  int activeWorkerCount_;  ///< Workers that have not sent their last report.
};

}  // namespace lifesearch
