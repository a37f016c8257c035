#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cell.h"
#include "engine/region.h"

namespace lifesearch {

/// A square of cells. Bit x of rows[y] is the cell x to the right of the corner and y below it.
struct Tile {
  static constexpr int kSide = 16;

  Cell corner{0, 0};
  std::array<std::uint16_t, kSide> rows{};

  [[nodiscard]] Region getRegion() const {
    return {corner.getX(), corner.getY(), corner.getX() + kSide, corner.getY() + kSide};
  }

  /// Four rows per word.
  using Words = std::array<std::uint64_t, 4>;
  [[nodiscard]] Words getWords() const { return std::bit_cast<Words>(rows); }

  /// Avoids std::popcount, which compiles to four library calls for baseline x86.
  [[nodiscard]] int computePopulation() const {
    std::uint64_t byteCounts = 0;
    for (std::uint64_t word : getWords()) {
      word -= word >> 1 & 0x5555555555555555;
      word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
      byteCounts += (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const std::uint64_t pairCounts = (byteCounts + (byteCounts >> 8)) & 0x00FF00FF00FF00FF;
    return static_cast<int>(pairCounts * 0x0001000100010001 >> 48);
  }

  template <class Visit>
  void forEachCell(Visit visit) const {
    const Words rowWords = getWords();
    for (int word = 0; word < 4; ++word) {
      for (std::uint64_t remainingBits = rowWords[word]; remainingBits != 0;
           remainingBits &= remainingBits - 1) {
        const int bit = (64 * word) + std::countr_zero(remainingBits);
        visit(Cell(corner.getX() + (bit % kSide), corner.getY() + (bit / kSide)));
      }
    }
  }

  bool operator==(const Tile&) const = default;
};

static_assert(std::endian::native == std::endian::little, "four rows are read as one word");

/// One generation of a TileBoard: its tiles that have a live cell, in a fixed order.
using Snapshot = std::vector<Tile>;

/// Returns the smallest region that contains the whole squares of `tiles`.
[[nodiscard]] inline Region computeBoundingBox(std::span<const Tile> tiles) {
  Region region;
  for (const Tile& tile : tiles) region = region.getUnion(tile.getRegion());
  return region;
}

[[nodiscard]] inline std::vector<Cell> getLiveCells(std::span<const Tile> tiles) {
  std::vector<Cell> cells;
  for (const Tile& tile : tiles) tile.forEachCell([&](Cell cell) { cells.push_back(cell); });
  return cells;
}

}  // namespace lifesearch
