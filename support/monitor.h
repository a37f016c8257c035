#pragma once

#include <functional>
#include <stop_token>

#include "support/stopwatch.h"

namespace lifesearch {

using StoppableWork = std::function<void(const std::stop_token&)>;

/// Calls `work` on this thread while a monitor thread polls `shouldContinue` every 20 ms. `work` is
/// requested to stop when `stop` is requested, or when `shouldContinue` returns false or throws.
/// An exception from `shouldContinue` is rethrown on this thread.
void runWithMonitor(const StoppableWork& work, const std::function<bool()>& shouldContinue,
                    const std::stop_token& stop = {});

/// Calls `work`, and requests it to stop after `timeout` or when `stop` is requested.
void runWithTimeout(Seconds timeout, const StoppableWork& work, const std::stop_token& stop = {});

}  // namespace lifesearch
