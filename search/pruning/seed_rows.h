#pragma once

#include <cstdint>
#include <vector>

#include "search/seeds/seed_space.h"

namespace lifesearch {

/// A box as rows across its shorter side, with a table from three rows to a row of generation 1. A
/// seed's `cells` are its rows packed into one word, with the first row in the low bits.
class SeedRows {
 public:
  /// A row of generation 1 is two cells wider, and must fit in a byte.
  static constexpr int kMaxWidth = PruningPlan::kMaxSplitRowWidth;

  /// What each live cell adds to the sort key, besides its seed bit. With a larger value, the key
  /// of half a box would not fit in 16 bits.
  static constexpr int kSortKeyPerCell = 1 << 10;

  /// A set of live cells, in three representations that are all additive.
  struct PartialSeed {
    std::uint64_t seedBits = 0;
    std::uint64_t cells = 0;
    /// Orders by cell count, then by the highest seed bits. A smaller key implies dominance order.
    int sortKey = 0;

    PartialSeed operator+(const PartialSeed& other) const {
      return {seedBits + other.seedBits, cells + other.cells, sortKey + other.sortKey};
    }
  };

  /// Requires one cell per seed bit.
  explicit SeedRows(const SeedSpace& space);

  [[nodiscard]] int getWidth() const { return size_.width; }
  [[nodiscard]] int getHeight() const { return size_.height; }
  [[nodiscard]] unsigned getRowValueCount() const { return 1U << getWidth(); }
  [[nodiscard]] unsigned extractRow(std::uint64_t cells, int y) const {
    return (cells >> (y * getWidth())) & (getRowValueCount() - 1);
  }

  [[nodiscard]] const PartialSeed& getPartialSeed(int y, unsigned row) const {
    return partialSeeds_[(y << getWidth()) + row];
  }
  /// Returns the cells of `seedBits` that lie in the rows [top, bottom).
  [[nodiscard]] PartialSeed extractPartialSeed(std::uint64_t seedBits, int top, int bottom) const;

  /// Returns row `y` of generation 1, for `y` from -1 to getHeight(). `rowPair` has row `y` in its
  /// low bits and one adjacent row in its high bits. `other` is the other adjacent row.
  [[nodiscard]] std::uint8_t getNextRow(int y, unsigned rowPair, unsigned other) const {
    return nextRows_[(rowPair << getWidth()) + other] & gridMasks_[y + 1];
  }

  /// Drops the older row of `rowPair` and appends `row`.
  [[nodiscard]] unsigned shiftInRow(unsigned rowPair, unsigned row) const {
    return ((rowPair & (getRowValueCount() - 1)) << getWidth()) + row;
  }

 private:
  Size size_;
  std::vector<PartialSeed> partialSeeds_;
  std::vector<std::uint8_t> nextRows_;
  std::vector<std::uint8_t> gridMasks_;
};

}  // namespace lifesearch
