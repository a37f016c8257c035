#include "render/terminal/screen.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <string_view>
#include <utility>

namespace lifesearch {
namespace {

Size getWindowSize() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 0 && window.ws_row > 0 ? Size{window.ws_col, window.ws_row} : Size{80, 24};
}

/// Ignores write errors: writing the next frame reports them.
void writeEscapeCodes(const char* codes) {
  static_cast<void>(std::fputs(codes, stdout));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace

// If standard input is a pipe, keys are read from the terminal on standard output.
Screen::Screen(CtrlC ctrlC)
    : ctrlC_(ctrlC),
      inputDescriptor_(isatty(STDIN_FILENO) != 0 ? STDIN_FILENO : STDOUT_FILENO),
      size_(getWindowSize()) {
  enterViewerMode();
}

Screen::~Screen() { restoreTerminal(); }

void Screen::enterViewerMode() {
  // In a background job, tcdrain() blocks until the job is in the foreground, so tcgetattr() reads
  // the terminal mode that the shell sets for jobs.
  tcdrain(inputDescriptor_);
  tcgetattr(inputDescriptor_, &savedMode_);
  signalHandler_.emplace({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP});
  termios mode = savedMode_;
  mode.c_lflag &= ~(ICANON | ECHO);
  mode.c_cc[VMIN] = 0;
  mode.c_cc[VTIME] = 0;
  tcsetattr(inputDescriptor_, TCSANOW, &mode);
  writeEscapeCodes("\033[?1049h\033[?25l");  // Enter the alternate screen and hide the cursor.
}

void Screen::restoreTerminal() {
  writeEscapeCodes("\033[?25h\033[?1049l");
  tcsetattr(inputDescriptor_, TCSANOW, &savedMode_);
  const bool endsViewerOnly = getCaughtSignal() == SIGINT && ctrlC_ == CtrlC::endsViewer;
  if (signalHandler_ && !endsViewerOnly) signalHandler_->restoreAndRaise();
  signalHandler_.reset();
}

char Screen::readByte() const {
  char byte = 0;
  return read(inputDescriptor_, &byte, 1) == 1 ? byte : '\0';
}

Key Screen::pollKey() {
  if (getCaughtSignal() == SIGTSTP) {
    restoreTerminal();
    enterViewerMode();
    size_ = getWindowSize();
    return Key::redraw;
  }
  if (getCaughtSignal() != 0) return Key::quit;
  if (const Size previousSize = std::exchange(size_, getWindowSize()); previousSize != size_) {
    return Key::redraw;
  }

  const char byte = readByte();
  if (byte == '\033') {
    // An arrow key sends ESC [ or ESC O, followed by a letter from A to D.
    const char arrow = readByte() == '\0' ? '\0' : readByte();
    constexpr std::array kArrows = {Key::up, Key::down, Key::right, Key::left};
    return arrow >= 'A' && arrow <= 'D' ? kArrows[arrow - 'A'] : Key::none;
  }
  constexpr std::array<std::pair<std::string_view, Key>, 7> kKeys = {{{"qQ", Key::quit},
                                                                      {" ", Key::pause},
                                                                      {"nN", Key::step},
                                                                      {"bB", Key::back},
                                                                      {"+=", Key::faster},
                                                                      {"-_", Key::slower},
                                                                      {"fF", Key::follow}}};
  for (const auto& [bytes, key] : kKeys) {
    if (bytes.contains(byte)) return key;
  }
  return Key::none;
}

}  // namespace lifesearch
