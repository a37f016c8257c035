#include <gtest/gtest.h>

#include "search/run.h"
#include "tests/support/brute_force.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/random_problem.h"

namespace lifesearch {
namespace {

/// Returns std::nullopt if `solve` throws GameTooLong.
template <class Solve>
std::optional<ComparableResult> solveWithinTickLimit(Solve solve) {
  try {
    return solve();
  } catch (const GameTooLong&) {
    return std::nullopt;
  }
}

std::optional<ComparableResult> runComparableSearch(const Problem& problem,
                                                    const RunOptions& settings) {
  return solveWithinTickLimit([&] { return makeComparableResult(run(problem, settings)); });
}

void expectOnEveryTarget(const Problem& problem, const std::optional<ComparableResult>& expected,
                         std::int64_t maxTicks = kDefaultMaxTicks) {
  runOnEachInstructionSet([&] {
    EXPECT_EQ(runComparableSearch(problem, {.maxTicks = maxTicks}), expected)
        << problem << " --max-ticks " << maxTicks;
  });
}

/// Returns false if the search exceeds `maxTicks`. The engines must then agree on that.
[[nodiscard]] bool compareWithWorldEngine(const Problem& problem, std::int64_t maxTicks) {
  const std::optional<ComparableResult> expected =
      runComparableSearch(problem, {.engine = EngineKind::world, .maxTicks = maxTicks});
  expectOnEveryTarget(problem, expected, maxTicks);
  return expected.has_value();
}

void expectMatchesWorldEngine(const Problem& problem, std::int64_t maxTicks = kDefaultMaxTicks) {
  EXPECT_TRUE(compareWithWorldEngine(problem, maxTicks)) << problem << " exceeds " << maxTicks;
}

TEST(EnginesTest, AgreeWithABruteForceThatUsesNoSymmetry) {
  std::mt19937 random = makeRandomEngine();
  int finishedCount = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Problem problem = makeRandomProblem(random, 10);
    const std::int64_t maxTicks = trial % 5 == 0 ? 1 + random() % 150 : 1500;
    const auto expected =
        solveWithinTickLimit([&] { return searchByBruteForce(problem, maxTicks); });
    EXPECT_EQ(runComparableSearch(problem, {.engine = EngineKind::world, .maxTicks = maxTicks}),
              expected)
        << problem;
    expectOnEveryTarget(problem, expected, maxTicks);
    finishedCount += expected ? 1 : 0;
  }
  EXPECT_GT(finishedCount, 60);
}

/// Many seeds become a glider, which outlasts the bit-sliced stages and takes the scalar fallback.
TEST(EnginesTest, AgreeOnPeriodsThatAreLongerThanAnyStage) {
  expectMatchesWorldEngine({.box = {4, 3},
                            .grid = {42, 23},
                            .border = Border::torus,
                            .objective = kPeriod,
                            .census = true});
}

TEST(EnginesTest, AgreeOnSearchesLargeEnoughToFillTheQueues) {
  std::mt19937 random = makeRandomEngine();
  int finishedCount = 0;
  for (int trial = 0; trial < 20; ++trial) {
    finishedCount += compareWithWorldEngine(makeRandomProblem(random, 16), 1500) ? 1 : 0;
  }
  EXPECT_GT(finishedCount, 10);
}

TEST(EnginesTest, AgreeOnGridsLargeEnoughForTranspositionHits) {
  for (const char* rule : {"B3/S23", "B36/S125", "B3/S2-i34q"}) {
    const Problem problem{.box = {4, 3}, .grid = {27, 26}, .rule = Rule::parse(rule), .top = 3};
    const std::optional<ComparableResult> expected =
        runComparableSearch(problem, {.engine = EngineKind::world});
    ASSERT_TRUE(expected.has_value());
    expectOnEveryTarget(problem, expected);
  }
}

TEST(EnginesTest, AgreeOnTheCensusOfEveryObjective) {
  for (const Objective objective : kObjectives) {
    expectMatchesWorldEngine(
        {.box = {4, 3}, .grid = {13, 11}, .objective = objective, .census = true});
  }
}

TEST(EnginesTest, AgreeOnSamples) {
  std::mt19937 random = makeRandomEngine();
  int finishedCount = 0;
  for (int trial = 0; trial < 20; ++trial) {
    Problem problem = makeRandomProblem(random, 30);
    problem.sample = 1 + random() % 1500;
    finishedCount += compareWithWorldEngine(problem, 1500) ? 1 : 0;
  }
  EXPECT_GT(finishedCount, 10);
  expectMatchesWorldEngine({.box = {17, 13}, .grid = {20, 15}, .top = 5, .sample = 600});
}

TEST(EnginesTest, AgreeOnWidthsAroundOneAndTwoWords) {
  for (const int width : {63, 64, 65, 127, 128, 129}) {
    expectMatchesWorldEngine({.box = {3, 3}, .grid = {width, 9}, .top = 3});
    expectMatchesWorldEngine(
        {.box = {width - 1, 1}, .grid = {width, 2}, .rule = Rule::parse("B2/S1"), .maxCells = 1},
        200);
  }
}

TEST(EnginesTest, AgreeOnHugeGrids) {
  expectMatchesWorldEngine(
      {.box = {3, 3}, .grid = {261, 260}, .top = 4, .symmetry = Symmetry::d2Cross}, 3000);
  // B1 spreads at the speed of light, and then freezes.
  expectMatchesWorldEngine({.box = {2, 2},
                            .grid = {1023, 70},
                            .rule = Rule::parse("B1/S012345678"),
                            .border = Border::torus,
                            .census = true});
}

TEST(EnginesTest, AgreeWhenAccumulatorsOverflow) {
  expectMatchesWorldEngine(
      {.box = {3, 3}, .grid = {4, 5}, .rule = Rule::parse("B1357/S02"), .top = 3});
  expectMatchesWorldEngine(
      {.box = {3, 3}, .grid = {5, 6}, .rule = Rule::parse("B23/S34"), .top = 3});
}

TEST(EnginesTest, FailExactlyWhenTheLongestGamePassesMaxTicks) {
  const Problem problem{.box = {3, 3}, .grid = {8, 8}, .border = Border::torus};
  std::int64_t longest = 1;
  while (!runComparableSearch(problem, {.engine = EngineKind::world, .maxTicks = longest})) {
    ++longest;
  }
  expectOnEveryTarget(problem, searchByBruteForce(problem, longest), longest);
  expectOnEveryTarget(problem, std::nullopt, longest - 1);
}

TEST(EnginesTest, ThreadCountChangesNothing) {
  const Problem problem{
      .box = {5, 4}, .grid = {7, 7}, .objective = kFinal, .top = 50, .census = true};
  const auto singleThreaded = runComparableSearch(problem, {.threads = 1});
  ASSERT_TRUE(singleThreaded.has_value());
  for (const int threads : {2, 7}) {
    EXPECT_EQ(runComparableSearch(problem, {.threads = threads}), singleThreaded);
  }
}

}  // namespace
}  // namespace lifesearch
