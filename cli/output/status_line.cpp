#include "cli/output/status_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <format>
#include <iostream>
#include <string>
#include <utility>

#include "cli/output/number_format.h"
#include "render/terminal/console.h"

namespace lifesearch {
namespace {

std::size_t getStderrColumnCount() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

}  // namespace

StatusLine::StatusLine(bool quiet) : enabled_(!quiet && isTerminal(STDERR_FILENO)) {}

void StatusLine::drawProgress(double completedFraction, std::string_view details) {
  if (!enabled_ || stopwatch_.getElapsed() < nextDrawTime_) return;
  nextDrawTime_ = stopwatch_.getElapsed() + Seconds(0.2);
  constexpr int kBarWidth = 20;
  const std::string bar(static_cast<std::size_t>(kBarWidth * completedFraction), '#');
  const std::string line =
      std::format("[{:-<{}}] {}  {}", bar, kBarWidth, formatPercentage(completedFraction), details);
  // Truncate to the terminal width, because a wrapped line cannot be redrawn.
  std::cerr << std::format("\r{:.{}}\033[K", line, getStderrColumnCount() - 1);
  drawn_ = true;
}

void StatusLine::erase() {
  if (std::exchange(drawn_, false)) std::cerr << "\r\033[K";
}

}  // namespace lifesearch
