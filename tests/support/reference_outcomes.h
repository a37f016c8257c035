#pragma once

#include <optional>
#include <vector>

#include "engine/tiles/grid_simulator.h"
#include "search/pruning/batch_pipeline.h"

namespace lifesearch {

/// The outcome of every enumerated seed of a box on a grid, each simulated separately. Provides the
/// expected result of an evaluator for that box under any objective.
class ReferenceOutcomes {
 public:
  /// Stores no outcomes if any simulation exceeds `maxTicks`.
  explicit ReferenceOutcomes(const Problem& problem, std::int64_t maxTicks = kDefaultMaxTicks) {
    const SeedSpace space(problem);
    GridSimulator simulator({problem.rule, problem.border, problem.grid});
    bool isTooLong = false;
    space.enumerateSeeds({0, space.getChunkCount()})
        .forEach([&](std::uint64_t, SeedBits seedBits, int) {
          if (isTooLong) return;
          const std::optional<Outcome> outcome =
              simulator.simulate(space.getEncoding().getLiveCells(seedBits), maxTicks);
          isTooLong = !outcome;
          outcomes_.push_back(outcome.value_or(Outcome{}));
        });
    if (isTooLong) outcomes_.clear();
  }

  [[nodiscard]] bool empty() const { return outcomes_.empty(); }

  /// `space` must enumerate the same seeds as the constructor's `problem`.
  [[nodiscard]] PartialResult computeExpectedResult(const SeedSpace& space) const {
    const SeedBatch seeds = space.enumerateSeeds({0, space.getChunkCount()});
    PartialResult partialResult{TopK(space.getProblem().top)};
    ResultCollector collector(space, partialResult, kDefaultMaxTicks);
    for (std::uint64_t seed = 0; seed < seeds.size(); ++seed) {
      collector.recordOutcome({seeds, seed}, outcomes_.at(seed));
    }
    collector.flushCensus();
    return partialResult;
  }

 private:
  std::vector<Outcome> outcomes_;
};

/// The plan of a new search, with the same chunks for every objective.
inline SearchPlan choosePlanWithoutLevels(const Problem& problem) {
  SearchPlan plan = SeedSpace(problem).getPlan();
  plan.chunks.levels.clear();
  return plan;
}

/// Evaluates `seeds` with no pruning and no expansion.
inline void evaluateSeeds(BatchEvaluator& evaluator, const SeedSpace& space, const SeedBatch& seeds,
                          PartialResult& partialResult) {
  ResultCollector results(space, partialResult, kDefaultMaxTicks);
  evaluator.evaluateBatch({seeds, results});
  results.flushCensus();
}

inline void evaluateSeeds(BatchPipeline& pipeline, const SeedSpace& /*space*/,
                          const SeedBatch& seeds, PartialResult& partialResult) {
  pipeline.evaluateSeeds(seeds, partialResult);
}

/// Evaluates all seeds of `space` with a BatchEvaluator or a BatchPipeline, in eight batches.
PartialResult evaluateSeedSpace(auto&& evaluator, const SeedSpace& space) {
  PartialResult partialResult{TopK(space.getProblem().top)};
  for (std::uint64_t batchIndex = 0; batchIndex < 8; ++batchIndex) {
    const ChunkRange chunks{space.getChunkCount() * batchIndex / 8,
                            space.getChunkCount() * (batchIndex + 1) / 8};
    evaluateSeeds(evaluator, space, space.enumerateSeeds(chunks), partialResult);
  }
  return partialResult;
}

/// Returns a threshold that `entry` exceeds only in the tie-break on rows.
inline RankedSeed makeThresholdBelow(const RankedSeed& entry) {
  return {entry.objectiveValue, entry.cellCount, {"~"}};
}

inline bool haveSameTopSeedsAndCensus(const PartialResult& a, const PartialResult& b) {
  return a.topSeeds.getEntries() == b.topSeeds.getEntries() && a.census == b.census;
}

}  // namespace lifesearch
