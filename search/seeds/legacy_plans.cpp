#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "search/seeds/pruning_limits.h"
#include "search/seeds/search_plan.h"
#include "support/errors.h"

// Documents of formats 1 to 3 do not store their plans, so every constant and condition in this
// file is frozen.

namespace lifesearch {
namespace {

/// Returns a size that gives many blocks to distribute, is at most `maxBlockSize`, and is smaller
/// where a large `grid` makes each simulation slow.
std::uint64_t chooseBlockSize(std::uint64_t rankCount, std::uint64_t maxBlockSize, Size grid) {
  constexpr std::uint64_t kMinBlockCount = 128;
  constexpr std::uint64_t kMinBlockSize = 1 << 8;
  const std::uint64_t timeBound = (std::uint64_t{1} << 32) / std::max(grid.getArea(), 1);
  const std::uint64_t countBound =
      std::max(std::bit_floor(rankCount) / kMinBlockCount, kMinBlockSize);
  return std::bit_floor(std::min({countBound, timeBound, maxBlockSize}));
}

/// Each chunk is a whole block. The final, partial block is shuffled with the others.
ChunkPlan planChunksV1(const SeedSource& source) {
  const Problem& problem = source.getProblem();
  if (problem.isOnPlane()) throw BadArgument("format 1 cannot hold a search on the plane");
  const std::uint64_t sparseBlockSize = (1 << 17) / source.getEncoding().getWordCount();
  const std::uint64_t memoryBound = problem.sample || problem.maxCells ? sparseBlockSize : 1 << 20;
  ChunkPlan plan{.rankCount = source.getRankCount()};
  plan.chunkSize = chooseBlockSize(plan.rankCount, memoryBound, problem.grid);
  plan.shuffledBlockCount = plan.getChunkCount();
  return plan;
}

/// A chunk has about 2^16 grid cells over all its seeds, and at most 64 seeds. On the plane it has
/// one seed.
ChunkPlan planChunksV2(const SeedSource& source) {
  const Problem& problem = source.getProblem();
  const unsigned timeBound = problem.isOnPlane() ? 1 : (1 << 16) / problem.grid.getArea();
  ChunkPlan plan{.rankCount = source.getRankCount(),
                 .chunkSize = std::bit_floor(std::clamp(timeBound, 1U, 64U))};
  if (source.getMaxBlockSize() > 0) {
    const std::uint64_t blockSize =
        chooseBlockSize(plan.rankCount, source.getMaxBlockSize(), problem.grid);
    assert(blockSize >= plan.chunkSize);
    plan.chunksPerBlock = blockSize / plan.chunkSize;
    plan.shuffledBlockCount = plan.rankCount / blockSize;
  }
  return plan;
}

/// Estimates the time that pruning could save, in units of the time to fill one table entry.
double estimatePruningSavings(int formatVersion, double enumeratedCount, Size grid) {
  if (formatVersion == 1) return enumeratedCount * std::min(grid.getArea(), 1024) / 1024;
  // A larger grid has more cells per tick, and longer simulations.
  const int side = (std::min(grid.width, 32) + std::min(grid.height, 32)) / 2;
  return enumeratedCount * (side * side * side) / 4096;
}

bool isPruningProfitable(int formatVersion, const Problem& problem, double savings) {
  if (formatVersion == 1) {
    return problem.rule.isConway() &&
           (problem.objective == kBirths || problem.objective == kLifespan);
  }
  // Expansion costs about this many table entries for each entry of the top list.
  constexpr double kCostPerTopEntry = 8192;
  return problem.top * kCostPerTopEntry <= savings;
}

/// Building a half costs about two seed evaluations per assignment of its cells. If the grid is
/// under 1.5 times the box's area, simulations are too short to amortize the DominanceFilter.
bool areSplitRowsProfitable(const Problem& problem, double enumeratedCount) {
  const int halfCellCount = getHalfCellCount(problem.box);
  return halfCellCount > 0 && halfCellCount <= 25 &&
         std::ldexp(32.0, halfCellCount) <= enumeratedCount &&
         2 * problem.grid.getArea() >= 3 * problem.box.getArea();
}

/// Returns the largest window width whose table costs a small fraction of the search, or 0.
int chooseWindowWidth(Size box, double savings, bool splitsRows) {
  for (int width = std::min(box.width, 6); width >= 4; --width) {
    // A window narrower than the box prunes little that split rows do not.
    const double budget = savings / (splitsRows && width < box.width ? 8 : 1);
    if (std::ldexp(1.0, width * std::min(box.height, 4)) <= budget) return width;
  }
  return 0;
}

PruningPlan planPruning(int formatVersion, const SeedSource& source) {
  const Problem& problem = source.getProblem();
  const std::optional<PruningBounds> bounds = getPruningBounds(source);
  if (!bounds) return {};
  const double enumeratedCount = static_cast<double>(source.getSeedCount()) /
                                 static_cast<double>(source.getEncoding().getSymmetries().size());
  const double savings = estimatePruningSavings(formatVersion, enumeratedCount, problem.grid);
  if (!isPruningProfitable(formatVersion, problem, savings)) return {};

  PruningPlan plan{.ordersByCellCount = formatVersion > 1};
  // Below 4 * maxValueDelta, expanding equivalence classes costs more than pruning saves.
  plan.minThreshold =
      problem.objective == kLifespan ? 8 : bounds->minThreshold + (4 * bounds->maxValueDelta);
  // If minThreshold is 0, a seed that dies at once may be expanded, into millions of equivalents.
  plan.splitsRows = formatVersion >= 3 && plan.minThreshold > 0 &&
                    areSplitRowsProfitable(problem, enumeratedCount);
  const auto [width, height] = problem.box;
  plan.rowWindowWidth = chooseWindowWidth({width, height}, savings, plan.splitsRows);
  plan.columnWindowWidth = chooseWindowWidth({height, width}, savings, plan.splitsRows);
  return plan.isEnabled() ? plan : PruningPlan{};
}

}  // namespace

SearchPlan getLegacyPlan(int formatVersion, const SeedSource& source) {
  assert(formatVersion >= 1 && formatVersion < SearchPlan::kFirstStoredVersion);
  return {formatVersion, formatVersion == 1 ? planChunksV1(source) : planChunksV2(source),
          planPruning(formatVersion, source)};
}

}  // namespace lifesearch
