#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "search/results/result.h"
#include "support/stopwatch.h"

namespace lifesearch {

/// The progress of a search or a sweep.
struct Progress {
  double done = 0;  ///< From 0 to 1.
  Seconds elapsed{};
  /// Both are nullopt until enough work is finished to measure the throughput.
  std::optional<Seconds> timeLeft{};
  std::optional<double> seedsPerSecond{};
  const Problem* problem = nullptr;      ///< The current search.
  std::optional<std::int64_t> best{};    ///< Its best score so far.
  std::uint64_t unsettledSeedCount = 0;  ///< Its seeds so far that have no score.
};

/// The estimated duration of a search or a sweep.
struct Estimate {
  Seconds time{};
  bool isLowerBound = false;  ///< The games were too slow to time, so `time` may be far too low.
};

/// Callbacks for a front end. They are called from any thread, but never concurrently. An exception
/// from one stops the run, and is rethrown after the checkpoint is saved.
struct Observer {
  /// The default callback.
  struct NoOp {
    template <class... Values>
    void operator()(const Values&... /*unused*/) const {}
  };

  /// Called many times per second.
  std::function<void(const Progress&)> progressed = NoOp{};

  /// A search was resumed from this result. A sweep reports only its unfinished searches.
  std::function<void(const Result&)> resumed = NoOp{};

  /// A sweep has finished this search, and all before it.
  std::function<void(const Result&)> finished = NoOp{};

  /// The run has created an automatic checkpoint at this path.
  std::function<void(const std::filesystem::path&)> startedAutoCheckpoint = NoOp{};

  /// The run has ended early, and can be resumed from the checkpoint at this path.
  std::function<void(const std::filesystem::path&)> savedUnfinished = NoOp{};

  /// The run has finished, and leaves its automatic checkpoint at this path. The caller removes the
  /// file once it has stored the result.
  std::function<void(const std::filesystem::path&)> leftAutoCheckpoint = NoOp{};

  /// A checkpoint could not be written. The run continues, and retries unless `wasLast`.
  std::function<void(std::string_view reason, bool wasLast)> failedToSave = NoOp{};
};

}  // namespace lifesearch
