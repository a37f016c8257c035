#include "tests/support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <format>
#include <stdexcept>

#include "support/text.h"

namespace lifesearch {

namespace {

void setWindowSize(int master, Size window) {
  winsize size{};
  size.ws_col = window.width;
  size.ws_row = window.height;
  ioctl(master, TIOCSWINSZ, &size);
}

int openMaster(Size window) {
  const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  setWindowSize(master, window);
  return master;
}

}  // namespace

Terminal::Terminal(const std::string& commandLine, const TemporaryDirectory& directory, Size window)
    : master_(openMaster(window)),
      process_(std::format("exec env -u NO_COLOR TERM=xterm setsid --ctty sh -mc {} <>{} >&0 2>&0",
                           quoteForShell(commandLine), ptsname(master_)),
               directory) {}

Terminal::~Terminal() { close(master_); }

void Terminal::sendKeys(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) < 0) {
    throw std::runtime_error("cannot write to the pseudo-terminal");
  }
}

void Terminal::resize(Size window) const { setWindowSize(master_, window); }

bool Terminal::readMore() {
  pollfd pollRequest{.fd = master_, .events = POLLIN, .revents = 0};
  if (poll(&pollRequest, 1, 60'000) != 1) {
    throw std::runtime_error("no output after: " + unmatched_);
  }
  std::array<char, 4096> buffer{};
  const ssize_t count = read(master_, buffer.data(), buffer.size());
  if (count > 0) unmatched_.append(buffer.data(), count);
  return count > 0;
}

std::string Terminal::waitForText(std::string_view text) {
  while (!unmatched_.contains(text)) {
    if (!readMore()) throw std::runtime_error(std::format("no '{}' in: {}", text, unmatched_));
  }
  std::string matched = unmatched_.substr(0, unmatched_.find(text) + text.size());
  unmatched_.erase(0, matched.size());
  return matched;
}

bool Terminal::isInLineMode() const {
  termios mode{};
  return tcgetattr(master_, &mode) == 0 && (mode.c_lflag & (ICANON | ECHO)) == (ICANON | ECHO);
}

ProcessResult Terminal::wait() {
  while (readMore()) {
  }
  return {.status = process_.wait().status, .out = unmatched_, .err = ""};
}

}  // namespace lifesearch
