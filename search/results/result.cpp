#include "search/results/result.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <stdexcept>

#include "search/seeds/seed_space.h"

namespace lifesearch {

Result::Result(const SeedSpace& space, Shard selectedShard)
    : problem(space.getProblem()),
      shard(selectedShard),
      seedCount(space.getSeedCount()),
      plan(space.getPlan()),
      partial{TopK(problem.top)} {}

void Result::normalizeLevelCounts(PartialResult& latest) const {
  if (plan.chunks.levels.empty()) return;
  __extension__ using UInt128 = unsigned __int128;
  latest.coveredSeedCount = static_cast<std::uint64_t>(
      UInt128{seedCount} * latest.finishedChunks.size() / plan.chunks.getChunkCount());
  const std::optional<RankedSeed>& lastEntry = latest.topSeeds.getThreshold();
  if (!lastEntry) return;
  UnsettledSeeds& unsettled = latest.unsettled;
  const auto first = unsettled.countsByLevel.lower_bound({lastEntry->cellCount + 1, {}});
  if (first == unsettled.countsByLevel.end()) return;
  for (const auto& [key, count] : std::ranges::subrange(first, unsettled.countsByLevel.end())) {
    unsettled.seedCount -= count;
    const auto growing = unsettled.seedsByGrowth.find(key.second);
    if (growing == unsettled.seedsByGrowth.end()) continue;
    growing->second.seedCount -= count;
    if (growing->second.seedCount == 0) unsettled.seedsByGrowth.erase(growing);
  }
  unsettled.countsByLevel.erase(first, unsettled.countsByLevel.end());
  TopK smallestSeeds(UnsettledSeeds::kMaxListedCount);
  for (const RankedSeed& seed : unsettled.smallestSeeds.getEntries()) {
    if (seed.cellCount <= lastEntry->cellCount) smallestSeeds.insert(seed);
  }
  unsettled.smallestSeeds = std::move(smallestSeeds);
}

void Result::updatePartialResult(PartialResult latest) {
  normalizeLevelCounts(latest);
  if (!hasOccurrenceCounts()) {
    for (auto& [code, object] : latest.objects) object.occurrenceCount = 0;
  }
  if (!problem.seedList && latest.finishedChunks.size() == plan.chunks.getChunkCount() &&
      latest.coveredSeedCount != seedCount) {
    throw std::runtime_error(std::format("all chunks are finished, but they cover {} seeds of {}",
                                         latest.coveredSeedCount, seedCount));
  }
  partial = std::move(latest);
  const auto getIdentity = [](const auto& seed) { return std::tie(seed.rows, seed.index); };
  const auto firstMismatch =
      std::ranges::mismatch(winners, partial.topSeeds.getEntries(), {}, getIdentity, getIdentity);
  winners.erase(firstMismatch.in1, winners.end());
  if (winners.empty()) touchesBorder.reset();
}

}  // namespace lifesearch
