#include <gtest/gtest.h>

#include "search/run.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"

namespace lifesearch {
namespace {

TEST(PlaneSearchTest, WholeResultsAgreeWithABruteForceOfEverySeed) {
  std::mt19937 random = makeRandomEngine();
  int trialsWithUnsettled = 0;
  int trialsWithObjects = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Problem problem = makeRandomPlaneProblem(random, trial % 10 == 0 ? 11 : 8);
    const ComparableResult expected = searchByBruteForce(problem);
    EXPECT_EQ(makeComparableResult(run(problem, {.threads = 1 + (trial % 2)})), expected)
        << problem;
    EXPECT_EQ(makeComparableResult(run(problem, {.engine = EngineKind::world, .threads = 1})),
              expected)
        << problem;
    trialsWithUnsettled += expected.unsettled > 0 ? 1 : 0;
    trialsWithObjects += expected.objects.empty() ? 0 : 1;
  }
  EXPECT_GT(trialsWithUnsettled, 5);
  EXPECT_GT(trialsWithObjects, 5);
}

TEST(PlaneSearchTest, SkipsEscapesOnlyIfNoSpaceshipCanPassTheFilters) {
  const auto skipsEscapes = [](Problem problem) {
    problem.box = {3, 3};
    return SeedSpace(problem).getPlan().skipsEscapes;
  };
  EXPECT_TRUE(skipsEscapes({.fate = Fate::oscillates}));
  EXPECT_TRUE(skipsEscapes({.becomes = "xs4_33"}));
  EXPECT_TRUE(skipsEscapes({.reaches = "***/*.*/*.*"}));
  EXPECT_FALSE(skipsEscapes({.period = 1}));
  EXPECT_FALSE(skipsEscapes({.becomes = "xq4_153"}));
  EXPECT_FALSE(skipsEscapes({.reaches = "**./.**/.*."}));
  EXPECT_FALSE(skipsEscapes({.objective = kFewestCells, .fate = Fate::unsettled}));
  EXPECT_FALSE(skipsEscapes({.rule = Rule::parse("B34/S34"), .fate = Fate::dies}));
}

// The limits are around the generation in which the first glider of the R-pentomino escapes.
TEST(PlaneSearchTest, UnsettledExcludesExactlyTheSeedsWithAnEscapeWithinTheLimit) {
  std::set<std::uint64_t> unsettledCounts;
  for (std::int64_t maxTicks = 130; maxTicks < 142; ++maxTicks) {
    const Problem problem{.box = {3, 3}, .fate = Fate::still, .maxTicks = maxTicks};
    const ComparableResult expected = searchByBruteForce(problem);
    for (const EngineKind engine : {EngineKind::fast, EngineKind::world}) {
      EXPECT_EQ(makeComparableResult(run(problem, {.engine = engine, .threads = 1})), expected);
    }
    unsettledCounts.insert(expected.unsettled);
  }
  EXPECT_GT(unsettledCounts.size(), 2U);
}

TEST(PlaneSearchTest, AgreesWithABruteForceUnderAnyRule) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 4; ++trial) {
    const Problem problem{.box = {3, 1},
                          .rule = makeRandomRule(random),
                          .top = 8,
                          .census = true,
                          .objects = true,
                          .maxTicks = 20};
    EXPECT_EQ(makeComparableResult(run(problem, {.threads = 1})), searchByBruteForce(problem))
        << problem;
  }
}

TEST(PlaneSearchTest, OptimizationsPreserveSampleResults) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 20; ++trial) {
    Problem problem = makeRandomPlaneProblem(random, 30);
    problem.sample = 1 + random() % 300;
    EXPECT_EQ(makeComparableResult(run(problem, {.threads = 1})),
              makeComparableResult(run(problem, {.engine = EngineKind::world, .threads = 1})))
        << problem;
  }
}

}  // namespace
}  // namespace lifesearch
