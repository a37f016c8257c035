#pragma once

#include <functional>
#include <stop_token>

namespace lifesearch {

/// `requestedCount`, or if that is 0, OpenMP's default: OMP_NUM_THREADS, limited to 16 per
/// core, or else one thread per core.
[[nodiscard]] int resolveThreadCount(int requestedCount);

/// Calls `work` once on each of resolveThreadCount(`threadCount`) threads, including the caller's.
/// An exception requests the other threads to stop, and is rethrown after they have finished.
void runOnThreads(int threadCount, const std::stop_token& stop,
                  const std::function<void(const std::stop_token&)>& work);

}  // namespace lifesearch
