#pragma once

#include <csignal>
#include <initializer_list>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

// All signal handlers are installed here.

namespace lifesearch {

/// Ignores SIGPIPE and SIGXFSZ, so that a closed pipe or a file size limit causes a write error.
void ignoreWriteSignals();

/// For its lifetime, records `signals` instead of applying their actions, so that the program can
/// poll for them. Ignored signals, as under nohup, stay ignored. Only one may exist at a time.
class ScopedSignalHandler {
 public:
  explicit ScopedSignalHandler(std::initializer_list<int> signals);
  ScopedSignalHandler(const ScopedSignalHandler&) = delete;
  ScopedSignalHandler& operator=(const ScopedSignalHandler&) = delete;
  ~ScopedSignalHandler();

  /// The last signal that arrived, or 0.
  [[nodiscard]] int getCaughtSignal() const;

  /// Restores the previous handlers, then raises the caught signal again, if there is one.
  void restoreAndRaise();

 private:
  void restoreHandlers();

  std::vector<std::pair<int, struct sigaction>> previousActions_;
};

/// For its lifetime, SIGINT, SIGTERM and SIGHUP request a stop instead of terminating the program.
class StopOnSignal {
 public:
  StopOnSignal();

  [[nodiscard]] std::stop_token getToken() const { return source_.get_token(); }

  /// The signal that arrived, or 0.
  [[nodiscard]] int getCaughtSignal() const { return handler_.getCaughtSignal(); }

  /// The exit status that a shell reports for a process terminated by the caught signal.
  [[nodiscard]] int getExitStatus() const { return 128 + getCaughtSignal(); }

 private:
  ScopedSignalHandler handler_{SIGINT, SIGTERM, SIGHUP};
  std::stop_source source_;
  std::jthread monitorThread_;  ///< Calls request_stop(), which is not async-signal-safe.
};

}  // namespace lifesearch
