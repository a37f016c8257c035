#include <algorithm>
#include <format>
#include <utility>

#include "engine/game.h"
#include "render/images/animation_plan.h"
#include "render/images/gif_writer.h"
#include "render/images/image.h"
#include "render/images/palette.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Soft limits that keep a GIF small enough to upload. Generations are skipped to meet both.
constexpr std::int64_t kMaxGifFrameCount = 1000;
constexpr std::int64_t kMaxGifBytes = 3'000'000;

/// The longer side of the board, in pixels.
constexpr int kGifBoardSide = 512;

/// Palette indices that follow the four CellState colours.
enum GifColourIndex : std::uint8_t {
  kPageColourIndex = kCellStateColours.size(),
  kLineColourIndex,
  kTextColourIndex
};
constexpr GifWriter::Palette kGifPalette = {
    kCellStateColours[0], kCellStateColours[1], kCellStateColours[2], kCellStateColours[3],
    kPageColour,          kLineColour,          kTextColour};

/// The distance between adjacent dots, in pixels.
int computeDotPitch(const View& view) {
  constexpr int kMaxPitch = 28;
  return std::clamp(
      kGifBoardSide / std::max(view.getSizeInDots().width, view.getSizeInDots().height), 1,
      kMaxPitch);
}

/// Paints frames: fixed headings, then the board, then one line of text that changes.
class FramePainter {
 public:
  FramePainter(const std::optional<View>& fixedView, const std::vector<std::string>& headings,
               std::size_t maxTextLength)
      : isFollowing_(!fixedView),
        view_(fixedView.value_or(View{})),
        background_({}, kPageColourIndex) {
    for (const std::string& heading : headings) {
      maxTextLength = std::max(maxTextLength, heading.size());
    }
    const Size board = isFollowing_ ? Size{kGifBoardSide, kGifBoardSide} : getViewSizeInPixels();
    const int width = std::max<int>(board.width, maxTextLength * Canvas::kCharacterSize.width);
    const int left = kPadding + ((width - board.width) / 2);
    const int top = kPadding + (static_cast<int>(headings.size()) * kLineHeight) + (kPadding / 2);
    board_ = {left, top, left + board.width, top + board.height};
    background_ = Canvas({width + (2 * kPadding), board_.bottom + kLineHeight + (2 * kPadding)},
                         kPageColourIndex);
    for (int line = 0; line < std::ssize(headings); ++line) {
      background_.drawText({kPadding, kPadding + (line * kLineHeight)}, headings[line],
                           kTextColourIndex);
    }
    background_.fillRegion({left - 2, top - 2, board_.right + 2, board_.bottom + 2},
                           kLineColourIndex);
    background_.fillRegion(board_, std::to_underlying(CellState::empty));
  }

  [[nodiscard]] Size size() const { return background_.size; }

  [[nodiscard]] Canvas paintFrame(const Scene& scene, std::string_view text) {
    if (isFollowing_) followActiveRegion(scene.getActiveRegion());
    Canvas canvas = background_;
    const int pitch = computeDotPitch(view_);
    const int inset = pitch >= 12 ? 1 : 0;
    const int side = pitch - inset - (pitch >= 4 ? 1 : 0);
    const Cell corner = getViewSizeInPixels().getCentredOrigin(board_.size());
    const std::vector<CellState> states = scene.computeCellStates(view_);
    const int width = view_.getSizeInDots().width;
    for (int dot = 0; dot < std::ssize(states); ++dot) {
      if (states[dot] == CellState::empty) continue;
      const int x = board_.left + corner.getX() + (dot % width * pitch) + inset;
      const int y = board_.top + corner.getY() + (dot / width * pitch) + inset;
      canvas.fillRegion({x, y, x + side, y + side}, std::to_underlying(states[dot]));
    }
    canvas.drawText({kPadding, board_.bottom + kPadding}, text, kTextColourIndex);
    return canvas;
  }

 private:
  static constexpr int kPadding = 12;
  static constexpr int kLineHeight = Canvas::kCharacterSize.height;

  [[nodiscard]] Size getViewSizeInPixels() const {
    return {view_.getSizeInDots().width * computeDotPitch(view_),
            view_.getSizeInDots().height * computeDotPitch(view_)};
  }

  /// Keeps the view until `activeRegion` leaves it or shrinks to about a third of its width. The
  /// new view is 1/8 larger than `activeRegion`, so that view changes are infrequent.
  void followActiveRegion(Region activeRegion) {
    constexpr int kMinSide = 32;
    const int requiredSide = std::max(activeRegion.size().width, activeRegion.size().height);
    const int side = std::max(requiredSide + (requiredSide / 8), kMinSide);
    if (view_.contains(activeRegion) && view_.region.size().width < 3 * side) return;
    // Round `side` up so that pixels per cell, or cells per pixel, is an integer.
    const int alignedSide = side <= kGifBoardSide
                                ? kGifBoardSide / (kGifBoardSide / side)
                                : (side + kGifBoardSide - 1) / kGifBoardSide * kGifBoardSide;
    view_ = View::makeSquare(activeRegion, alignedSide, kGifBoardSide);
  }

  bool isFollowing_;
  View view_;
  Region board_;
  Canvas background_;
};

/// Chooses the generation step between frames, so that the last frame shows `lastGeneration`.
class GifFrameSchedule {
 public:
  explicit GifFrameSchedule(std::int64_t lastGeneration) : lastGeneration_(lastGeneration) {}

  /// Returns the number of generations to advance. Call once after each frame.
  [[nodiscard]] std::int64_t computeNextStep(std::int64_t generation, std::int64_t totalBytes) {
    // The first frame is complete. Later frames store only changed pixels, so only they are used
    // to estimate the size of future frames.
    const std::int64_t frameBytes = frameCount_++ == 0 ? 0 : totalBytes - totalBytes_;
    bytesPerFrame_ = ((3 * bytesPerFrame_) + frameBytes) / 4;
    totalBytes_ = totalBytes;
    const std::int64_t frameBudget = (kMaxGifBytes - totalBytes_) / (bytesPerFrame_ + 1);
    const std::int64_t remainingFrameCount =
        std::max<std::int64_t>(std::min(kMaxGifFrameCount - frameCount_, frameBudget), 1);
    std::int64_t step =
        (lastGeneration_ - generation + remainingFrameCount - 1) / remainingFrameCount;
    // Increase `step` gradually while the frame budget allows, to keep early generations visible.
    constexpr int kGenerationsPerStepIncrement = 16;
    if (frameCount_ < remainingFrameCount) {
      step = std::min(step, 1 + (generation / kGenerationsPerStepIncrement));
    }
    maxStep_ = std::max(maxStep_, step);
    return step;
  }

  [[nodiscard]] std::int64_t getMaxStep() const { return maxStep_; }

 private:
  std::int64_t lastGeneration_;
  std::int64_t frameCount_ = 0;
  std::int64_t totalBytes_ = 0;
  std::int64_t bytesPerFrame_ = 0;  ///< A running average.
  std::int64_t maxStep_ = 1;
};

}  // namespace

Image drawAnimation(const Pattern& seed, const Animation& animation) {
  const AnimationPlan plan = AnimationPlan::create(seed, animation, kGifBoardSide,
                                                   AnimationPlan::SimulationLimit::workBudget);
  const std::int64_t lastGeneration = plan.getLastGeneration();
  const std::string limits = plan.fixedView.value_or(View{}).describeLimits(seed.universe.grid);
  std::vector<std::string> warnings = {limits.empty() ? "" : "only " + limits,
                                       plan.truncationWarning};
  std::erase(warnings, "");
  std::vector<std::string> headings = warnings;
  headings.insert(headings.begin(), describeUniverse(seed.universe));
  if (!animation.caption.empty()) headings.push_back(animation.caption);
  const int peak = std::ranges::max(plan.populations);
  FramePainter painter(plan.fixedView, headings,
                       describeGeneration(lastGeneration, peak, plan.birthCount).size());

  constexpr int kPauseMilliseconds = 1500;
  const int delay = animation.delayMilliseconds.value_or(Animation::kGifDelay);
  GifWriter gif(painter.size(), kGifPalette);
  GifFrameSchedule schedule(lastGeneration);
  Playback playback(seed, {.generations = lastGeneration});
  for (std::int64_t nextFrameGeneration = 0; nextFrameGeneration <= lastGeneration;
       playback.advance()) {
    if (playback.getGeneration() < nextFrameGeneration) continue;
    const bool isFirstOrLast = nextFrameGeneration == 0 || nextFrameGeneration == lastGeneration;
    gif.addFrame(painter.paintFrame(playback.getScene(), playback.formatStatus()),
                 isFirstOrLast ? std::max(delay, kPauseMilliseconds) : delay);
    if (nextFrameGeneration == lastGeneration) break;
    nextFrameGeneration += schedule.computeNextStep(nextFrameGeneration,
                                                    static_cast<std::int64_t>(gif.getByteCount()));
  }
  if (schedule.getMaxStep() > 1) {
    warnings.push_back(
        std::format("sped up to as many as {} generations a frame", schedule.getMaxStep()));
  }
  return {std::move(gif).finish(), joinText(warnings, "; ")};
}

}  // namespace lifesearch
