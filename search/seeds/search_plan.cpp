#include "search/seeds/search_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <string_view>

#include "engine/plane/glider_escape.h"
#include "search/problem/pattern_filters.h"
#include "search/seeds/isolated_cells.h"
#include "search/seeds/levels.h"
#include "search/seeds/pruning_limits.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

constexpr std::uint64_t kMaxBlockSize = 1 << 26;
constexpr std::uint64_t kMinStripBlockSize = 1 << 12;

/// Seeds of one block share their centre, so many converge while the outcome cache still has them.
/// The 6x6 box runs 1.7 times as fast in blocks of 2^24 ranks as in blocks of 2^18.
void enlargeBlocks(ChunkPlan& plan) {
  constexpr std::uint64_t kMinBlockCount = 256;
  const std::uint64_t blockSize =
      std::min(std::bit_floor(plan.rankCount) / kMinBlockCount, kMaxBlockSize);
  if (plan.shuffledBlockCount == 0 || blockSize <= plan.chunksPerBlock * plan.chunkSize) return;
  plan.chunksPerBlock = blockSize / plan.chunkSize;
  plan.shuffledBlockCount = plan.rankCount / blockSize;
}

void requirePlanValue(bool isValid, std::string_view name, std::int64_t value) {
  if (!isValid) {
    throw BadArgument(std::format("a plan of this search cannot have {} {}", name, value));
  }
}

bool canSkipEscapes(const Problem& problem) {
  return problem.isOnPlane() && excludesSpaceships(problem) && supportsEscapeProof(problem.rule);
}

void validateChunkPlan(const ChunkPlan& plan, bool mayShuffle) {
  constexpr std::uint64_t kMaxChunkSize = 1 << 20;

  requirePlanValue(std::has_single_bit(plan.chunkSize) && plan.chunkSize <= kMaxChunkSize,
                   "chunk size", plan.chunkSize);
  requirePlanValue(std::has_single_bit(plan.chunksPerBlock) &&
                       plan.chunksPerBlock <= kMaxBlockSize / plan.chunkSize,
                   "chunks per block", plan.chunksPerBlock);
  const std::uint64_t blockCount =
      (((plan.rankCount - 1) / plan.chunkSize) + 1) / plan.chunksPerBlock;
  requirePlanValue(plan.shuffledBlockCount <= (mayShuffle ? blockCount : 0), "shuffled block count",
                   plan.shuffledBlockCount);
}

void validatePruningPlan(const SearchPlan& searchPlan, const SeedSource& source) {
  const PruningPlan& plan = searchPlan.pruning;
  if (!plan.isEnabled()) return;
  const std::optional<PruningBounds> bounds = getPruningBounds(source);
  if (!bounds) throw BadArgument("a plan of this search cannot prune equivalent seeds");
  requirePlanValue(plan.minThreshold >= bounds->minThreshold, "minimum threshold",
                   plan.minThreshold);
  const Size box = source.getProblem().box;
  for (const auto& [width, side] :
       {std::pair(plan.rowWindowWidth, box.width), std::pair(plan.columnWindowWidth, box.height)}) {
    requirePlanValue(width == 0 || (width >= PruningPlan::kMinWindowWidth &&
                                    width <= std::min(side, PruningPlan::kMaxWindowWidth)),
                     "window width", width);
  }
  const std::uint64_t blockSize = searchPlan.chunks.chunkSize * searchPlan.chunks.chunksPerBlock;
  requirePlanValue(!plan.hasRowStrips || supportsStrips(box), "strips on an edge of", box.width);
  requirePlanValue(!plan.hasColumnStrips || supportsStrips({box.height, box.width}),
                   "strips on an edge of", box.height);
  requirePlanValue(
      !plan.hasStrips() || (blockSize >= kMinStripBlockSize && blockSize <= source.getRankCount()),
      "strips with a block of", blockSize);
  if (!plan.splitsRows) return;
  const int halfCellCount = getHalfCellCount(box);
  requirePlanValue(halfCellCount > 0 && halfCellCount <= PruningPlan::kMaxHalfCellCount,
                   "split rows with a half of", halfCellCount);
  requirePlanValue(blockSize >= 64 && blockSize <= source.getRankCount(),
                   "split rows with a block of", blockSize);
}

/// True if strips on the edge that `transform` maps the top edge to save more time than they cost.
bool areStripsProfitable(const SeedSource& source, Transform transform, int lowBitCount) {
  const Size box = transform.transformSize(source.getProblem().box);
  if (!supportsStrips(box)) return false;
  // A StripFilter simulates every outer row for each assignment of the low bits in the other rows.
  int keyBitCount = box.width;
  for (int i = box.width; i < PruningPlan::kStripDepth * box.width; ++i) {
    const Cell cell = transform({i % box.width, i / box.width}, box);
    keyBitCount += source.getEncoding().getBitIndex(cell) < lowBitCount ? 1 : 0;
  }
  // A strip saves less where a window would span the edge too.
  const double breakEvenCost = box.width > PruningPlan::kMaxWindowWidth ? 1e5 : 5e5;
  // The cost of a game grows about as the square of the grid's area.
  const double area = source.getProblem().grid.getArea();
  return std::ldexp(area * area, lowBitCount - keyBitCount) >= breakEvenCost;
}

/// Enables edge strips where they pay. Their cost is per block, so blocks are then as large as
/// checkpoints and progress allow: under a second each.
void planStrips(SearchPlan& plan, const SeedSource& source) {
  constexpr int kMinBoxArea = 35;
  constexpr std::uint64_t kMinBlockCount = 128;
  const Problem& problem = source.getProblem();
  PruningPlan& pruning = plan.pruning;
  if (!pruning.isEnabled() || pruning.splitsRows || problem.box.getArea() < kMinBoxArea) return;
  const std::uint64_t blockSize = std::bit_floor(std::min(
      (std::uint64_t{1} << 31) / problem.grid.getArea(), plan.chunks.rankCount / kMinBlockCount));
  if (blockSize < kMinStripBlockSize) return;
  const int lowBitCount = std::countr_zero(blockSize);
  pruning.hasRowStrips = areStripsProfitable(source, {}, lowBitCount);
  pruning.hasColumnStrips = areStripsProfitable(source, {.transposes = true}, lowBitCount);
  if (!pruning.hasStrips()) return;
  plan.chunks.chunksPerBlock = blockSize / plan.chunks.chunkSize;
  plan.chunks.shuffledBlockCount = plan.chunks.rankCount / blockSize;
}

}  // namespace

// To tune a heuristic, change the plan here. The constants of getLegacyPlan() are frozen.
SearchPlan choosePlan(const SeedSource& source) {
  SearchPlan plan = getLegacyPlan(3, source);
  plan.formatVersion = SearchPlan::kLatestFormatVersion;
  if (source.getProblem().seedList) plan.chunks.chunkSize = 1;
  if (source.getProblem().isOnPlane()) enlargeBlocks(plan.chunks);
  planStrips(plan, source);
  plan.skipsEscapes = canSkipEscapes(source.getProblem());
  plan.chunks.levels = chooseLevels(source);
  plan.skipsIsolatedCells = canSkipIsolatedCells(source.getProblem());
  plan.usesCellLists = source.getEncoding().isCellList();
  return plan;
}

void validatePlan(const SearchPlan& plan, const SeedSource& source) {
  // A chunk of a seed list is one entry, so that a stream never waits for a chunk to fill.
  requirePlanValue(!source.getProblem().seedList || plan.chunks.chunkSize == 1, "chunk size",
                   plan.chunks.chunkSize);
  requirePlanValue(plan.chunks.rankCount == source.getRankCount(), "rank count",
                   plan.chunks.rankCount);
  validateChunkPlan(plan.chunks, source.getMaxBlockSize() > 0 || plan.formatVersion == 1);
  validatePruningPlan(plan, source);
  if (plan.skipsIsolatedCells && !canSkipIsolatedCells(source.getProblem())) {
    throw BadArgument("a plan of this search cannot skip seeds with isolated cells");
  }
  if (plan.usesCellLists != source.getEncoding().isCellList()) {
    throw BadArgument("a plan of this search cannot use cell lists");
  }
  if (plan.skipsEscapes && !canSkipEscapes(source.getProblem())) {
    throw BadArgument("a plan of this search cannot skip games with escaped gliders");
  }
}

}  // namespace lifesearch
