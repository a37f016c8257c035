#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "support/stopwatch.h"

namespace lifesearch {

/// Sleeps for `duration` and returns true. Returns false as soon as `stop` is requested.
inline bool sleepUnlessStopped(const std::stop_token& stop, Seconds duration) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, duration,
                                                 [&] { return stop.stop_requested(); });
}

}  // namespace lifesearch
