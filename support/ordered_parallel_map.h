#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "support/parallel.h"

namespace lifesearch {

/// Applies `work` in parallel to each job that `next` returns, and passes the results to `deliver`
/// in job order. Calls to `next` are serialized, and so are calls to `deliver`. Each result reports
/// its memory use in bytes. Threads wait before taking another job while undelivered results use
/// at least `maxPendingBytes`. `threadCount` is as for runOnThreads().
template <class Next, class Work, class Deliver>
void parallelMapOrdered(int threadCount, std::size_t maxPendingBytes, Next next, Work work,
                        Deliver deliver) {
  using JobResult = decltype(work(*next(), std::stop_token()));
  std::mutex inputMutex;
  std::uint64_t nextJobIndex = 0;
  std::mutex outputMutex;  // Guards the variables below.
  std::condition_variable_any hasCapacity;
  std::map<std::uint64_t, JobResult> pending;
  std::size_t pendingBytes = 0;
  std::uint64_t deliveredCount = 0;

  runOnThreads(threadCount, {}, [&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock inputLock(inputMutex);
      const auto job = next();
      if (!job) return;
      const std::uint64_t jobIndex = nextJobIndex++;
      inputLock.unlock();

      JobResult result = work(*job, stop);

      std::unique_lock lock(outputMutex);
      pendingBytes += result.getByteCount();
      pending.emplace(jobIndex, std::move(result));
      for (; pending.contains(deliveredCount); ++deliveredCount) {
        const auto first = pending.extract(deliveredCount);
        pendingBytes -= first.mapped().getByteCount();
        deliver(first.mapped());
      }
      hasCapacity.notify_all();
      hasCapacity.wait(lock, stop, [&] { return pendingBytes < maxPendingBytes; });
    }
  });
}

}  // namespace lifesearch
