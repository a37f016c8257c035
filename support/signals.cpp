#include "support/signals.h"

#include <atomic>

#include "support/sleep.h"

namespace lifesearch {
namespace {

/// The maximum latency of a signal. Some launchers send SIGKILL 250 ms after requesting a stop.
constexpr Seconds kSignalPollInterval(0.01);

std::atomic<int> lastSignal;

extern "C" void recordSignal(int number) { lastSignal = number; }

}  // namespace

void ignoreWriteSignals() {
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

ScopedSignalHandler::ScopedSignalHandler(std::initializer_list<int> signals) {
  lastSignal = 0;
  struct sigaction action{};
  action.sa_handler = recordSignal;
  action.sa_flags = SA_RESTART;
  for (const int number : signals) {
    struct sigaction previous{};
    sigaction(number, nullptr, &previous);
    if (previous.sa_handler == SIG_IGN) continue;
    previousActions_.emplace_back(number, previous);
    sigaction(number, &action, nullptr);
  }
}

ScopedSignalHandler::~ScopedSignalHandler() { restoreHandlers(); }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): valid only with an instance.
int ScopedSignalHandler::getCaughtSignal() const { return lastSignal; }

void ScopedSignalHandler::restoreHandlers() {
  for (const auto& [number, previous] : previousActions_) sigaction(number, &previous, nullptr);
  previousActions_.clear();
}

void ScopedSignalHandler::restoreAndRaise() {
  restoreHandlers();
  if (const int number = lastSignal.exchange(0)) static_cast<void>(std::raise(number));
}

StopOnSignal::StopOnSignal()
    : monitorThread_([this](const std::stop_token& done) {
        while (getCaughtSignal() == 0) {
          if (!sleepUnlessStopped(done, kSignalPollInterval)) return;
        }
        source_.request_stop();
      }) {}

}  // namespace lifesearch
