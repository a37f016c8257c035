#include "search/pruning/equivalence_pruner.h"

#include <gtest/gtest.h>

#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"
#include "search/evaluators/reference_evaluator.h"
#include "search/pruning/warm_up.h"
#include "search/run.h"
#include "tests/support/brute_force.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"
#include "tests/support/reference_outcomes.h"

namespace lifesearch {
namespace {

/// Returns a problem with equivalence pruning and a box area in [`minCellCount`, `maxCellCount`].
Problem makePrunableProblem(std::mt19937& random, int minCellCount, int maxCellCount) {
  const auto randomBelow = [&random](int bound) { return static_cast<int>(random() % bound); };
  for (;;) {
    Problem problem{.box = {2 + randomBelow(8), 2 + randomBelow(8)}};
    const int marginLimit = randomBelow(2) == 0 ? 5 : 14;
    problem.grid = {problem.box.width + randomBelow(marginLimit),
                    problem.box.height + randomBelow(marginLimit)};
    if (randomBelow(4) == 0) problem.border = Border::torus;
    if (problem.box.getArea() < minCellCount || problem.box.getArea() > maxCellCount) continue;
    if (EquivalencePruner(SeedSpace(problem)).isEnabled()) return problem;
  }
}

std::vector<Cell> computeGenerationTwo(const SeedSpace& space, std::uint64_t seedBits) {
  World world(space.getProblem().grid, space.getProblem().rule, space.getProblem().border);
  world.seed(space.getEncoding().getLiveCells({&seedBits, 1}));
  world.tick();
  world.tick();
  return world.getLiveCells();
}

/// The result includes `seedBits` itself.
std::set<std::uint64_t> collectEquivalentSeeds(const EquivalencePruner& pruner,
                                               std::uint64_t seedBits, WindowKernel& kernel) {
  std::set<std::uint64_t> all;
  for (int kind = 0; kind < pruner.getKindCount(); ++kind) {
    for (const std::uint64_t equivalentSeed : pruner.findEquivalentSeeds(kind, seedBits, kernel)) {
      all.insert(equivalentSeed);
    }
  }
  return all;
}

bool isEvaluated(const EquivalencePruner& pruner, std::uint64_t seedBits) {
  return (pruner.computeKeepMask(seedBits / 4096)[seedBits / 64 % 64] >> (seedBits % 64) & 1) != 0;
}

/// Checks 60 random seeds, and returns how many of them are pruned.
int expectSoundPruning(const SeedSpace& space, std::mt19937& random) {
  const EquivalencePruner pruner(space);
  const std::unique_ptr<WindowKernel> kernel = makeWindowKernel(space.getProblem().rule);
  pruner.buildTables(*kernel);
  const auto getSortKey = [&](std::uint64_t seedBits) {
    return std::pair(space.getPlan().formatVersion == 1 ? 0 : std::popcount(seedBits), seedBits);
  };
  int skippedCount = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const std::uint64_t seedBits = std::mt19937_64(random())() % space.getSeedCount();
    const std::set<std::uint64_t> all = collectEquivalentSeeds(pruner, seedBits, *kernel);
    for (const std::uint64_t equivalentSeed : {seedBits, *all.begin(), *all.rbegin()}) {
      EXPECT_EQ(computeGenerationTwo(space, equivalentSeed), computeGenerationTwo(space, seedBits))
          << space.getProblem();
    }
    if (isEvaluated(pruner, seedBits)) continue;
    ++skippedCount;
    EXPECT_NE(std::ranges::min(all, {}, getSortKey), seedBits) << space.getProblem();
  }
  return skippedCount;
}

TEST(EquivalencePrunerTest, SLOW_SkipsOnlyDominatedSeedsWithEqualGenerationTwo) {
  std::mt19937 random = makeRandomEngine();
  int skippedUnderConway = 0;
  int skippedUnderOthers = 0;
  for (int trial = 0; trial < 12; ++trial) {
    Problem problem = makePrunableProblem(random, 15, trial < 11 ? 24 : 63);
    skippedUnderConway += expectSoundPruning(SeedSpace(problem), random);
    if (trial == 11) break;
    problem.rule = trial % 2 == 0 ? makeRuleNearLife(random) : makeRandomRule(random);
    skippedUnderOthers += expectSoundPruning(SeedSpace(problem), random);
  }
  EXPECT_GT(skippedUnderConway, 100);
  EXPECT_GT(skippedUnderOthers, 50);
  EXPECT_GT(expectSoundPruning(SeedSpace({.box = {5, 5}, .grid = {12, 12}}, 1), random), 10);
}

BatchPipeline makePipeline(std::unique_ptr<BatchEvaluator> evaluator,
                           const EquivalencePruner& pruner, bool prunes = true) {
  return {std::move(evaluator), pruner, kDefaultMaxTicks, prunes};
}

/// Returns the fraction of the enumerated seeds that were evaluated.
double expectPruningPreservesResult(const SeedSpace& space, const ReferenceOutcomes& reference) {
  const EquivalencePruner pruner(space);
  BitSlicedStatistics statistics;
  const PartialResult partialResult =
      evaluateSeedSpace(makePipeline(makeBitSlicedEvaluator(space, &statistics), pruner), space);
  EXPECT_TRUE(haveSameTopSeedsAndCensus(partialResult, reference.computeExpectedResult(space)))
      << space.getProblem();
  return static_cast<double>(statistics.seedCount) /
         static_cast<double>(space.enumerateSeeds({0, space.getChunkCount()}).size());
}

TEST(EquivalencePrunerTest, SLOW_LosesNoWinnerOrTieUnderAnyObjective) {
  for (const char* rule : {"B3/S23", "B36/S23", "B3/S2-i34q"}) {
    Problem problem{.box = {5, 3}, .grid = {26, 26}, .rule = Rule::parse(rule), .top = 6};
    const ReferenceOutcomes reference(problem);
    for (const Objective objective : kObjectives) {
      problem.objective = objective;
      const SeedSpace space(problem, choosePlanWithoutLevels(problem));
      EXPECT_LT(expectPruningPreservesResult(space, reference), 0.9) << problem;
    }
  }
}

TEST(EquivalencePrunerTest, ExpandsSeedsJustBelowThreshold) {
  Problem problem{.box = {5, 3}, .grid = {26, 26}, .top = 16};
  const ReferenceOutcomes reference(problem);
  for (const Objective objective : {kBirths, kLifespan}) {
    problem.objective = objective;
    const SeedSpace space(problem);
    const EquivalencePruner pruner(space);
    const SeedBatch seeds = space.enumerateSeeds({0, space.getChunkCount()});
    const PartialResult expected = reference.computeExpectedResult(space);
    for (const RankedSeed& entry : expected.topSeeds.getEntries()) {
      PartialResult partialResult{TopK(problem.top, makeThresholdBelow(entry))};
      makePipeline(makeBitSlicedEvaluator(space), pruner).evaluateSeeds(seeds, partialResult);
      EXPECT_TRUE(partialResult.topSeeds.getEntries().contains(entry))
          << problem << ": " << entry.objectiveValue;
    }
  }
}

TEST(EquivalencePrunerTest, SLOW_LosesNoResultOnRandomGridsWithFilters) {
  std::mt19937 random = makeRandomEngine();
  int prunedRunCount = 0;
  for (int trial = 0; trial < 8; ++trial) {
    Problem problem = makePrunableProblem(random, 14, 17);
    problem.objective = kBirths;
    const ReferenceOutcomes reference(problem);
    for (const Objective objective : kObjectives) {
      problem.objective = objective;
      problem.fate =
          random() % 2 == 0 ? std::optional(static_cast<Fate>(random() % 3)) : std::nullopt;
      problem.top = 1 + static_cast<int>(random() % 3);
      const SeedSpace space(problem, choosePlanWithoutLevels(problem));
      prunedRunCount += expectPruningPreservesResult(space, reference) < 0.95 ? 1 : 0;
    }
  }
  EXPECT_GT(prunedRunCount, 10);
}

TEST(EquivalencePrunerTest, FormatOnePreservesLongTopList) {
  const Problem problem{.box = {5, 3}, .grid = {26, 26}, .top = 100};
  EXPECT_LT(expectPruningPreservesResult(SeedSpace(problem, 1), ReferenceOutcomes(problem)), 1);
}

TEST(EquivalencePrunerTest, SLOW_ExpandsSeedsWhenEvaluatorSkipsNone) {
  const SeedSpace space({.box = {5, 3}, .grid = {26, 26}, .top = 16});
  const EquivalencePruner pruner(space);
  const std::unique_ptr<WindowKernel> kernel = makeWindowKernel({});
  pruner.buildTables(*kernel);
  // Omit every prunable seed, as if other evaluators had pruned them in their own chunks.
  SeedBatch unskipped(1);
  space.enumerateSeeds({0, space.getChunkCount()})
      .forEach([&](std::uint64_t, SeedBits seedBits, int multiplicity) {
        if (isEvaluated(pruner, seedBits[0])) unskipped.addRange(seedBits, 1, multiplicity);
      });
  const auto evaluateWith = [&](auto&& evaluator) {
    PartialResult partialResult{TopK(space.getProblem().top)};
    evaluateSeeds(evaluator, space, unskipped, partialResult);
    return partialResult;
  };
  const PartialResult expected = ReferenceOutcomes(space.getProblem()).computeExpectedResult(space);
  EXPECT_FALSE(haveSameTopSeedsAndCensus(evaluateWith(*makeReferenceEvaluator(space)), expected));
  EXPECT_TRUE(haveSameTopSeedsAndCensus(
      evaluateWith(makePipeline(makeReferenceEvaluator(space), pruner, false)), expected));
}

TEST(EquivalencePrunerTest, SLOW_SplitRowPruningLosesNoWinnerOrTie) {
  const std::vector<Problem> problems = {
      {.box = {6, 4}, .grid = {8, 10}, .top = 40},
      {.box = {4, 6}, .grid = {8, 8}, .objective = kLifespan, .top = 30},
      {.box = {6, 4}, .grid = {10, 10}, .rule = Rule::parse("B36/S23"), .objective = kPeak},
  };
  for (const Problem& problem : problems) {
    const SeedSpace space(problem);
    const PartialResult expected = evaluateSeedSpace(*makeBitSlicedEvaluator(space), space);
    const auto countEvaluatedSeeds = [&](const SeedSpace& versionedSpace) {
      BitSlicedStatistics statistics;
      const EquivalencePruner pruner(versionedSpace);
      BatchPipeline pipeline =
          makePipeline(makeBitSlicedEvaluator(versionedSpace, &statistics), pruner);
      EXPECT_TRUE(haveSameTopSeedsAndCensus(evaluateSeedSpace(pipeline, versionedSpace), expected))
          << problem;
      return statistics.seedCount;
    };
    EXPECT_LT(countEvaluatedSeeds(space), countEvaluatedSeeds(SeedSpace(problem, 2)) * 9 / 10)
        << problem;
  }
}

/// The window has fewer assignments of its variable cells than the widest vectors have lanes.
TEST(EquivalencePrunerTest, FindsEquivalentSeedsInSmallestWindowOnEveryTarget) {
  const SeedSpace space({.box = {5, 4}, .grid = {12, 12}});
  const EdgeWindowTable windowTable(space, {}, 4);
  const std::uint64_t corner = std::uint64_t{1} << space.getEncoding().getBitIndex({0, 0});
  runOnEachInstructionSet([&] {
    // Up to two cells die at once, and three or four make a block.
    EXPECT_EQ(windowTable.findEquivalentSeeds(corner, *makeWindowKernel({})).size(), 11);
  });
}

/// A beacon alternates between 6 and 8 cells. With an extra isolated cell in the seed, its cycle
/// starts at the 8-cell phase.
TEST(EquivalencePrunerTest, ExpandsIntoOtherCyclePhaseForFinalPopulation) {
  const SeedSpace space({.box = {5, 5}, .grid = {13, 13}, .objective = kFinal});
  const EquivalencePruner pruner(space);
  SeedBatch beacon(1);
  const auto seedBits =
      space.getEncoding().encodeRows({".....", "**...", "*....", "...*.", "..**."});
  beacon.addRange(seedBits.value_or(std::vector<std::uint64_t>{0}), 1, 1);
  PartialResult partialResult{TopK(1, RankedSeed{7, 25, {}})};
  makePipeline(makeBitSlicedEvaluator(space), pruner).evaluateSeeds(beacon, partialResult);
  ASSERT_EQ(partialResult.topSeeds.getEntries().size(), 1);
  EXPECT_EQ(partialResult.topSeeds.getEntries().begin()->objectiveValue, 8);
}

/// The first chunks have sparse seeds, which have very many equivalents with the same lifespan.
TEST(EquivalencePrunerTest, ExpandsFewSeedsInFirstChunksOfLargeBox) {
  for (const std::optional<Fate> fate : {std::optional<Fate>(), std::optional(Fate::dies)}) {
    const SeedSpace space({.box = {7, 7}, .grid = {7, 7}, .objective = kLifespan, .fate = fate}, 3);
    const EquivalencePruner pruner(space);
    BitSlicedStatistics statistics;
    BatchPipeline pipeline =
        makePipeline(makeBitSlicedEvaluator(space, &statistics), pruner, false);
    PartialResult partialResult;
    const SeedBatch seeds = space.enumerateSeeds({0, 1024});
    pipeline.evaluateSeeds(seeds, partialResult);
    EXPECT_GE(partialResult.topSeeds.getBest()->objectiveValue, pruner.getMinThreshold());
    EXPECT_LT(statistics.seedCount, 2 * seeds.size());
  }
}

TEST(EquivalencePrunerTest, WarmUpReachesThresholdForPruning) {
  const SeedSpace space({.box = {6, 5}, .grid = {13, 13}, .objective = kLifespan});
  const EquivalencePruner pruner(space);
  PartialResult partialResult;
  warmUpThreshold(*makeBitSlicedEvaluator(space), space, kDefaultMaxTicks, partialResult);
  EXPECT_GE(partialResult.topSeeds.getBest()->objectiveValue, pruner.getMinThreshold());
  EXPECT_EQ(partialResult.coveredSeedCount, 0);
}

TEST(EquivalencePrunerTest, MatchesIndependentBruteForce) {
  for (const Objective objective : {kBirths, kLifespan, kFinal}) {
    const Problem problem{.box = {7, 2}, .grid = {19, 19}, .objective = objective};
    ASSERT_TRUE(SeedSpace(problem).getPlan().pruning.isEnabled());
    EXPECT_EQ(makeComparableResult(run(problem)), searchByBruteForce(problem)) << problem;
  }
}

/// A finished chunk depends on the equivalence classes of its format version, so these values must
/// never change. Those of format 1 are from release 1.0.
TEST(EquivalencePrunerTest, EquivalenceClassesAreFrozenPerFormatVersion) {
  struct PinnedCase {
    int formatVersion;
    Problem problem;
    std::array<std::int64_t, 3> deltaThresholdAndSeedCount;
  };
  const std::vector<PinnedCase> pinnedCases = {
      {1, {.box = {5, 5}, .grid = {13, 13}}, {81, 324, 101}},
      {1, {.box = {5, 5}, .grid = {32, 32}, .objective = kLifespan}, {0, 8, 397}},
      {1, {.box = {6, 5}, .grid = {6, 5}}, {30, 120, 837}},
      {1,
       {.box = {7, 7}, .grid = {11, 11}, .border = Border::torus, .top = 100'000},
       {121, 484, 310}},
      {1, {.box = {6, 5}, .grid = {13, 13}, .objective = kPeak}, {0, 0, 0}},
      {1, {.box = {6, 5}, .grid = {13, 13}, .rule = Rule::parse("B36/S23")}, {0, 0, 0}},
      {2, {.box = {5, 5}, .grid = {13, 13}}, {81, 324, 436}},
      {2, {.box = {5, 5}, .grid = {13, 13}, .top = 1000}, {0, 0, 0}},
      {2, {.box = {6, 5}, .grid = {6, 5}}, {30, 120, 837}},
      {2, {.box = {6, 5}, .grid = {13, 13}, .objective = kPeak}, {0, 57, 454}},
      {2, {.box = {6, 5}, .grid = {13, 13}, .rule = Rule::parse("B36/S23")}, {90, 360, 329}},
      {3, {.box = {5, 5}, .grid = {13, 13}}, {81, 324, 436}},
      {3, {.box = {6, 5}, .grid = {6, 5}}, {30, 120, 837}},
      {3, {.box = {6, 5}, .grid = {13, 13}, .objective = kPeak}, {0, 57, 1379}},
      {3, {.box = {6, 5}, .grid = {13, 13}, .objective = kPeriod}, {0, 0, 454}},
      {3, {.box = {7, 4}, .grid = {9, 8}, .objective = kLifespan}, {0, 8, 1031}},
      {3, {.box = {7, 5}, .grid = {12, 12}}, {99, 396, 3107}},
  };
  for (const PinnedCase& pinned : pinnedCases) {
    const SeedSpace space(pinned.problem, pinned.formatVersion);
    const EquivalencePruner pruner(space);
    const std::unique_ptr<WindowKernel> kernel = makeWindowKernel(pinned.problem.rule);
    std::int64_t count = 0;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
      count += std::ssize(collectEquivalentSeeds(
          pruner, seed * 0x9E3779B97F4A7C15 % space.getSeedCount(), *kernel));
    }
    EXPECT_EQ((std::array{pruner.getMaxValueDelta(), pruner.getMinThreshold(), count}),
              pinned.deltaThresholdAndSeedCount)
        << "format " << pinned.formatVersion << " " << pinned.problem;
  }
}

}  // namespace
}  // namespace lifesearch
