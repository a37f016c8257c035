#pragma once

#include <algorithm>
#include <utility>

#include "search/scheduler/observer.h"
#include "support/stopwatch.h"

namespace lifesearch {

/// Estimates throughput and remaining time from measurements of completed work. Work completes in
/// batches, so throughput is measured up to the last batch. The start of the run is excluded, since
/// a search speeds up as its batches grow and its threshold rises.
class ThroughputEstimator {
 public:
  /// `totalWork` and `initialWorkDone` are in any common unit.
  ThroughputEstimator(double totalWork, double initialWorkDone)
      : totalWork_(totalWork), base_{{}, initialWorkDone}, nextBase_(base_), last_(base_) {}

  /// The returned `seedsPerSecond` is in that unit per second.
  [[nodiscard]] Progress updateProgress(double workDone) {
    Progress progress{.done = std::min(1.0, workDone / totalWork_),
                      .elapsed = stopwatch_.getElapsed()};
    if (workDone > last_.workDone) {
      last_ = {progress.elapsed, workDone};
      if (last_.time >= 2 * nextBase_.time) base_ = std::exchange(nextBase_, last_);
    }
    if (last_.time > kWarmUpDuration && base_.time > Seconds(0)) {
      const double speed = (last_.workDone - base_.workDone) / (last_.time - base_.time).count();
      progress.seedsPerSecond = speed;
      progress.timeLeft = Seconds(std::max(0.0, totalWork_ - workDone) / speed);
    }
    return progress;
  }

 private:
  struct Measurement {
    Seconds time{};
    double workDone = 0;
  };

  /// Earlier measurements would greatly overestimate the remaining time.
  static constexpr Seconds kWarmUpDuration{1};

  Stopwatch stopwatch_;
  double totalWork_;
  Measurement base_;      ///< The start of the window, at most half-way to `last_`.
  Measurement nextBase_;  ///< Replaces `base_` once the elapsed time has doubled.
  Measurement last_;
};

}  // namespace lifesearch
