#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/winner.h"
#include "search/problem/problem.h"
#include "search/problem/shard.h"
#include "search/results/partial_result.h"
#include "search/seeds/search_plan.h"

namespace lifesearch {

class SeedSpace;

/// The result of a finished or unfinished search.
struct Result {
  Problem problem;
  Shard shard;
  std::uint64_t seedCount = 0;  ///< Of the whole search, not of the shard.
  SearchPlan plan;              ///< Defines the chunk indices in `partial.finishedChunks`.
  PartialResult partial;
  /// The top seeds in order, each with the outcome of its unoptimized replay. After a stop, this
  /// may be only a prefix of them, or empty.
  std::vector<Winner> winners{};
  /// Whether the first winner reaches the edge of its grid. Set once it is replayed on World.
  std::optional<bool> touchesBorder{};

  /// The result of a search that has not started.
  explicit Result(const SeedSpace& space, Shard selectedShard = {});

  /// Replaces `partial`, and keeps the prefix of `winners` whose ranks are unchanged. Throws, with
  /// no effect, if all chunks are finished but `latest.coveredSeedCount` is not `seedCount`.
  void updatePartialResult(PartialResult latest);

  /// Does nothing unless the plan has levels. Otherwise, sets `latest.coveredSeedCount` to the
  /// share of the chunks that are finished, and removes the unsettled seeds with more cells than
  /// the last entry of a full top list. Both are then independent of which chunks were skipped.
  void normalizeLevelCounts(PartialResult& latest) const;

  /// False for a search that began in formats 1 to 3, which do not store occurrence counts.
  [[nodiscard]] bool hasOccurrenceCounts() const { return plan.formatVersion >= 4; }

  /// The chunks of `shard` that are not finished.
  [[nodiscard]] ChunkSet getUnfinishedChunks() const {
    return plan.chunks.getChunksOfShard(shard).getDifference(partial.finishedChunks);
  }

  [[nodiscard]] bool hasUnreplayedSeeds() const {
    return winners.size() < partial.topSeeds.getEntries().size();
  }

  /// True if `shard` has chunks to evaluate or top seeds to replay.
  [[nodiscard]] bool hasRemainingWork() const {
    return !getUnfinishedChunks().empty() || hasUnreplayedSeeds();
  }

  /// True if the whole search is done.
  [[nodiscard]] bool isFinished() const { return shard.isWhole() && !hasRemainingWork(); }

  /// True if the search is finished and exhaustive, so that getBestScore() is proven optimal.
  [[nodiscard]] bool isComplete() const {
    return isFinished() && !problem.sample && getRejectedCount() == 0;
  }

  /// The number of invalid entries in the finished chunks of a seed list. They are not covered.
  [[nodiscard]] std::uint64_t getRejectedCount() const {
    return problem.seedList ? partial.finishedChunks.size() - partial.coveredSeedCount : 0;
  }

  /// False for a search that an earlier release began, since that did not count growth.
  [[nodiscard]] bool hasGrowthCounts() const {
    return plan.formatVersion >= SearchPlan::kFirstStoredVersion;
  }

  /// The best seed so far, replayed or not. Null if no seed passes the filters.
  [[nodiscard]] const RankedSeed* getBestSeed() const { return partial.topSeeds.getBest(); }

  /// The score of getBestSeed().
  [[nodiscard]] std::optional<std::int64_t> getBestScore() const {
    const RankedSeed* bestSeed = getBestSeed();
    if (bestSeed == nullptr) return std::nullopt;
    return problem.objective.computeScore(bestSeed->objectiveValue, bestSeed->cellCount);
  }
};

}  // namespace lifesearch
