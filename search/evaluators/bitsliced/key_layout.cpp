#include "search/evaluators/bitsliced/key_layout.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace lifesearch {
namespace {

/// The smallest exactly centred region that contains all cells within `radius` of the box.
Region computeKeyRegion(const Problem& problem, int radius) {
  const Size grid = problem.grid;
  const Cell corner = problem.box.getCentredOrigin(grid);
  int left = std::max(corner.getX() - radius, 0);
  int top = std::max(corner.getY() - radius, 0);
  // A square region has twice as many symmetries, which is worth a few more cells.
  if (grid.isSquare() && std::abs(left - top) <= 1) left = top = std::min(left, top);
  return {left, top, grid.width - left, grid.height - top};
}

}  // namespace

KeyLayout::KeyLayout(const Layout& layout, int minRadius)
    : accumulatorBitCount_(layout.getAccumulatorBitCount()) {
  const Problem& problem = layout.getProblem();
  const auto computeWordCount = [&](int radius) {
    const unsigned bitCount =
        accumulatorBitCount_ + computeKeyRegion(problem, radius).size().getArea();
    return static_cast<int>(std::bit_ceil(((bitCount + 63) / 64) + 1)) - 1;
  };
  wordCount_ = computeWordCount(minRadius);
  while (minRadius < layout.getMaxRadius() && computeWordCount(minRadius + 1) == wordCount_) {
    ++minRadius;
  }
  region_ = computeKeyRegion(problem, minRadius);

  const Size size = region_.size();
  std::vector<Cell> cells = getCellsOutermostFirst(size);
  std::ranges::reverse(cells);
  for (const Transform transform :
       getOutcomePreservingTransforms(size, problem.grid, problem.border)) {
    std::vector<int>& slots = imageSlots_.emplace_back();
    for (const Cell cell : cells) {
      const Cell image = transform(cell, size);
      slots.push_back(layout.getSlot(region_.left + image.getX(), region_.top + image.getY()));
    }
    if (!layout.isEnabled(Optimization::symmetricKeys)) break;
  }
}

}  // namespace lifesearch
