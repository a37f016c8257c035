#include "search/pruning/redundant_cell_filter.h"

#include <gtest/gtest.h>

#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"
#include "search/pruning/batch_pipeline.h"
#include "search/run.h"
#include "tests/support/brute_force.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/random_problem.h"

namespace lifesearch {
namespace {

/// A torus that is up to three cells wider and taller than its box.
Problem makeSmallTorusProblem(std::mt19937& random, int minCellCount, int maxCellCount) {
  const auto randomBelow = [&random](int bound) { return static_cast<int>(random() % bound); };
  for (;;) {
    Problem problem{.box = {1 + randomBelow(9), 1 + randomBelow(9)},
                    .border = Border::torus,
                    .objective = randomBelow(3) == 0 ? kPeriod : kLifespan};
    problem.grid = {problem.box.width + randomBelow(4), problem.box.height + randomBelow(4)};
    if (randomBelow(3) == 0) problem.period = 1 + randomBelow(2);
    if (problem.box.getArea() < minCellCount || problem.box.getArea() > maxCellCount) continue;
    if (RedundantCellFilter::isApplicable(SeedSpace(problem))) return problem;
  }
}

bool hasRedundantCellOnWorld(const SeedSpace& space, std::uint64_t seed) {
  World world(space.getProblem().grid, Rule(), Border::torus);
  const auto computeGenerationOne = [&](std::uint64_t seedBits) {
    world.seed(space.getEncoding().getLiveCells({&seedBits, 1}));
    world.tick();
    return world.getLiveCells();
  };
  const std::vector<Cell> expected = computeGenerationOne(seed);
  for (std::uint64_t remainingBits = seed; remainingBits != 0; remainingBits &= remainingBits - 1) {
    if (computeGenerationOne(seed ^ (remainingBits & -remainingBits)) == expected) return true;
  }
  return false;
}

TEST(RedundantCellFilterTest, DetectsExactlyCellsThatDoNotAffectGenerationOne) {
  std::mt19937 random = makeRandomEngine();
  runOnEachInstructionSet([&] {
    for (int trial = 0; trial < 200; ++trial) {
      const SeedSpace space(makeSmallTorusProblem(random, 1, 49));
      const std::uint64_t seed = std::mt19937_64(random())() % space.getSeedCount();
      const std::uint64_t word =
          RedundantCellFilter(space).computeKeepMasks(seed / 512 * 8)[seed / 64 % 8];
      EXPECT_EQ((word >> (seed % 64) & 1) == 0, hasRedundantCellOnWorld(space, seed))
          << space.getProblem() << ", seed " << seed;
    }
  });
}

TEST(RedundantCellFilterTest, PreservesWinners) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 20; ++trial) {
    const Problem problem = makeSmallTorusProblem(random, 9, 16);
    EXPECT_EQ(makeComparableResult(run(problem)),
              makeComparableResult(run(problem, {.engine = EngineKind::world})))
        << problem;
  }
}

TEST(RedundantCellFilterTest, SkipsAFifthOfSeedsOnceThresholdIsSet) {
  const SeedSpace space(
      {.box = {5, 5}, .grid = {5, 5}, .border = Border::torus, .objective = kLifespan});
  const SeedBatch seeds = space.enumerateSeeds({0, space.getChunkCount()});
  BitSlicedStatistics statistics;
  const EquivalencePruner pruner(space);
  BatchPipeline pipeline(makeBitSlicedEvaluator(space, &statistics), pruner, kDefaultMaxTicks,
                         true);
  PartialResult partialResult{TopK(1)};
  pipeline.evaluateSeeds(seeds, partialResult);
  EXPECT_EQ(std::exchange(statistics.seedCount, 0), seeds.size());
  pipeline.evaluateSeeds(seeds, partialResult);
  EXPECT_LT(std::exchange(statistics.seedCount, 0), seeds.size() * 4 / 5);
  BatchPipeline(makeBitSlicedEvaluator(space, &statistics), pruner, 1000, true)
      .evaluateSeeds(seeds, partialResult);
  EXPECT_EQ(statistics.seedCount, seeds.size()) << "with a limit on ticks of the user's own";
}

TEST(RedundantCellFilterTest, IsDisabledWhenSkippedSeedsCouldAffectOutput) {
  const Problem baseProblem{
      .box = {4, 4}, .grid = {5, 5}, .border = Border::torus, .objective = kLifespan};
  const auto isApplicableAfter = [&](auto change) {
    Problem problem = baseProblem;
    change(problem);
    return RedundantCellFilter::isApplicable(SeedSpace(problem));
  };
  EXPECT_TRUE(isApplicableAfter([](Problem&) {}));
  EXPECT_FALSE(isApplicableAfter([](Problem& problem) { problem.top = 2; }));
  EXPECT_FALSE(isApplicableAfter([](Problem& problem) { problem.census = true; }));
  EXPECT_FALSE(isApplicableAfter([](Problem& problem) { problem.objective = kBirths; }));
  EXPECT_FALSE(isApplicableAfter([](Problem& problem) { problem.sample = 100; }));
  EXPECT_FALSE(isApplicableAfter([](Problem& problem) { problem.rule = Rule::parse("B36/S23"); }));
}

}  // namespace
}  // namespace lifesearch
