#include "search/pruning/strip_filter.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace lifesearch {
namespace {

/// Returns the bits of `value` that `mask` selects, packed into the low bits.
std::uint32_t compactBits(std::uint64_t value, std::uint64_t mask) {
  std::uint32_t packed = 0;
  for (int i = 0; mask != 0; ++i, mask &= mask - 1) {
    packed |= static_cast<std::uint32_t>((value & mask & -mask) != 0) << i;
  }
  return packed;
}

/// With n alternatives, the simulated seeds exceed their minimum by a share proportional to 1 / n,
/// and the filter's cost is proportional to n. The constant is measured on Zen with AVX2.
std::size_t chooseAlternativeCount(double seedsPerKey, Size grid) {
  constexpr double kCostRatio = 125;
  return static_cast<std::size_t>(
      std::clamp(grid.getArea() * std::sqrt(seedsPerKey) / kCostRatio, 3.0, 64.0));
}

}  // namespace

StripFilter::StripFilter(const EdgeStrip& strip, int lowBitCount, const Problem& problem)
    : strip_(strip),
      kernel_(makeWindowKernel(problem.rule)),
      lowBitCount_(lowBitCount),
      slotKeys_(1 << kSlotBitCount),
      leastSortKeys_(1 << kSlotBitCount) {
  const unsigned rowValueCount = strip.getRowValueCount();
  const auto getBitsOfRows = [&](int first, int end) {
    std::uint64_t seedBits = 0;
    for (int y = first; y < end; ++y) seedBits |= strip.getSeedBits(y, rowValueCount - 1);
    return seedBits;
  };
  const std::uint64_t lowBits = (std::uint64_t{1} << lowBitCount) - 1;
  indexedBits_ = getBitsOfRows(0, EdgeStrip::kDepth) & lowBits & ~std::uint64_t{63};
  keepMasks_.resize(std::size_t{1} << std::popcount(indexedBits_));
  for (std::uint64_t word = 0; word < 64; ++word) {
    wordIndices_[word] = compactBits(64 * word, indexedBits_);
  }
  outerAssignments_ = enumerateAssignments(getBitsOfRows(0, 1) & lowBits);
  innerAssignments_ = enumerateAssignments(getBitsOfRows(1, EdgeStrip::kDepth) & lowBits);

  const std::uint64_t variableBits = getBitsOfRows(0, EdgeStrip::kVariableRowCount);
  for (int y = 0; y < EdgeStrip::kVariableRowCount; ++y) {
    for (unsigned row = 0; row < rowValueCount; ++row) {
      sortKeys_[y][row] = (std::popcount(row) << std::popcount(variableBits)) +
                          compactBits(strip.getSeedBits(y, row), variableBits);
    }
  }
  const std::size_t keyCount = innerAssignments_.size() * rowValueCount;
  maxAlternativeCount_ = chooseAlternativeCount(
      std::ldexp(1.0, lowBitCount) / static_cast<double>(keyCount), problem.grid);
}

std::vector<StripFilter::Assignment> StripFilter::enumerateAssignments(
    std::uint64_t seedBits) const {
  std::vector<Assignment> assignments;
  std::uint64_t liveBits = 0;
  do {
    std::uint64_t seedMask = 0;
    for (std::uint64_t i = 0; i < 64; ++i) {
      if ((i & seedBits) == liveBits % 64) seedMask |= std::uint64_t{1} << i;
    }
    assignments.push_back(
        {strip_.extractRows(liveBits), compactBits(liveBits, indexedBits_), seedMask});
    liveBits = (liveBits - seedBits) & seedBits;
  } while (liveBits != 0);
  return assignments;
}

void StripFilter::clearDominatedSeeds(std::uint64_t group, SeedGroup& keepMask) {
  const std::uint64_t block = 4096 * group >> lowBitCount_;
  if (std::exchange(block_, block) != block) computeKeepMasks(block << lowBitCount_);
  const std::uint64_t* const masks = &keepMasks_[compactBits(4096 * group, indexedBits_)];
  for (std::size_t word = 0; word < 64; ++word) keepMask[word] &= masks[wordIndices_[word]];
}

void StripFilter::computeKeepMasks(std::uint64_t firstSeed) {
  std::ranges::fill(keepMasks_, 0);
  const EdgeStrip::RowValues fixedRows = strip_.extractRows(firstSeed);
  for (const Assignment& inner : innerAssignments_) {
    EdgeStrip::RowValues rows{};
    std::ranges::transform(fixedRows, inner.rows, rows.begin(), std::bit_or());
    findLeastSortKeys(rows);
    const std::uint32_t innerSortKey = sortKeys_[1][rows[1]] + sortKeys_[2][rows[2]];
    for (const Assignment& outer : outerAssignments_) {
      // Whether a seed is dominated is unpredictable, so this loop is branchless.
      const unsigned row = rows[0] | outer.rows[0];
      const std::uint64_t key = ownKeys_[row];
      const std::size_t slot = getSlot(key);
      const std::uint32_t sortKey = innerSortKey + sortKeys_[0][row];
      const std::uint64_t isDominated = static_cast<std::uint64_t>(slotKeys_[slot] == key) &
                                        static_cast<std::uint64_t>(leastSortKeys_[slot] < sortKey);
      keepMasks_[inner.tableIndex | outer.tableIndex] |=
          inner.seedMask & outer.seedMask & (isDominated - 1);
    }
  }
}

/// Fills ownKeys_, and the hash table for `rows` with each of outerAssignments_.
void StripFilter::findLeastSortKeys(const EdgeStrip::RowValues& rows) {
  const EdgeStrip::InnerRows own(rows[1], rows[2]);
  // Inner rows with two more cells are rarely part of a dominating seed.
  const StripBoard board = strip_.findInnerRows(rows, own.countCells() + 1, alternatives_);
  selectAlternatives(own);
  strip_.computeSuccessorKeys(board, own, *kernel_, ownKeys_);
  for (const Assignment& outer : outerAssignments_) {
    const std::uint64_t key = ownKeys_[rows[0] | outer.rows[0]];
    slotKeys_[getSlot(key)] = key;
    leastSortKeys_[getSlot(key)] = std::numeric_limits<std::uint32_t>::max();
  }
  updateLeastSortKeys(own, ownKeys_);
  for (const EdgeStrip::InnerRows inner : alternatives_) {
    strip_.computeSuccessorKeys(board, inner, *kernel_, alternativeKeys_);
    updateLeastSortKeys(inner, alternativeKeys_);
  }
}

/// Keeps the most promising of alternatives_: those with few cells, and few changes from `own`.
void StripFilter::selectAlternatives(EdgeStrip::InnerRows own) {
  std::erase(alternatives_, own);
  if (alternatives_.size() <= maxAlternativeCount_) return;
  const auto getPenalty = [own](EdgeStrip::InnerRows inner) {
    const EdgeStrip::InnerRows changes(inner.row1 ^ own.row1, inner.row2 ^ own.row2);
    return (2 * inner.countCells()) + changes.countCells();
  };
  // A histogram gives the cut-off several times faster than std::nth_element.
  std::array<std::uint32_t, (6 * PruningPlan::kMaxStripWidth) + 1> counts{};
  for (const EdgeStrip::InnerRows inner : alternatives_) ++counts[getPenalty(inner)];
  int maxPenalty = 0;
  for (std::size_t total = counts[0]; total < maxAlternativeCount_;) {
    total += counts[++maxPenalty];
  }
  std::erase_if(alternatives_,
                [&](EdgeStrip::InnerRows inner) { return getPenalty(inner) > maxPenalty; });
}

void StripFilter::updateLeastSortKeys(EdgeStrip::InnerRows inner,
                                      const EdgeStrip::SuccessorKeys& keys) {
  const std::uint32_t innerSortKey = sortKeys_[1][inner.row1] + sortKeys_[2][inner.row2];
  for (std::size_t row = 0, count = strip_.getRowValueCount(); row < count; ++row) {
    const std::size_t slot = getSlot(keys[row]);
    // A mismatch gives the largest value, without a branch.
    const std::uint32_t sortKey = (innerSortKey + sortKeys_[0][row]) |
                                  -static_cast<std::uint32_t>(slotKeys_[slot] != keys[row]);
    leastSortKeys_[slot] = std::min(leastSortKeys_[slot], sortKey);
  }
}

}  // namespace lifesearch
