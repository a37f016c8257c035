#include "search/pruning/edge_strip.h"

#include <gtest/gtest.h>

#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"
#include "search/pruning/equivalence_pruner.h"
#include "search/pruning/strip_filter.h"
#include "tests/support/brute_force.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"
#include "tests/support/reference_outcomes.h"

namespace lifesearch {
namespace {

/// Returns the space of `problem` with strips on every edge that can have one.
SeedSpace makeSpaceWithStrips(const Problem& problem) {
  SearchPlan plan = SeedSpace(problem).getPlan();
  plan.pruning.splitsRows = false;
  plan.pruning.hasRowStrips = problem.box.height >= EdgeStrip::kDepth;
  plan.pruning.hasColumnStrips = true;
  return {problem, plan};
}

std::vector<Cell> simulateTwoTicks(const SeedSpace& space, std::uint64_t seedBits) {
  World world(space.getProblem().grid, space.getProblem().rule, space.getProblem().border);
  world.seed(space.getEncoding().getLiveCells({&seedBits, 1}));
  world.tick();
  world.tick();
  return world.getLiveCells();
}

/// Checks random seeds at one edge, and returns how many of them the filter prunes.
int expectSoundStrip(const SeedSpace& space, Transform transform, std::mt19937& random) {
  const Problem& problem = space.getProblem();
  const EdgeStrip strip(space, transform);
  const EdgeWindowTable window(space, transform, 5);
  StripFilter filter(strip, 13, problem);
  const std::unique_ptr<WindowKernel> kernel = makeWindowKernel(problem.rule);
  int prunedCount = 0;
  for (int trial = 0; trial < 4; ++trial) {
    const std::uint64_t seedBits = std::mt19937_64(random())() % space.getSeedCount();
    std::vector<std::uint64_t> equivalents = strip.findEquivalentSeeds(seedBits, *kernel);
    std::ranges::sort(equivalents, {},
                      [](auto bits) { return std::pair(std::popcount(bits), bits); });
    for (const std::uint64_t other : {equivalents.front(), equivalents.back()}) {
      EXPECT_EQ(simulateTwoTicks(space, other), simulateTwoTicks(space, seedBits)) << problem;
      EXPECT_EQ(strip.findEquivalentSeeds(other, *kernel).size(), equivalents.size()) << problem;
    }
    // A device prunes with windows, and the host expands with strips alone.
    for (const std::uint64_t other : window.findEquivalentSeeds(seedBits, *kernel)) {
      EXPECT_TRUE(std::ranges::contains(equivalents, other)) << problem;
    }
    const auto isKept = [&](std::uint64_t bits) {
      SeedGroup keepMask;
      keepMask.fill(~std::uint64_t{0});
      filter.clearDominatedSeeds(bits / 4096, keepMask);
      return (keepMask[bits / 64 % 64] >> (bits % 64) & 1) != 0;
    };
    EXPECT_TRUE(isKept(equivalents.front())) << problem;
    prunedCount += isKept(seedBits) ? 0 : 1;
  }
  return prunedCount;
}

TEST(EdgeStripTest, PrunesOnlyDominatedSeedsWithEqualGenerationTwo) {
  std::mt19937 random = makeRandomEngine();
  const auto randomBelow = [&random](int bound) { return static_cast<int>(random() % bound); };
  runOnEachInstructionSet([&] {
    int prunedCount = 0;
    for (const Transform transform : getSymmetryTransforms(Symmetry::d8)) {
      for (const Rule& rule : {Rule(), makeRuleNearLife(random)}) {
        Problem problem{.box = {5 + randomBelow(4), 5 + randomBelow(3)}, .rule = rule};
        problem.grid = {problem.box.width + randomBelow(6), problem.box.height + randomBelow(6)};
        prunedCount += expectSoundStrip(SeedSpace(problem), transform, random);
      }
    }
    EXPECT_GT(prunedCount, 10);
  });
}

TEST(EdgeStripTest, SLOW_LosesNoWinnerOrTieAndPrunesMoreThanWindows) {
  const std::vector<Problem> problems = {
      {.box = {5, 5}, .grid = {5, 7}, .objective = kLifespan, .top = 10},
      {.box = {6, 4}, .grid = {8, 10}, .top = 40},
      {.box = {6, 4}, .grid = {10, 8}, .border = Border::torus, .objective = kFinal},
  };
  for (const Problem& problem : problems) {
    const auto evaluateSpace = [](const SeedSpace& space, BitSlicedStatistics& statistics) {
      const EquivalencePruner pruner(space);
      BatchPipeline pipeline(makeBitSlicedEvaluator(space, &statistics), pruner, kDefaultMaxTicks,
                             true);
      return evaluateSeedSpace(pipeline, space);
    };
    BitSlicedStatistics withStrips;
    BitSlicedStatistics withWindows;
    EXPECT_TRUE(haveSameTopSeedsAndCensus(evaluateSpace(makeSpaceWithStrips(problem), withStrips),
                                          evaluateSpace(SeedSpace(problem, 2), withWindows)))
        << problem;
    EXPECT_LT(withStrips.seedCount, withWindows.seedCount * 9 / 10) << problem;
  }
}

TEST(EdgeStripTest, IsPlannedOnlyWhereItPays) {
  const PruningPlan plan = SeedSpace({.box = {7, 7}, .grid = {7, 7}}).getPlan().pruning;
  EXPECT_TRUE(plan.hasRowStrips && plan.hasColumnStrips);
  EXPECT_FALSE(SeedSpace({.box = {8, 5}, .grid = {8, 5}}).getPlan().pruning.hasRowStrips);
  EXPECT_FALSE(SeedSpace({.box = {6, 6}, .grid = {7, 7}}).getPlan().pruning.hasStrips());
}

}  // namespace
}  // namespace lifesearch
