#include "support/parallel.h"

#include <omp.h>

#include <algorithm>
#include <exception>
#include <mutex>

namespace lifesearch {

int resolveThreadCount(int requestedCount) {
  if (requestedCount > 0) return requestedCount;
  // The runtime crashes if it cannot create a team, and does not validate OMP_NUM_THREADS.
  constexpr int kMaxThreadsPerCore = 16;
  return std::clamp(omp_get_max_threads(), 1, kMaxThreadsPerCore * omp_get_num_procs());
}

void runOnThreads(int threadCount, const std::stop_token& stop,
                  const std::function<void(const std::stop_token&)>& work) {
  std::stop_source stopSource;
  const std::stop_callback forwardStop(stop, [&stopSource] { stopSource.request_stop(); });
  std::exception_ptr exception;
  std::mutex exceptionMutex;  // An `omp critical` would deadlock inside one of the caller's.
#pragma omp parallel num_threads(resolveThreadCount(threadCount))
  try {
    work(stopSource.get_token());
  } catch (...) {
    if (const std::scoped_lock lock(exceptionMutex); !exception) {
      exception = std::current_exception();
    }
    stopSource.request_stop();
  }
  if (exception) std::rethrow_exception(exception);
}

}  // namespace lifesearch
