#include "support/monitor.h"

#include <exception>
#include <thread>

#include "support/sleep.h"

namespace lifesearch {

void runWithMonitor(const StoppableWork& work, const std::function<bool()>& shouldContinue,
                    const std::stop_token& stop) {
  // Short enough that a timeout overruns imperceptibly, and long enough to have negligible cost.
  static constexpr Seconds kPollInterval(0.02);
  std::stop_source source;
  const std::stop_callback forwardStop(stop, [&source] { source.request_stop(); });
  std::exception_ptr exception;
  {
    const std::jthread monitorThread([&](const std::stop_token& done) {
      try {
        while (sleepUnlessStopped(done, kPollInterval) && shouldContinue()) continue;
      } catch (...) {
        exception = std::current_exception();
      }
      source.request_stop();
    });
    work(source.get_token());
  }
  if (exception) std::rethrow_exception(exception);
}

void runWithTimeout(Seconds timeout, const StoppableWork& work, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  runWithMonitor(work, [&] { return stopwatch.getElapsed() < timeout; }, stop);
}

}  // namespace lifesearch
