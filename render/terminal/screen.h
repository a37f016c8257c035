#pragma once

#include <termios.h>

#include <cstdint>
#include <optional>

#include "engine/size.h"
#include "render/terminal/viewer.h"
#include "support/signals.h"

namespace lifesearch {

enum class Key : std::uint8_t {
  none,
  redraw,  ///< Not a key: the window has a new size, or the program has resumed.
  quit,
  pause,
  step,
  back,
  faster,
  slower,
  follow,
  up,
  down,
  right,
  left
};

/// For its lifetime, switches the terminal on standard output to the alternate screen, with a
/// hidden cursor and unbuffered input without echo. Only one instance may exist at a time.
class Screen {
 public:
  explicit Screen(CtrlC ctrlC);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  /// In characters.
  [[nodiscard]] Size size() const { return size_; }

  /// Does not block. Call it frequently: a signal that suspends or terminates the program is
  /// handled here, and takes effect after the terminal is restored.
  [[nodiscard]] Key pollKey();

 private:
  void enterViewerMode();
  void restoreTerminal();
  [[nodiscard]] int getCaughtSignal() const {
    return signalHandler_ ? signalHandler_->getCaughtSignal() : 0;
  }
  [[nodiscard]] char readByte() const;

  CtrlC ctrlC_;
  int inputDescriptor_;
  Size size_;
  termios savedMode_{};
  std::optional<ScopedSignalHandler> signalHandler_;
};

}  // namespace lifesearch
