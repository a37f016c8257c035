#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "search/scheduler/run_options.h"
#include "search/scheduler/work_queue.h"

// The protocol between ranks. A worker sends a WorkerReport and waits for rank 0's Reply, until it
// sends a report with `isLast` set. Only a rank's main thread may call these functions.

namespace lifesearch {

/// The search that rank 0 distributes.
struct Job {
  Problem problem;
  SearchPlan plan;
  RunOptions options;  ///< Only the fields that affect chunk evaluation are sent.
};

struct WorkerReport {
  /// Accumulated since the previous report, from serializePartialResult(). May be empty.
  std::string partialResult{};
  std::uint64_t requestedChunkCount = 0;
  int signal = 0;              ///< The stop signal that the worker caught, or 0.
  std::string errorMessage{};  ///< The error that stopped the worker, if any.
  bool isFirst = false;        ///< The first report requests the Job.
  bool isLast = false;
};

struct Reply {
  std::optional<Job> job{};  ///< Set in reply to a first report, if a search is running.
  /// Has an empty chunk range if no chunks were requested or none remain.
  WorkItem workItem{};
  bool shouldStop = false;
};

/// Sends `report` from a worker and waits for the reply. Rank 0 does not reply to the last report,
/// so that call returns at once with `shouldStop` set.
[[nodiscard]] Reply exchangeReport(const WorkerReport& report);

/// On rank 0: returns a sender's rank and its report, or nullopt after a short sleep.
[[nodiscard]] std::optional<std::pair<int, WorkerReport>> receiveReport();
void sendReply(int rank, const Reply& reply);

}  // namespace lifesearch
