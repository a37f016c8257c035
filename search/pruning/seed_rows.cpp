#include "search/pruning/seed_rows.h"

#include <algorithm>
#include <bit>

namespace lifesearch {
namespace {

std::vector<std::uint8_t> buildNextRowTable(const Rule& rule, int width) {
  std::vector<std::uint8_t> nextRows(std::size_t{1} << (3 * width));
  const unsigned rowMask = (1U << width) - 1;
  for (unsigned rows = 0; rows < nextRows.size(); ++rows) {
    const auto getThreeCells = [&](int y, int x) {
      return ((rows >> (y * width) & rowMask) << 2 >> x) & 7;
    };
    for (int x = 0; x < width + 2; ++x) {
      const bool isAlive = rule.getNextState(getThreeCells(0, x) | (getThreeCells(1, x) << 3) |
                                             (getThreeCells(2, x) << 6));
      nextRows[rows] |= static_cast<unsigned>(isAlive) << x;
    }
  }
  return nextRows;
}

}  // namespace

SeedRows::SeedRows(const SeedSpace& space) {
  const Problem& problem = space.getProblem();
  const Transform transform{.transposes = problem.box.width > problem.box.height};
  size_ = transform.transformSize(problem.box);
  nextRows_ = buildNextRowTable(problem.rule, getWidth());

  const int droppedBitCount =
      std::max(size_.getArea() - std::countr_zero(unsigned{kSortKeyPerCell}), 0);
  for (int y = 0; y < getHeight(); ++y) {
    partialSeeds_.emplace_back();
    for (int x = 0; x < getWidth(); ++x) {
      const std::uint64_t seedBit = std::uint64_t{1}
                                    << space.getEncoding().getBitIndex(transform({x, y}, size_));
      const PartialSeed cell{seedBit, std::uint64_t{1} << ((y * getWidth()) + x),
                             kSortKeyPerCell + static_cast<int>(seedBit >> droppedBitCount)};
      for (unsigned row = 0; row < 1U << x; ++row) {
        partialSeeds_.push_back(getPartialSeed(y, row) + cell);
      }
    }
  }
  for (int y = -1; y <= getHeight(); ++y) {
    std::uint8_t& gridMask = gridMasks_.emplace_back();
    for (int x = -1; x <= getWidth(); ++x) {
      gridMask |= static_cast<unsigned>(space.isOnGrid(transform({x, y}, size_))) << (x + 1);
    }
  }
}

SeedRows::PartialSeed SeedRows::extractPartialSeed(std::uint64_t seedBits, int top,
                                                   int bottom) const {
  PartialSeed live;
  for (int y = top; y < bottom; ++y) {
    for (int x = 0; x < getWidth(); ++x) {
      if ((seedBits & getPartialSeed(y, 1U << x).seedBits) != 0) {
        live = live + getPartialSeed(y, 1U << x);
      }
    }
  }
  return live;
}

}  // namespace lifesearch
