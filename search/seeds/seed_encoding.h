#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "search/problem/problem.h"

namespace lifesearch {

/// An encoded seed: seed bit i is bit i % 64 of word i / 64.
using SeedBits = std::span<const std::uint64_t>;

/// A seed as it is shown: rows of '*' and '.' that fill the box.
using Rows = std::vector<std::string>;

/// A permutation of seed bits: element i is the image of bit i.
using BitPermutation = std::vector<int>;

/// Returns the cells of `box` in decreasing order of distance from its centre.
[[nodiscard]] std::vector<Cell> getCellsOutermostFirst(Size box);

/// Maps bits to seeds. A seed bit controls a set of cells that are alive or dead together: one
/// cell, or up to eight under a symmetry. Bits are numbered from the boundary of the box inwards,
/// because seeds that differ only at the boundary often evolve into the same pattern.
///
/// A set bit flips its cells in a *base pattern*, which is empty except for a template or a
/// mutation. A *fixed* cell has no bit.
class SeedEncoding {
 public:
  /// Consecutive seed bits that the symmetries permute among themselves.
  struct Orbit {
    int firstBit = 0;
    int bitCount = 0;  ///< At most eight.
  };

  static constexpr int kNoBitIndex = -1;

  /// The box's top left cell is at `corner`. Every seed is invariant under `seedSymmetries`. Each
  /// of `symmetries` preserves the outcome, the set of seeds and `base`. Both start with the
  /// identity. `cellMask` is as from getCellMask(). `base` has '*' for each cell of the base
  /// pattern.
  SeedEncoding(Size box, Cell corner, std::span<const Transform> seedSymmetries,
               std::span<const Transform> symmetries, const Rows& cellMask = {},
               const Rows& base = {});

  /// The encoding of listed_seed.h. On the plane, getWordCount() is only the minimum.
  [[nodiscard]] static SeedEncoding makeListEncoding(Size grid) { return SeedEncoding(grid); }

  /// The encoding of cell_list.h, on the plane. It has no orbits, and no bit index for a cell.
  [[nodiscard]] static SeedEncoding makeCellListEncoding(Size box, int maxCellCount) {
    return {box, maxCellCount};
  }
  [[nodiscard]] bool isCellList() const { return isCellList_; }

  /// The position of a seed in its list, from 1, or 0 for any other seed space.
  [[nodiscard]] std::uint64_t getListIndex(SeedBits seedBits) const;

  [[nodiscard]] Size getBox() const { return box_; }
  /// True if some seed bit controls more than one cell.
  [[nodiscard]] bool hasMultiCellBits() const { return getBitCount() < std::ssize(cellsByBit_); }
  /// True if there is neither a fixed cell nor a base pattern.
  [[nodiscard]] bool isPlainBox() const { return isPlainBox_; }
  /// The live cells of the seed with no bit set, on the grid.
  [[nodiscard]] std::vector<Cell> getBaseCells() const {
    return getLiveCells(std::vector<std::uint64_t>(getWordCount()));
  }
  [[nodiscard]] int getBitCount() const { return static_cast<int>(cellOffsets_.size()) - 1; }
  [[nodiscard]] int getWordCount() const { return (getBitCount() + 63) / 64; }
  [[nodiscard]] int getByteCount() const { return (getBitCount() + 7) / 8; }
  /// Returns kNoBitIndex for a fixed cell.
  [[nodiscard]] int getBitIndex(Cell cell) const { return bitIndexByCell_[getCellIndex(cell)]; }
  [[nodiscard]] int getCellCountForBit(int bitIndex) const {
    return cellOffsets_[bitIndex + 1] - cellOffsets_[bitIndex];
  }
  [[nodiscard]] const std::vector<Orbit>& getOrbits() const { return orbits_; }

  /// Returns the distinct bit permutations that preserve both the outcome and the set of seeds. The
  /// identity is first, and getSymmetries()[m][i] is the image of bit i.
  [[nodiscard]] const std::vector<BitPermutation>& getSymmetries() const { return symmetries_; }

  /// The number of live cells in a seed.
  [[nodiscard]] int countLiveCells(SeedBits seedBits) const;

  /// Returns the symmetric image of `seedBits` that sorts first as rows of '*' and '.'.
  [[nodiscard]] Rows getCanonicalRows(SeedBits seedBits) const;

  /// Returns nullopt if `rows` do not have the size of the box, the symmetry or the fixed cells.
  [[nodiscard]] std::optional<std::vector<std::uint64_t>> encodeRows(const Rows& rows) const;

  /// The live cells of a seed, on the grid. On the plane, the box's corner is at 0, 0.
  [[nodiscard]] std::vector<Cell> getLiveCells(SeedBits seedBits) const;

  /// Like getLiveCells(), but overwrites `cells` to reuse its allocation.
  void decodeCells(SeedBits seedBits, std::vector<Cell>& cells) const;

 private:
  explicit SeedEncoding(Size listGrid);
  SeedEncoding(Size box, int maxCellCount);

  [[nodiscard]] int getCellIndex(Cell cell) const {
    return (cell.getY() * box_.width) + cell.getX();
  }
  void addOrbit(Cell cell, std::span<const Transform> seedSymmetries,
                std::span<const Transform> symmetries);

  Size box_;
  Cell corner_;
  bool isPlainBox_;
  bool isCellList_ = false;
  std::optional<Size> listGrid_;         ///< Set for a seed list, and then empty on the plane.
  std::vector<Cell> fixedLiveCells_;     ///< In grid coordinates.
  std::vector<std::uint64_t> baseBits_;  ///< The bits whose cells are alive in the base pattern.
  std::vector<int> bitIndexByCell_;
  std::vector<Cell> cellsByBit_;        ///< In grid coordinates.
  std::vector<int> cellOffsets_ = {0};  ///< Into cellsByBit_, one per bit, plus the end.
  std::vector<Orbit> orbits_;
  std::vector<BitPermutation> symmetries_;
};

/// The encoding for a seed space that treats all free cells of the problem's box alike, and so has
/// every symmetry of the box, its template or base pattern, and its universe.
[[nodiscard]] SeedEncoding makeBoxEncoding(const Problem& problem);

[[nodiscard]] inline bool testSeedBit(SeedBits seedBits, int bitIndex) {
  return (seedBits[bitIndex / 64] >> (bitIndex % 64) & 1) != 0;
}

inline void flipSeedBit(std::span<std::uint64_t> seedBits, int bitIndex) {
  seedBits[bitIndex / 64] ^= std::uint64_t{1} << (bitIndex % 64);
}

}  // namespace lifesearch
