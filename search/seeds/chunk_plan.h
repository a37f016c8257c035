#pragma once

#include <cstdint>
#include <vector>

#include "search/seeds/chunk_set.h"

namespace lifesearch {

/// The ranks from `begin` up to but not including `end`.
struct RankRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// The seeds of a space that have one cell count.
struct Level {
  int cellCount = 0;
  std::uint64_t rankCount = 0;

  bool operator==(const Level&) const = default;
};

/// Which ranks of a seed space each numbered chunk holds. Checkpoints record chunks by number, so a
/// search never changes its plan.
///
///     ranks    | block 0       | block 1       | block 2       | the rest |
///     chunks   | 8 | 9 | 10| 11| 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 12| 13|14|
///
/// Long simulations and pruned seeds cluster by rank. Blocks are shuffled, so that a long range of
/// chunks has a proportional share of the work, and are large, because simulations of adjacent
/// ranks often converge. Chunks are small, so that some finish soon even if simulations are slow.
///
/// A search for the fewest cells starts with the chunks of its `levels`, each shuffled on its own.
/// Unless they hold all `rankCount` ranks, the chunks above follow, and repeat their seeds.
struct ChunkPlan {
  std::uint64_t rankCount = 0;
  std::uint64_t chunkSize = 1;  ///< In ranks. The last chunk may have fewer.
  std::uint64_t chunksPerBlock = 1;
  std::uint64_t shuffledBlockCount = 0;  ///< Any ranks beyond these blocks stay in order.
  std::vector<Level> levels{};           ///< By ascending cell count.

  [[nodiscard]] std::uint64_t getChunkCount() const { return getSections().back().end; }

  /// Returns the chunks of each level, and then the chunks after them, which may be none.
  [[nodiscard]] std::vector<ChunkRange> getSections() const;

  /// Returns the chunks of `shard`: an equal share of each section.
  [[nodiscard]] ChunkSet getChunksOfShard(Shard shard) const;

  /// Returns the ranks of the chunks in `range` that are after the levels, as sorted, non-adjacent
  /// ranges.
  [[nodiscard]] std::vector<RankRange> getRankRanges(ChunkRange range) const;

  /// Like getRankRanges(), for the chunks and the ranks of level `levelIndex`.
  [[nodiscard]] std::vector<RankRange> getLevelRankRanges(std::size_t levelIndex,
                                                          ChunkRange range) const;

  bool operator==(const ChunkPlan&) const = default;
};

}  // namespace lifesearch
