#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "search/pruning/window.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// A bitmap of 4,096 seeds. In group g, bit i of word w is the seed 4096 * g + 64 * w + i.
using SeedGroup = std::array<std::uint64_t, 64>;

/// A window on one edge of the box, four cells deep, starting at a corner. Equivalent seeds differ
/// in its outer two rows, the variable cells. The remaining, fixed cells are all the others that
/// can affect the successor of the variable cells.
class EdgeWindowTable {
 public:
  /// `transform` maps the top edge, read from the left, to this edge. Requires one cell per bit.
  EdgeWindowTable(const SeedSpace& space, Transform transform, int width);

  /// Returns the seeds that are equivalent to `seedBits` at this edge, including itself.
  [[nodiscard]] std::vector<std::uint64_t> findEquivalentSeeds(std::uint64_t seedBits,
                                                               WindowKernel& kernel) const;

  /// Builds the table for clearDominatedSeeds(), unless another thread already has.
  void buildTable(WindowKernel& kernel) const;

  /// Clears the bits of `keepMask` for the seeds of `group` that are dominated at this edge.
  void clearDominatedSeeds(std::uint64_t group, SeedGroup& keepMask) const;

  /// The tables behind clearDominatedSeeds(), for a device. The private members document them.
  [[nodiscard]] std::uint32_t getTableIndex(std::uint64_t seedBits) const {
    return extractWindowCells(seedBits).index;
  }
  [[nodiscard]] const std::vector<std::array<std::uint64_t, 256>>& getSeedMasksByTableByte() const {
    return seedMasksByTableByte_;
  }
  [[nodiscard]] const std::vector<std::uint64_t>& getUndominatedBitmap() const {
    return isUndominated_;
  }

 private:
  /// A subset of the window's cells: as seed bits, as a bitboard, and as a table index, which is
  /// the seed bits compacted to those inside the window.
  struct WindowCells {
    std::uint64_t seedBits = 0;
    std::uint64_t board = 0;
    std::uint64_t index = 0;

    WindowCells operator|(const WindowCells& other) const {
      return {seedBits | other.seedBits, board | other.board, index | other.index};
    }
  };

  /// Returns the subsets of the cells in `board`, in increasing order of seed bits.
  [[nodiscard]] std::vector<WindowCells> enumerateSubsets(std::uint64_t board) const;
  [[nodiscard]] WindowCells extractWindowCells(std::uint64_t seedBits) const;
  void buildLookupTables();
  void fillTable(WindowKernel& kernel) const;

  Window window_;
  std::vector<std::uint64_t> variableBoards_;
  std::vector<WindowCells> cells_;  ///< Each cell of the window.

  /// Every subset of the variable cells, in dominance order.
  std::vector<WindowCells> variableSubsets_;
  /// The contribution of seed bits 6 to 11 to the table index.
  std::array<std::uint32_t, 64> wordIndexBits_{};
  /// Seed bits 0 to 5 select among up to 64 bits of the table. Maps each byte of those, and each
  /// value of that byte, to the mask of the seeds in a word whose table bits are set.
  std::vector<std::array<std::uint64_t, 256>> seedMasksByTableByte_;
  mutable std::once_flag buildOnce_;
  mutable std::vector<std::uint64_t> isUndominated_;  ///< One bit per table index.
};

}  // namespace lifesearch
