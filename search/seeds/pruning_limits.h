#pragma once

#include <cstdint>
#include <optional>

#include "search/seeds/seed_source.h"

// When equivalence pruning is sound. These are facts about Life, which no plan may contradict.

namespace lifesearch {

struct PruningBounds {
  /// By how much an objective value >= `minThreshold` can exceed that of an equivalent seed.
  std::int64_t maxValueDelta = 0;
  std::int64_t minThreshold = 0;
};

/// Returns nullopt if the seed space, the universe or the output rules equivalence pruning out.
[[nodiscard]] std::optional<PruningBounds> getPruningBounds(const SeedSource& source);

/// The number of cells in the larger half of `box` with split rows, or 0 if it is too wide or too
/// short for them.
[[nodiscard]] int getHalfCellCount(Size box);

/// True if the top and bottom edges of `box` can have an EdgeStrip.
[[nodiscard]] bool supportsStrips(Size box);

/// The first of the two rows that both halves of a box of `height` rows contain.
[[nodiscard]] constexpr int getOverlapStartRow(int height) { return (height - 1) / 2; }

}  // namespace lifesearch
