#include "search/pruning/split_row_pruner.h"

#include <algorithm>

#include "search/seeds/pruning_limits.h"

namespace lifesearch {
namespace {

std::vector<int> makeRowRange(int first, int last) {
  std::vector<int> rows = {first};
  while (rows.back() != last) rows.push_back(rows.back() + (first < last ? 1 : -1));
  return rows;
}

}  // namespace

SplitRowPruner::SplitRowPruner(const SeedSpace& space)
    : rows_(space),
      firstOverlapRow_(getOverlapStartRow(rows_.getHeight())),
      halves_{HalfBoxAutomaton(rows_, makeRowRange(0, firstOverlapRow_ + 1)),
              HalfBoxAutomaton(rows_, makeRowRange(rows_.getHeight() - 1, firstOverlapRow_))} {}

std::vector<std::uint64_t> SplitRowPruner::findEquivalentSeeds(std::uint64_t seedBits) const {
  const std::uint64_t cells = rows_.extractPartialSeed(seedBits, 0, rows_.getHeight()).cells;
  std::vector<std::uint8_t> nextRows;
  unsigned rowPair = 0;
  for (int y = 0; y < rows_.getHeight() + 2; ++y) {
    const unsigned row = y < rows_.getHeight() ? rows_.extractRow(cells, y) : 0;
    nextRows.push_back(rows_.getNextRow(y - 1, rowPair, row));
    rowPair = rows_.shiftInRow(rowPair, row);
  }
  std::vector<std::uint64_t> equivalentSeeds;
  collectEquivalentSeeds(nextRows, 0, 0, 0, equivalentSeeds);
  return equivalentSeeds;
}

/// Backtracks over the values of row `y` that produce `nextRows[y]`, which is row `y` - 1 of
/// generation 1. The two rows after the box are dead.
// NOLINTNEXTLINE(misc-no-recursion)
void SplitRowPruner::collectEquivalentSeeds(std::span<const std::uint8_t> nextRows, int y,
                                            unsigned rowPair, std::uint64_t seedBits,
                                            std::vector<std::uint64_t>& equivalentSeeds) const {
  if (y == std::ssize(nextRows)) {
    equivalentSeeds.push_back(seedBits);
    return;
  }
  const bool isInBox = y < rows_.getHeight();
  for (unsigned row = 0; row < (isInBox ? rows_.getRowValueCount() : 1); ++row) {
    if (rows_.getNextRow(y - 1, rowPair, row) != nextRows[y]) continue;
    collectEquivalentSeeds(nextRows, y + 1, rows_.shiftInRow(rowPair, row),
                           seedBits | (isInBox ? rows_.getPartialSeed(y, row).seedBits : 0),
                           equivalentSeeds);
  }
}

}  // namespace lifesearch
