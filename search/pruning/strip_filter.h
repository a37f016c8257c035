#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "search/pruning/edge_strip.h"
#include "search/pruning/edge_window_table.h"

namespace lifesearch {

/// Finds most of the seeds that are dominated at one EdgeStrip. A table for all its cells would
/// have up to 2^40 entries, so this computes the part for one *block*: the seeds that differ only
/// in their low bits. Those are the outermost cells, of which few are in rows 1 to 4. Each thread
/// has its own instance.
class StripFilter {
 public:
  /// `strip` must outlive this. Requires `lowBitCount` >= 12.
  StripFilter(const EdgeStrip& strip, int lowBitCount, const Problem& problem);

  /// Clears the bits of `keepMask` for the seeds of `group` that are found to be dominated.
  void clearDominatedSeeds(std::uint64_t group, SeedGroup& keepMask);

 private:
  /// An assignment of the low seed bits in some rows of the strip.
  struct Assignment {
    EdgeStrip::RowValues rows{};
    std::uint32_t tableIndex = 0;  ///< Its contribution to an index of keepMasks_.
    std::uint64_t seedMask = 0;    ///< The values of seed bits 0 to 5 that agree with it.
  };

  static constexpr int kSlotBitCount = 11;

  [[nodiscard]] std::vector<Assignment> enumerateAssignments(std::uint64_t seedBits) const;
  [[nodiscard]] static std::size_t getSlot(std::uint64_t successorKey) {
    return successorKey * 0x9E3779B97F4A7C15 >> (64 - kSlotBitCount);
  }
  void computeKeepMasks(std::uint64_t firstSeed);
  void findLeastSortKeys(const EdgeStrip::RowValues& rows);
  void selectAlternatives(EdgeStrip::InnerRows own);
  void updateLeastSortKeys(EdgeStrip::InnerRows inner, const EdgeStrip::SuccessorKeys& keys);

  const EdgeStrip& strip_;
  std::unique_ptr<WindowKernel> kernel_;
  int lowBitCount_;
  std::uint64_t indexedBits_ = 0;  ///< The low seed bits from bit 6 that are in the strip.
  std::vector<Assignment> outerAssignments_;  ///< Of row 0.
  std::vector<Assignment> innerAssignments_;  ///< Of rows 1 to 4.
  /// For each value of rows 0 to 2. Their sums are in dominance order.
  std::array<std::array<std::uint32_t, EdgeStrip::kMaxRowValueCount>, EdgeStrip::kVariableRowCount>
      sortKeys_{};
  /// About how many values of rows 1 and 2 are tried in place of a seed's own.
  std::size_t maxAlternativeCount_;

  std::vector<EdgeStrip::InnerRows> alternatives_;
  EdgeStrip::SuccessorKeys ownKeys_{};
  EdgeStrip::SuccessorKeys alternativeKeys_{};
  /// A hash table from ownKeys_ to the least sort key. A collision only leaves a seed unpruned.
  std::vector<std::uint64_t> slotKeys_;
  std::vector<std::uint32_t> leastSortKeys_;

  std::uint64_t block_ = std::numeric_limits<std::uint64_t>::max();  ///< Of keepMasks_.
  std::array<std::uint32_t, 64> wordIndices_{};  ///< The table index of seed bits 6 to 11.
  std::vector<std::uint64_t> keepMasks_;         ///< For each value of indexedBits_.
};

}  // namespace lifesearch
