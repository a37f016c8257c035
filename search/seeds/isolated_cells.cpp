#include "search/seeds/isolated_cells.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <ranges>

#include "search/problem/base_pattern.h"

namespace lifesearch {
namespace {

/// The size of the masks grows as the square of the word count.
constexpr int kMaxMaskWordCount = 16;

bool areWithinTwoSteps(Cell left, Cell right) {
  return std::max(std::abs(left.getX() - right.getX()), std::abs(left.getY() - right.getY())) <= 2;
}

/// The lowest bits are the outermost cells, which are the most likely to be isolated.
template <std::size_t kWordCount>
bool hasIsolatedBit(std::span<const std::uint64_t, kWordCount> seedBits,
                    const std::uint64_t* neighbourMasks) {
  for (std::size_t word = 0; word < seedBits.size(); ++word) {
    for (std::uint64_t remaining = seedBits[word]; remaining != 0; remaining &= remaining - 1) {
      const std::uint64_t* const masks =
          neighbourMasks + (((64 * word) + std::countr_zero(remaining)) * seedBits.size());
      int neighbourCount = 0;  // Counts at most two in each word.
      for (std::size_t i = 0; i < seedBits.size(); ++i) {
        const std::uint64_t neighbours = seedBits[i] & masks[i];
        neighbourCount +=
            (neighbours != 0 ? 1 : 0) + ((neighbours & (neighbours - 1)) != 0 ? 1 : 0);
      }
      if (neighbourCount < 2) return true;
    }
  }
  return false;
}

}  // namespace

bool canSkipIsolatedCells(const Problem& problem) {
  // On the plane, the seed without the cell may be one tick too long for a limit that this one
  // meets.
  const bool dependsOnlyOnCycle =
      !problem.isOnPlane() && (problem.objective == kPeriod || problem.objective == kFewestCells);
  return (problem.maxCells || problem.objective == kFewestCells) &&
         (problem.objective == kLifespan || dependsOnlyOnCycle) &&
         (problem.top == 1 || problem.distinct) && !problem.census && !problem.objects &&
         !problem.reaches && problem.fate != Fate::unsettled && !problem.sample &&
         !problem.seedList && getCellMask(problem).empty() && !problem.mutation &&
         problem.border != Border::torus &&
         std::ranges::none_of(std::views::iota(0U, 512U), [&](unsigned block) {
           return std::popcount(block) < 3 && problem.rule.getNextState(block);
         });
}

bool hasIsolatedCell(std::span<const Cell> cells) {
  return std::ranges::any_of(cells, [&](Cell cell) {
    return std::ranges::count_if(cells,
                                 [&](Cell other) { return areWithinTwoSteps(cell, other); }) < 3;
  });
}

IsolatedCellFilter::IsolatedCellFilter(const SeedEncoding& encoding)
    : encoding_(encoding), keptSeeds_(encoding.getWordCount()) {
  const std::size_t wordCount = encoding.getWordCount();
  if (encoding.isCellList() || encoding.hasMultiCellBits() || wordCount > kMaxMaskWordCount) return;
  neighbourMasks_.resize(encoding.getBitCount() * wordCount);
  const std::vector<Cell> cells = getCellsOutermostFirst(encoding.getBox());
  for (const Cell cell : cells) {
    const std::span masks(&neighbourMasks_[encoding.getBitIndex(cell) * wordCount], wordCount);
    for (const Cell other : cells) {
      if (other != cell && areWithinTwoSteps(cell, other)) {
        flipSeedBit(masks, encoding.getBitIndex(other));
      }
    }
  }
}

const SeedBatch& IsolatedCellFilter::filterSeeds(const SeedBatch& seeds) {
  keptSeeds_.clear();
  const auto keepUnless = [&](auto isPruned) {
    seeds.forEach([&](std::uint64_t /*seedIndex*/, SeedBits seedBits, int multiplicity) {
      if (!isPruned(seedBits)) keptSeeds_.addSeed(seedBits, multiplicity);
    });
  };
  const std::uint64_t* const masks = neighbourMasks_.data();
  if (neighbourMasks_.empty()) {
    std::vector<Cell> cells;
    keepUnless([&](SeedBits seedBits) {
      encoding_.decodeCells(seedBits, cells);
      return hasIsolatedCell(cells);
    });
  } else if (seeds.getWordCount() == 1) {
    keepUnless([=](SeedBits seedBits) { return hasIsolatedBit(seedBits.first<1>(), masks); });
  } else {
    keepUnless([=](SeedBits seedBits) { return hasIsolatedBit(seedBits, masks); });
  }
  return keptSeeds_;
}

}  // namespace lifesearch
