#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/problem/problem.h"
#include "search/seeds/seed_batch.h"

// A live cell is *isolated* if at most one other is within two steps. No 3x3 block that contains it
// has three cells, so generation 1 is the same without it.

namespace lifesearch {

/// True if a seed with an isolated cell cannot be in the output of `problem` once the threshold is
/// getMinIsolationThreshold(), and sparse seeds are enumerated.
[[nodiscard]] bool canSkipIsolatedCells(const Problem& problem);

/// A seed has the lifespan of the seed without its isolated cell if that is at least 2.
[[nodiscard]] inline std::int64_t getMinIsolationThreshold(const Problem& problem) {
  return problem.objective == kLifespan ? 2 : 0;
}

[[nodiscard]] bool hasIsolatedCell(std::span<const Cell> cells);

/// Removes the seeds with an isolated cell from batches.
class IsolatedCellFilter {
 public:
  /// `encoding` must be of a plain box, and outlive this.
  explicit IsolatedCellFilter(const SeedEncoding& encoding);

  /// The result is valid until the next call.
  [[nodiscard]] const SeedBatch& filterSeeds(const SeedBatch& seeds);

 private:
  const SeedEncoding& encoding_;
  /// For each bit, the words of the other bits within two steps. Empty unless a bit is a cell.
  std::vector<std::uint64_t> neighbourMasks_;
  SeedBatch keptSeeds_;
};

}  // namespace lifesearch
