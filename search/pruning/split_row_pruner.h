#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/pruning/half_box_automaton.h"

namespace lifesearch {

/// Finds the seeds with the same generation 1, wherever in the box they differ, by meeting in the
/// middle. The box is split into two halves that share two *overlap rows*. Each half determines its
/// own rows of generation 1, so an equivalent seed is any pair of a top and a bottom preimage that
/// agree on the overlap rows.
class SplitRowPruner {
 public:
  /// Requires one cell per seed bit.
  explicit SplitRowPruner(const SeedSpace& space);

  /// Returns every seed with the same generation 1 as `seedBits`, including itself.
  [[nodiscard]] std::vector<std::uint64_t> findEquivalentSeeds(std::uint64_t seedBits) const;

  /// Returns the top and bottom automata. Both must be built before a DominanceFilter is queried.
  [[nodiscard]] const std::array<HalfBoxAutomaton, 2>& getHalves() const { return halves_; }
  [[nodiscard]] const SeedRows& getRows() const { return rows_; }
  [[nodiscard]] int getFirstOverlapRow() const { return firstOverlapRow_; }

 private:
  void collectEquivalentSeeds(std::span<const std::uint8_t> nextRows, int y, unsigned rowPair,
                              std::uint64_t seedBits,
                              std::vector<std::uint64_t>& equivalentSeeds) const;

  SeedRows rows_;
  int firstOverlapRow_;
  std::array<HalfBoxAutomaton, 2> halves_;
};

}  // namespace lifesearch
