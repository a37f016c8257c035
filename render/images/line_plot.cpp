#include "render/images/line_plot.h"

#include <algorithm>
#include <array>
#include <format>
#include <limits>
#include <numeric>

#include "render/images/palette.h"
#include "render/images/svg.h"

namespace lifesearch {
namespace {

constexpr std::array<std::uint32_t, 8> kSeriesColours = {
    kCellStateColours.back(), 0x58A6FF, 0xF0883E, 0xD2A8FF, 0x39C5CF, 0xFF7B9C, 0xE3D26F, 0x8B949E};

/// Maps the values from `min` to `max` onto the pixels from `start` to `end`.
struct Axis {
  std::int64_t min;
  std::int64_t max;
  int start;
  int end;

  [[nodiscard]] double toPixel(std::int64_t value) const {
    const auto range = static_cast<double>(std::max<std::int64_t>(max - min, 1));
    return start + (static_cast<double>(value - min) / range * (end - start));
  }

  /// Tick values: multiples of 1, 2 or 5 times a power of ten, with `spacing` pixels for a label.
  [[nodiscard]] std::vector<std::int64_t> computeTicks(int spacing) const {
    const int count = std::max(std::abs(end - start) / spacing, 1);
    constexpr std::array kTenths = {20, 25, 20};
    std::int64_t step = 1;
    for (int i = 0; (max - min) / step > count; ++i) step = step * kTenths[i % 3] / 10;
    std::vector<std::int64_t> values;
    for (auto value = (min + step - 1) / step * step; value <= max; value += step) {
      values.push_back(value);
    }
    return values;
  }
};

std::string drawAxes(const Axis& xAxis, const Axis& yAxis) {
  std::string lines = std::format("M{} {}V{}", xAxis.start, yAxis.start, yAxis.end);
  std::string labels;
  for (const std::int64_t value : xAxis.computeTicks(80)) {
    const double x = xAxis.toPixel(value);
    lines += std::format("M{:g} {}v5", x, yAxis.start);
    labels += formatSvgText(x, yAxis.start + 20, std::to_string(value), R"(text-anchor="middle")");
  }
  for (const std::int64_t value : yAxis.computeTicks(32)) {
    const double y = yAxis.toPixel(value);
    lines += std::format("M{} {:g}H{}", xAxis.start - 5, y, xAxis.end);
    labels += formatSvgText(xAxis.start - 9, y + 4, std::to_string(value), R"(text-anchor="end")");
  }
  return std::format("<path d=\"{}\" stroke=\"{}\"/>\n", lines, formatSvgColour(kLineColour)) +
         labels;
}

std::string drawSeries(const std::vector<LinePlot::Point>& points, const Axis& xAxis,
                       const Axis& yAxis, const std::string& colour) {
  constexpr std::size_t kMaxMarkerCount = 40;
  const auto getColumn = [&](LinePlot::Point p) { return static_cast<int>(xAxis.toPixel(p.x)); };
  std::string line;
  std::string markers;
  const auto addPoint = [&](LinePlot::Point point) {
    const double x = xAxis.toPixel(point.x);
    const double y = yAxis.toPixel(point.y);
    line += std::format("{:.1f},{:.1f} ", x, y);
    if (points.size() > kMaxMarkerCount) return;
    markers += std::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", x, y, colour);
  };
  for (auto first = points.begin(); first != points.end();) {
    const auto end = std::find_if(first, points.end(),
                                  [&](auto p) { return getColumn(p) != getColumn(*first); });
    const auto [low, high] = std::ranges::minmax_element(first, end, {}, &LinePlot::Point::y);
    addPoint(*std::min(low, high));
    if (low != high) addPoint(*std::max(low, high));
    first = end;
  }
  return std::format(
      R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round"/>{})"
      "\n",
      line, colour, markers);
}

/// Moves each label as little as possible from its entry in `yPositions`, so that no two labels
/// overlap and no position exceeds `maxY`.
std::vector<double> spreadLabels(std::vector<double> yPositions, double maxY) {
  constexpr double kLineHeight = 15;
  std::vector<std::size_t> order(yPositions.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(yPositions[i], i); });
  double nextFreeY = 0;
  for (const std::size_t i : order) {
    yPositions[i] = std::max(yPositions[i], nextFreeY);
    nextFreeY = yPositions[i] + kLineHeight;
  }
  std::ranges::reverse(order);
  nextFreeY = maxY;
  for (const std::size_t i : order) {
    yPositions[i] = std::min(yPositions[i], nextFreeY);
    nextFreeY = yPositions[i] - kLineHeight;
  }
  return yPositions;
}

std::string getSeriesColour(std::size_t seriesIndex) {
  return formatSvgColour(kSeriesColours[seriesIndex % kSeriesColours.size()]);
}

/// Draws each label to the right of the plot, with a dotted line to the last point of its series.
std::string drawLabels(const std::vector<LinePlot::Series>& series, const Axis& xAxis,
                       const Axis& yAxis) {
  const auto getLastPoint = [&](const LinePlot::Series& item) {
    return item.points.empty() ? LinePlot::Point{xAxis.max, 0} : item.points.back();
  };
  std::vector<double> yPositions(series.size());
  std::ranges::transform(series, yPositions.begin(),
                         [&](const auto& item) { return yAxis.toPixel(getLastPoint(item).y); });
  yPositions = spreadLabels(yPositions, yAxis.start);
  std::string svg;
  for (std::size_t i = 0; i < series.size(); ++i) {
    const LinePlot::Point end = getLastPoint(series[i]);
    svg += std::format(
        R"(<path d="M{:.1f} {:.1f}H{}L{} {:.1f}" fill="none" stroke="{}" stroke-dasharray="1 3"/>)",
        xAxis.toPixel(end.x), yAxis.toPixel(end.y), xAxis.end, xAxis.end + 16, yPositions[i],
        getSeriesColour(i));
    svg += formatSvgText(xAxis.end + 20, yPositions[i] + 4, series[i].label,
                         std::format("fill=\"{}\"", getSeriesColour(i)));
  }
  return svg;
}

}  // namespace

std::string LinePlot::toSvg(Region area) const {
  const bool hasLabels =
      std::ranges::any_of(series, [](auto& item) { return !item.label.empty(); });
  Axis xAxis{std::numeric_limits<std::int64_t>::max(), 0, area.left + 64,
             area.right - (hasLabels ? 110 : 24)};
  Axis yAxis{0, 1, area.bottom - 44, area.top + 28};
  for (const Series& item : series) {
    for (const Point point : item.points) {
      xAxis.min = std::min(xAxis.min, point.x);
      xAxis.max = std::max(xAxis.max, point.x);
      yAxis.max = std::max(yAxis.max, point.y);
    }
  }
  xAxis.min = std::min(xAxis.min, xAxis.max);

  std::string svg = drawAxes(xAxis, yAxis) + formatSvgText(area.left, area.top + 13, yLabel) +
                    formatSvgText((xAxis.start + xAxis.end) / 2.0, area.bottom - 4, xLabel,
                                  R"(text-anchor="middle")");
  for (std::size_t i = 0; i < series.size(); ++i) {
    svg += drawSeries(series[i].points, xAxis, yAxis, getSeriesColour(i));
  }
  if (hasLabels) svg += drawLabels(series, xAxis, yAxis);
  return svg;
}

}  // namespace lifesearch
