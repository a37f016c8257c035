#include "search/evaluators/bitsliced/layout.h"

#include <algorithm>
#include <bit>

namespace lifesearch {
namespace {

Region computeBoxRegion(const Problem& problem) {
  const Cell corner = problem.box.getCentredOrigin(problem.grid);
  return {corner.getX(), corner.getY(), corner.getX() + problem.box.width,
          corner.getY() + problem.box.height};
}

/// An accumulator overflow forces a re-evaluation of the seed, but more bits make records longer.
/// Under Conway's rule, the maximum birth count grows about as the square of the area. Under other
/// rules, games can be very long on all but the smallest grids. Four accumulators sum to < 2^30.
int chooseAccumulatorBitCount(const Problem& problem) {
  constexpr int kMaxBitCount = 29;
  const auto area = static_cast<std::uint64_t>(std::max(problem.grid.getArea(), 8));
  if (!problem.rule.isConway() && area >= 36) return kMaxBitCount;
  return std::min(getCounterBitCount(area * area / 2), kMaxBitCount);
}

}  // namespace

int getCounterBitCount(std::uint64_t maxValue) {
  return std::max(std::bit_width(maxValue) + 1, 3) | 1;
}

Layout::Layout(const SeedSpace& space)
    : space_(space),
      grid_(getProblem().grid),
      box_(computeBoxRegion(getProblem())),
      accumulatorBitCount_(chooseAccumulatorBitCount(getProblem())) {
  packShells();
  for (const int slot : getShellSlots(0)) {
    const Cell cell = getCell(slot);
    const int bitIndex =
        getEncoding().getBitIndex({cell.getX() - box_.left, cell.getY() - box_.top});
    if (bitIndex != SeedEncoding::kNoBitIndex) seedBitMap_.push_back({bitIndex, slot});
  }
  for (const Cell cell : getEncoding().getBaseCells()) {
    baseSlots_.push_back(getSlot(cell.getX(), cell.getY()));
  }
}

void Layout::packShells() {
  for (int bit = 0; bit < accumulatorBitCount_; ++bit) {
    packedSlots_.push_back(getAccumulatorSlot() + bit);
  }
  for (Region inner; inner.size() != grid_; inner = regions_.back()) {
    const int radius = ++maxRadius_;
    const Region outer{std::max(box_.left - radius, 0), std::max(box_.top - radius, 0),
                       std::min(box_.right + radius, grid_.width),
                       std::min(box_.bottom + radius, grid_.height)};
    regions_.push_back(outer);
    for (int y = outer.top; y < outer.bottom; ++y) {
      for (int x = outer.left; x < outer.right; ++x) {
        if (x == inner.left && y >= inner.top && y < inner.bottom) x = inner.right;
        if (x < outer.right) packedSlots_.push_back(getSlot(x, y));
      }
    }
    shellEnds_.push_back(static_cast<int>(packedSlots_.size()));
  }
  packedSlots_.resize(getByteCountWithin(getMaxRadius()) * std::size_t{8}, getSlotCount() - 1);
}

std::span<const int> Layout::getShellSlots(int radius) const {
  const int begin = radius == 0 ? accumulatorBitCount_ : shellEnds_[radius - 1];
  return std::span(packedSlots_).subspan(begin, shellEnds_[radius] - begin);
}

}  // namespace lifesearch
