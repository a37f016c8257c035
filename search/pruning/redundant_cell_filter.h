#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/seeds/seed_space.h"

namespace lifesearch {

/// A live cell of a seed is *redundant* if generation 1 is the same without it. The seed without it
/// has fewer cells and, for objective values >= 2, the same value. So once the threshold is >= 2, a
/// seed with a redundant cell cannot win. That is independent of other chunks, so unlike
/// equivalence pruning this is not part of the plan.
///
/// It is used on tori where equivalence pruning does not apply, such as those that the box fills.
class RedundantCellFilter {
 public:
  /// A sentinel greater than every seed bit index. Each bit is one cell.
  static constexpr int kOutsideBoxIndex = 64;
  /// The maximum number of cells in or adjacent to a box, reached by a box of one row.
  static constexpr int kMaxBlockCount = 3 * (kOutsideBoxIndex + 2);

  /// A cell's 3x3 block, with the cell itself last.
  using Block = std::array<std::uint8_t, 9>;

  /// True if the search may skip every seed with a redundant cell once the threshold is >= 2.
  [[nodiscard]] static bool isApplicable(const SeedSpace& space);

  explicit RedundantCellFilter(const SeedSpace& space);

  /// Bit i of word w is set if the seed 64 * (firstWord + w) + i has no redundant cell.
  using Words = std::array<std::uint64_t, 8>;
  [[nodiscard]] Words computeKeepMasks(std::uint64_t firstWord) const;

 private:
  /// For each cell in or adjacent to the box, its block's bit indices. Box cells are first, by bit.
  std::vector<Block> blockBitIndices_;
  /// For each seed bit, the indices in blockBitIndices_ of the cells of its block.
  std::vector<Block> blockCellIndices_;
};

}  // namespace lifesearch
