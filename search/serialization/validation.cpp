#include "search/serialization/validation.h"

#include <algorithm>
#include <format>
#include <stdexcept>
#include <string>
#include <utility>

#include "search/seeds/seed_space.h"

namespace lifesearch {
namespace {

/// Throws std::runtime_error with the formatted `message` unless `condition` is true.
template <class... Args>
void requireCondition(bool condition, std::format_string<Args...> message, Args&&... args) {
  if (!condition) throw std::runtime_error(std::format(message, std::forward<Args>(args)...));
}

void validateFinishedChunks(const Result& result) {
  const ChunkSet outside = result.partial.finishedChunks.getDifference(
      result.plan.chunks.getChunksOfShard(result.shard));
  if (outside.empty()) return;
  const ChunkRange range = outside.getRanges().front();
  throw std::runtime_error(
      std::format(R"("finished" contains chunks [{}, {}), which are outside shard {})", range.begin,
                  range.end, result.shard.toString()));
}

/// `scoredSeedCount` is the number of covered seeds that can have a score.
void validateCensus(const Result& result, std::uint64_t scoredSeedCount) {
  const Problem& problem = result.problem;
  const std::optional<std::int64_t> bestScore = result.getBestScore();
  std::uint64_t censusTotal = 0;
  for (const auto& [score, seedCount] : result.partial.census) {
    requireCondition(seedCount <= scoredSeedCount - censusTotal,
                     R"("census" counts {} seeds with score {} and {} with lower scores, )"
                     "but only {} covered seeds have a score",
                     seedCount, score, censusTotal, scoredSeedCount);
    if (!bestScore) {
      throw std::runtime_error(
          std::format(R"("census" contains score {}, but no seed is listed as a winner)", score));
    }
    requireCondition(
        problem.objective.minimizesCellCount ? score >= *bestScore : score <= *bestScore,
        R"("census" contains score {}, which beats the best score, {})", score, *bestScore);
    censusTotal += seedCount;
  }
  requireCondition(problem.isFiltered() || censusTotal == scoredSeedCount,
                   R"("census" counts fewer seeds ({}) than the {} covered seeds with a score)",
                   censusTotal, scoredSeedCount);
}

}  // namespace

void validateResult(const Result& result) {
  const Problem& problem = result.problem;
  const PartialResult& partial = result.partial;
  validateFinishedChunks(result);
  requireCondition(!problem.seedList || partial.coveredSeedCount <= partial.finishedChunks.size(),
                   R"("covered" is {}, but its finished chunks have {} entries)",
                   partial.coveredSeedCount, partial.finishedChunks.size());
  const UnsettledSeeds& unsettled = partial.unsettled;
  // With levels, "covered" is a share of the seeds, not a count of those that were simulated.
  const bool isCoveredExact = result.plan.chunks.levels.empty() || result.isFinished();
  requireCondition(!isCoveredExact || unsettled.seedCount <= partial.coveredSeedCount,
                   R"("unsettled" counts {} seeds, but "covered" is only {})", unsettled.seedCount,
                   partial.coveredSeedCount);
  requireCondition((unsettled.seedCount == 0) == unsettled.smallestSeeds.getEntries().empty(),
                   R"("unsettled" counts {} seeds, but lists {} in "first")", unsettled.seedCount,
                   unsettled.smallestSeeds.getEntries().size());
  std::uint64_t uncountedSeedCount = unsettled.seedCount;
  for (const auto& [growth, seeds] : unsettled.seedsByGrowth) {
    requireCondition(seeds.seedCount <= uncountedSeedCount,
                     R"("growth" counts more than the {} unsettled seeds)", unsettled.seedCount);
    uncountedSeedCount -= seeds.seedCount;
  }
  const std::uint64_t settledCount = partial.coveredSeedCount - unsettled.seedCount;
  requireCondition(
      problem.isFiltered() || !isCoveredExact || settledCount == 0 || result.getBestScore(),
      "{} covered seeds are settled, but no seed is listed as a winner", settledCount);
  for (const auto& [code, object] : partial.objects) {
    requireCondition(object.seedCount <= settledCount,
                     R"("objects" counts {} seeds for {}, but only {} covered seeds are settled)",
                     object.seedCount, code, settledCount);
  }
  if (problem.census) {
    validateCensus(result, problem.fate == Fate::unsettled ? unsettled.seedCount : settledCount);
  }
}

void validateCoveredSeedCount(const Result& result) {
  if (result.problem.seedList) return;  // Only the input says which entries are rejected.
  if (!result.plan.chunks.levels.empty()) return;  // The reader checks it against "finished".
  const SeedSpace space(result.problem, result.plan);
  const ChunkSet& finished = result.partial.finishedChunks;
  const ChunkSet unfinished = ChunkSet({0, space.getChunkCount()}).getDifference(finished);
  // The chunks partition the seeds, so it is enough to count the smaller of the two sets.
  const std::uint64_t seedCount = finished.size() <= unfinished.size()
                                      ? space.countCoveredSeeds(finished)
                                      : space.getSeedCount() - space.countCoveredSeeds(unfinished);
  requireCondition(seedCount == result.partial.coveredSeedCount,
                   R"("covered" is {}, but its finished chunks cover {} seeds)",
                   result.partial.coveredSeedCount, seedCount);
}

}  // namespace lifesearch
