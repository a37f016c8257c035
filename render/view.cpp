#include "render/view.h"

#include <algorithm>
#include <format>
#include <vector>

#include "support/text.h"

namespace lifesearch {
namespace {

int divideRoundingUp(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

}  // namespace

View View::makeCentred(Region target, Size maxSize, std::optional<Size> grid) {
  if (target.isEmpty() && grid) {
    target = {grid->width / 2, grid->height / 2, grid->width / 2, grid->height / 2};
  }
  const int scale = std::max({1, divideRoundingUp(target.size().width, maxSize.width),
                              divideRoundingUp(target.size().height, maxSize.height)});
  int width = maxSize.width * scale;
  int height = maxSize.height * scale;
  if (grid) {
    width = std::min(width, grid->width);
    height = std::min(height, grid->height);
  }
  int left = (target.left + target.right - width) / 2;
  int top = (target.top + target.bottom - height) / 2;
  if (grid) {
    left = std::clamp(left, 0, grid->width - width);
    top = std::clamp(top, 0, grid->height - height);
  }
  return {{left, top, left + width, top + height}, scale};
}

View View::makeFitted(Region target, int margin, int maxDotCount, std::optional<Size> grid) {
  const int scale = makeCentred(target, {maxDotCount, maxDotCount}, grid).scale;
  const auto computeDotCount = [&](int cellCount) {
    return std::min(divideRoundingUp(cellCount + (2 * margin), scale), maxDotCount);
  };
  return makeCentred(
      target, {computeDotCount(target.size().width), computeDotCount(target.size().height)}, grid);
}

View View::makeSquare(Region target, int side, int maxDotCount) {
  const int dotCount = divideRoundingUp(side, divideRoundingUp(side, maxDotCount));
  return makeCentred(makeCentred(target, {side, side}, std::nullopt).region, {dotCount, dotCount},
                     std::nullopt);
}

Size View::getSizeInDots() const {
  return {divideRoundingUp(region.size().width, scale),
          divideRoundingUp(region.size().height, scale)};
}

std::string View::describeLimits(std::optional<Size> grid) const {
  std::vector<std::string> parts;
  if (grid && region.size().width < grid->width) {
    parts.push_back(std::format("columns {}-{}", region.left, region.right - 1));
  }
  if (grid && region.size().height < grid->height) {
    parts.push_back(std::format("rows {}-{}", region.top, region.bottom - 1));
  }
  if (scale > 1) parts.push_back(std::format("{0}x{0} cells a dot", scale));
  return joinText(parts, ", ");
}

std::string describeUniverse(const Universe& universe) {
  if (!universe.grid) return "plane, " + universe.rule.toString();
  return std::format("{} {}, {}", universe.grid->toString(),
                     universe.border == Border::torus ? "torus" : "grid", universe.rule.toString());
}

}  // namespace lifesearch
