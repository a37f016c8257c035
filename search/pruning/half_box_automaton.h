#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "search/pruning/seed_rows.h"

namespace lifesearch {

/// An automaton that reads the rows from one end of the box through the overlap rows. A state
/// represents all assignments of the rows read so far that give the same prefix of generation 1.
class HalfBoxAutomaton {
 public:
  /// The assignment of the half with the minimum sort key, for one value of the overlap rows.
  struct Preimage {
    std::uint16_t overlap = 0;  ///< The upper row is in the high bits.
    std::int16_t sortKey = 0;   ///< Includes the overlap rows only in the top half.
  };

  /// The preimages that give the same generation 1 as one assignment of the half, in all the rows
  /// that the half determines.
  struct PreimageList {
    std::span<const Preimage> preimages;  ///< In increasing order of sort key.
    int sortKey = 0;                      ///< Of the queried assignment.
  };

  /// `rowOrder` lists row indices from the end of the box to the overlap. `rows` must outlive this.
  HalfBoxAutomaton(const SeedRows& rows, std::vector<int> rowOrder)
      : rows_(rows), rowOrder_(std::move(rowOrder)) {}

  /// Builds the automaton, unless another thread already has. Throws Stopped on a stop request.
  void buildAutomaton(const std::stop_token& stop) const;

  /// Overwrites `preimages` with the list for `shared` plus each of `partialSeeds`.
  void findPreimages(const SeedRows::PartialSeed& shared,
                     std::span<const SeedRows::PartialSeed> partialSeeds,
                     std::vector<PreimageList>& preimages) const;

 private:
  struct Automaton {
    /// In a non-final state, a preimage's `overlap` is the last two rows read.
    std::vector<Preimage> preimages = {Preimage{}};
    std::vector<std::uint32_t> preimageOffsets = {0, 1};  ///< One per state, plus the end.
    /// The transition on a row of generation 1 goes to the state's first child plus an offset.
    std::vector<std::uint32_t> firstChildren;
    std::vector<std::uint8_t> childOffsets;

    [[nodiscard]] std::size_t getStateCount() const { return preimageOffsets.size() - 1; }
    [[nodiscard]] std::span<Preimage> getPreimages(std::size_t state) {
      return {&preimages[preimageOffsets[state]],
              preimageOffsets[state + 1] - preimageOffsets[state]};
    }
  };
  class Builder;

  /// Returns the row of generation 1 that `row` determines: the one before it in reading order.
  [[nodiscard]] std::size_t computeOutputRow(unsigned rowPair, unsigned row,
                                             std::size_t depth) const {
    return rows_.getNextRow(rowOrder_[depth] + rowOrder_[0] - rowOrder_[1], rowPair, row);
  }
  [[nodiscard]] std::size_t getOutputCount() const { return 4 * rows_.getRowValueCount(); }

  const SeedRows& rows_;
  std::vector<int> rowOrder_;
  mutable std::mutex buildMutex_;
  mutable Automaton automaton_;
};

}  // namespace lifesearch
