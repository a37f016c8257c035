#include <algorithm>
#include <format>

#include "render/images/animation_plan.h"
#include "render/images/image.h"
#include "render/images/line_plot.h"
#include "render/images/palette.h"
#include "render/images/svg.h"
#include "render/images/svg_dots.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr int kStripWidth = 1080;
constexpr int kStripMargin = 24;
constexpr int kMaxStripDotCount = 170;

/// Lays out frames in rows. The smaller the view, the more frames per row. Without a fixed view,
/// frames follow the active region: they are square, and each has its own scale.
class StripLayout {
 public:
  explicit StripLayout(const std::optional<View>& fixedView) : fixedView_(fixedView) {
    constexpr Size kFollowingViewSize{64, 64};  // Gives five frames per row.
    constexpr int kPixelsPerDot = 3;
    const Size dots = fixedView ? fixedView->getSizeInDots() : kFollowingViewSize;
    const int longerSide = std::max(dots.width, dots.height);
    columnCount_ = std::clamp(kStripWidth / ((kPixelsPerDot * longerSide) + kGap), 3, 12);
    frameSide_ = ((kStripWidth + kGap) / columnCount_) - kGap;
    rowHeight_ = (dots.height * frameSide_ / longerSide) + kLabelHeight + kGap;
  }

  [[nodiscard]] int getMaxFrameCount() const {
    return columnCount_ * std::clamp(1000 / rowHeight_, 1, 8);
  }
  [[nodiscard]] int computeHeight(int frameCount) const {
    return (frameCount + columnCount_ - 1) / columnCount_ * rowHeight_;
  }

  [[nodiscard]] std::string drawFrame(int frameIndex, int top, const Playback& playback) const {
    constexpr int kMinSide = 16;
    constexpr int kTotalMargin = 4;
    const int x = kStripMargin + (frameIndex % columnCount_ * (frameSide_ + kGap));
    const int y = top + (frameIndex / columnCount_ * rowHeight_) + kLabelHeight;
    std::string labels =
        formatSvgText(x, y - 4, std::to_string(playback.getGeneration()), R"(font-size="11")");
    if (fixedView_) {
      return labels + drawSvgDots(playback.getScene(), *fixedView_, {x, y}, frameSide_);
    }
    const Region activeRegion = playback.getScene().getActiveRegion();
    const int sideInCells =
        std::max(activeRegion.size().width, activeRegion.size().height) + kTotalMargin;
    // A dot needs about two pixels. A smaller one is antialiased into the background.
    const View view =
        View::makeSquare(activeRegion, std::max(sideInCells, kMinSide), frameSide_ / 2);
    labels +=
        formatSvgText(x + frameSide_, y - 4, std::format("{} cells wide", view.region.size().width),
                      R"(font-size="11" text-anchor="end" opacity=".6")");
    return labels + drawSvgDots(playback.getScene(), view, {x, y}, frameSide_);
  }

 private:
  static constexpr int kGap = 8;
  static constexpr int kLabelHeight = 16;

  std::optional<View> fixedView_;
  int columnCount_;
  int frameSide_;  ///< The longer side of a frame, in pixels.
  int rowHeight_;  ///< The vertical distance between rows, in pixels.
};

std::string drawLegend(int y) {
  constexpr std::array<std::string_view, kCellStateColours.size()> kNames = {"", "just died",
                                                                             "survived", "born"};
  std::string svg;
  for (std::size_t state = 1; state < kNames.size(); ++state) {
    const int x = kStripMargin + kStripWidth - (90 * static_cast<int>(state));
    svg += std::format(R"(<rect x="{}" y="{}" width="11" height="11" fill="{}"/>)", x, y - 10,
                       formatSvgColour(kCellStateColours[state])) +
           formatSvgText(x + 16, y, kNames[state]);
  }
  return svg;
}

std::string plotPopulation(const AnimationPlan& plan, Region area) {
  LinePlot plot{.xLabel = "generation", .yLabel = "population", .series = {{}}};
  std::vector<LinePlot::Point>& points = plot.series.front().points;
  points.reserve(plan.populations.size());
  for (const int population : plan.populations) {
    points.push_back({std::ssize(points), population});
  }
  return plot.toSvg(area);
}

std::string describeStripTruncation(const AnimationPlan& plan, int frameCount,
                                    std::optional<Size> grid) {
  std::vector<std::string> parts;
  if (frameCount <= plan.getLastGeneration()) {
    parts.push_back(std::format("{} of {} generations", frameCount, plan.getLastGeneration() + 1));
  }
  if (const std::string limits = plan.fixedView.value_or(View{}).describeLimits(grid);
      !limits.empty()) {
    parts.push_back(limits);
  }
  if (parts.empty()) return plan.truncationWarning;
  return std::format("{}{}",
                     plan.truncationWarning.empty() ? "only " : plan.truncationWarning + ": ",
                     joinText(parts, ", "));
}

}  // namespace

Image drawFilmstrip(const Pattern& seed, const Animation& animation) {
  // A game on a grid always cycles eventually, so simulate up to maxTicks to plot all of it.
  const AnimationPlan plan =
      AnimationPlan::create(seed, animation, kMaxStripDotCount,
                            seed.universe.grid ? AnimationPlan::SimulationLimit::maxTicks
                                               : AnimationPlan::SimulationLimit::workBudget);
  const StripLayout layout(plan.fixedView);
  const std::int64_t lastGeneration = plan.getLastGeneration();
  const int frameCount =
      static_cast<int>(std::min<std::int64_t>(lastGeneration + 1, layout.getMaxFrameCount()));
  const std::string truncationWarning =
      describeStripTruncation(plan, frameCount, seed.universe.grid);

  std::vector<std::string> lines = {describeUniverse(seed.universe)};
  if (const std::optional<PlaneGame>& game = plan.game) {
    lines.front() += std::format(": {} births, and the game {}", game->outcome.births,
                                 game->outcome.describeEnding());
    lines.push_back(describeFinalObjects("Leaves ", *game, seed.universe.rule));
  }
  if (!truncationWarning.empty()) lines.push_back("Shows " + truncationWarning);
  lines.push_back(animation.caption);
  std::erase(lines, "");

  constexpr std::size_t kMaxTitleLength = 70;
  constexpr std::size_t kMaxLineLength = 150;
  const std::string title = truncateWithEllipsis(seed.getTitle(), kMaxTitleLength);
  std::string body =
      formatSvgText(kStripMargin, 38, title, R"(font-size="20" font-weight="bold")") +
      drawLegend(38);
  int top = 54;
  for (const std::string& line : lines) {
    body += formatSvgText(kStripMargin, top + 8, truncateWithEllipsis(line, kMaxLineLength));
    top += 20;
  }

  Playback playback(seed, {.generations = lastGeneration});
  for (int frameIndex = 0; frameIndex < frameCount; ++frameIndex) {
    while (playback.getGeneration() < frameIndex * lastGeneration / std::max(frameCount - 1, 1) &&
           playback.advance()) {
    }
    body += layout.drawFrame(frameIndex, top, playback);
  }
  top += layout.computeHeight(frameCount) + 12;
  const Region plot{kStripMargin, top, kStripMargin + kStripWidth, top + 250};
  body += plotPopulation(plan, plot);
  return {formatSvgDocument({plot.right + kStripMargin, plot.bottom + kStripMargin}, title, body),
          truncationWarning};
}

}  // namespace lifesearch
