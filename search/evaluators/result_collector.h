#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "search/evaluators/candidate_listener.h"
#include "search/evaluators/score_histogram.h"
#include "search/results/partial_result.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// Receives what evaluators compute. Only this class decides what enters a PartialResult.
class ResultCollector {
 public:
  /// A game on a grid that takes more than `maxTicks` fails the search. `listener` may be null.
  ResultCollector(const SeedSpace& space, PartialResult& partial, std::int64_t maxTicks,
                  CandidateListener* listener = nullptr)
      : space_(space), partial_(partial), maxTicks_(maxTicks), listener_(listener) {}

  [[nodiscard]] std::int64_t getMaxTicks() const { return maxTicks_; }

  /// Adds the buffered counts to the census. Call it after the last seed.
  void flushCensus();

  [[nodiscard]] Threshold getTopSeedsThreshold() const {
    return Threshold::fromSeed(partial_.topSeeds.getThreshold());
  }

  /// A seed that does not reach this affects nothing but a census.
  [[nodiscard]] Threshold getCandidateThreshold() const {
    const Threshold topSeeds = getTopSeedsThreshold();
    if (listener_ == nullptr) return topSeeds;
    const Threshold ofListener = listener_->getThreshold(topSeeds);
    return ofListener.isLowerThan(topSeeds) ? ofListener : topSeeds;
  }

  /// A seed that does not reach this cannot affect the result.
  [[nodiscard]] Threshold getThreshold() const {
    return space_.getProblem().census ? Threshold{} : getCandidateThreshold();
  }

  /// False only if `seed` cannot affect the result with an objective value <= `upperBound`.
  [[nodiscard]] bool canReachThreshold(SeedRef seed, std::int64_t upperBound);

  /// Records the exact objective value of a seed that passes the filters.
  /// `distinctObjects` are its final objects if the problem is `distinct`.
  void recordValue(SeedRef seed, std::int64_t objectiveValue,
                   const ObjectCounts* distinctObjects = nullptr) {
    if (space_.getProblem().census) {
      histogram_.addSeeds(computeScore(seed, objectiveValue), seed.getMultiplicity());
    }
    if (objectiveValue >= getCandidateThreshold().objectiveValue) {
      submitCandidate(seed, objectiveValue, distinctObjects);
    }
  }

  /// A much faster recordValue() for a whole batch, by seed index. Skips negative values.
  void recordValues(const SeedBatch& seeds, std::span<const std::int32_t> objectiveValues);

  /// Records the outcome of a seed on a grid if it passes the filters. Throws GameTooLong, naming
  /// the seed, if `outcome.period` is 0, which means that the game exceeded the tick limit.
  void recordOutcome(SeedRef seed, const Outcome& outcome);

  /// The overload for the plane. `finalObjects` need only contain what the problem depends on.
  void recordOutcome(SeedRef seed, const Outcome& outcome, const ObjectCounts& finalObjects,
                     const std::optional<Growth>& growth);

 private:
  /// Valid until the next call.
  [[nodiscard]] SeedBits getSeedBits(SeedRef seed);
  [[nodiscard]] int countLiveCells(SeedRef seed) {
    return space_.getEncoding().countLiveCells(getSeedBits(seed));
  }
  [[nodiscard]] std::int64_t computeScore(SeedRef seed, std::int64_t objectiveValue) {
    return space_.getProblem().objective.minimizesCellCount ? countLiveCells(seed) : objectiveValue;
  }
  [[nodiscard]] RankedSeed makeUnscoredEntry(SeedRef seed);
  void recordObjects(SeedRef seed, const ObjectCounts& finalObjects);
  void addAllToHistogram(const SeedBatch& seeds, std::span<const std::int32_t> objectiveValues);
  /// True if only its rows keep a shape out of the top list. It does not build them, which takes
  /// time in proportion to the box.
  [[nodiscard]] bool losesTie(SeedBits seedBits, std::int64_t objectiveValue, int cellCount);
  void submitCandidate(SeedRef seed, std::int64_t objectiveValue,
                       const ObjectCounts* distinctObjects = nullptr);

  const SeedSpace& space_;
  PartialResult& partial_;
  std::int64_t maxTicks_;
  CandidateListener* listener_;
  ScoreHistogram histogram_;
  std::vector<std::uint64_t> seedBits_;
  std::optional<std::vector<Cell>> thresholdCells_;  ///< A cache for losesTie().
};

}  // namespace lifesearch
