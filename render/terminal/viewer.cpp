#include "render/terminal/viewer.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <format>

#include "render/playback.h"
#include "render/terminal/console.h"
#include "render/terminal/frame.h"
#include "render/terminal/screen.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Shows a game on a terminal and handles keyboard input.
class Viewer {
 public:
  Viewer(Playback& playback, int delayMilliseconds, CtrlC ctrlC)
      : playback_(playback),
        grid_(playback.getUniverse().grid),
        screen_(ctrlC),
        delay_(delayMilliseconds) {}

  /// Runs until the game ends or the user quits. Returns the last frame, without the key help.
  std::string runEventLoop() {
    do {
      drawScreen();
    } while (waitForNextFrame() && playback_.advance());
    std::string text;
    for (const std::string& line : renderFrame()) text += line + '\n';
    const std::string limits = view_.describeLimits(grid_);
    return limits.empty() ? text : text + limits + '\n';
  }

 private:
  /// The screen size minus the border and three lines of text. The last column is unused, because
  /// erasing to the end of a full line also erases its last character.
  [[nodiscard]] Size getMaxViewSize() const {
    return {std::max(screen_.size().width - 3, 1), std::max(screen_.size().height - 5, 1)};
  }

  /// Changes the view only if the active region has left it, or fits in a view of less than half
  /// its width, because a constantly moving view is hard to read.
  void updateView() {
    if (!isFollowing_) return;
    const Region activeRegion = playback_.getScene().getActiveRegion();
    const View best = chooseView(activeRegion);
    const bool isTooWide = best.region.size().width * 2 < view_.region.size().width;
    if (!view_.contains(activeRegion) || isTooWide) view_ = best;
  }

  /// On the plane, uses Braille (eight dots per character) if `activeRegion` exceeds the screen.
  [[nodiscard]] View chooseView(Region activeRegion) const {
    const View plain = View::makeCentred(activeRegion, getMaxViewSize(), grid_);
    if (grid_ || plain.scale == 1 || !isUtf8Locale()) return plain;
    return View::makeCentred(activeRegion,
                             {getMaxViewSize().width * kBrailleDots.width,
                              getMaxViewSize().height * kBrailleDots.height},
                             grid_);
  }

  /// Moves the view in the direction (`right`, `down`) at scale 1, and stops following.
  void panView(int right, int down) {
    const Region& visibleRegion = view_.region;
    const int x = ((visibleRegion.left + visibleRegion.right) / 2) +
                  (right * (1 + (getMaxViewSize().width / 4)));
    const int y = ((visibleRegion.top + visibleRegion.bottom) / 2) +
                  (down * (1 + (getMaxViewSize().height / 4)));
    const int left = x - (getMaxViewSize().width / 2);
    const int top = y - (getMaxViewSize().height / 2);
    view_ =
        View::makeCentred({left, top, left + getMaxViewSize().width, top + getMaxViewSize().height},
                          getMaxViewSize(), grid_);
    isFollowing_ = false;
  }

  [[nodiscard]] std::string clipLine(const std::string& line) const {
    return line.substr(0, screen_.size().width - 1);
  }

  [[nodiscard]] std::vector<std::string> renderFrame() const {
    const FrameStyle style{
        .colour = isColourEnabled(STDOUT_FILENO),
        .spaced = 2 * view_.getSizeInDots()
                          .width<getMaxViewSize().width, .braille = view_.getSizeInDots().width>
                              getMaxViewSize()
                          .width};
    std::vector<std::string> lines = drawView(playback_.getScene(), view_, grid_, style);
    lines.push_back(clipLine(playback_.formatStatus()));
    return lines;
  }

  void drawScreen() {
    updateView();
    const std::string limits = view_.describeLimits(grid_);
    std::vector<std::string> lines = renderFrame();
    lines.push_back(clipLine(describeUniverse(playback_.getUniverse()) +
                             (limits.empty() ? "" : "; " + limits)));
    lines.push_back(clipLine(std::format("space {}  n step  b back  +/- ({} ms)  {}q quit",
                                         isPaused_ ? "resume" : "pause", delay_,
                                         grid_ && limits.empty() ? "" : "arrows pan  f follow  ")));
    lines.resize(std::min<std::size_t>(lines.size(), screen_.size().height));
    clearConsole();
    // Erase the previous frame's remainder: to the right of each line, and below the last line.
    writeStandardOutput(std::format("{}\033[J", joinText(lines, "\033[K\n")));
  }

  /// Handles keys until the next frame is due. Returns false if the user quits.
  bool waitForNextFrame() {
    using Clock = std::chrono::steady_clock;
    constexpr std::int64_t kKeyPollInterval = 15;
    const Clock::time_point frameStart = Clock::now();
    while (true) {
      const Key key = screen_.pollKey();
      if (key == Key::quit) return false;
      handleKey(key);
      if (key == Key::step) return true;
      if (key != Key::none) drawScreen();
      const std::int64_t remaining =
          delay_ - ((Clock::now() - frameStart) / std::chrono::milliseconds(1));
      if (remaining <= 0 && !isPaused_) return true;
      if (key != Key::none) continue;
      sleepMilliseconds(
          static_cast<int>(isPaused_ ? kKeyPollInterval : std::min(remaining, kKeyPollInterval)));
    }
  }

  void handleKey(Key key) {
    if (key == Key::pause) isPaused_ = !isPaused_;
    if (key == Key::step || key == Key::back) isPaused_ = true;
    if (key == Key::back) playback_.stepBack();
    if (key == Key::faster) delay_ /= 2;
    if (key == Key::slower) delay_ = std::clamp(2 * delay_, 1, Animation::kMaxDelay);
    if (key == Key::left || key == Key::right) panView(key == Key::left ? -1 : 1, 0);
    if (key == Key::up || key == Key::down) panView(0, key == Key::up ? -1 : 1);
    if (key == Key::follow || key == Key::redraw) {
      view_ = {};
      isFollowing_ = true;
    }
  }

  Playback& playback_;
  std::optional<Size> grid_;
  Screen screen_;
  View view_;
  int delay_;
  bool isPaused_ = false;
  bool isFollowing_ = true;
};

void printPlainFrames(Playback& playback, int delayMilliseconds) {
  do {
    writeStandardOutput(drawPlainFrame(playback.getScene(), playback.getUniverse().grid) +
                        playback.formatStatus() + '\n');
    sleepMilliseconds(delayMilliseconds);
  } while (playback.advance());
}

}  // namespace

Pattern animate(const Pattern& seed, const Animation& animation, CtrlC ctrlC) {
  const int delay = animation.delayMilliseconds.value_or(Animation::kTerminalDelay);
  Playback playback(seed, animation);
  if (isTerminal(STDOUT_FILENO)) {
    // Leaving the alternate screen erases the last frame, so print it again on the main screen.
    const std::string lastFrame = Viewer(playback, delay, ctrlC).runEventLoop();
    writeStandardOutput(lastFrame);
  } else {
    printPlainFrames(playback, delay);
  }
  playback.checkWithinLimits();
  if (playback.hasEnded()) {
    writeStandardOutput(
        std::format("The game {}{}.\n", playback.getGame().outcome.describeEnding(),
                    describeFinalObjects(".\nIt leaves ", playback.getGame(), seed.universe.rule)));
  }
  return playback.toPattern();
}

void World::animate(int numGenerations) { animate({.generations = numGenerations}); }

void World::animate(const Animation& animation) {
  *this = lifesearch::animate(Pattern::fromWorld(*this), animation).makeWorld();
}

}  // namespace lifesearch
