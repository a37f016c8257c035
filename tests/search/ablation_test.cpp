#include "search/scheduler/ablation.h"

#include <gtest/gtest.h>

#include "search/seeds/seed_space.h"
#include "tests/support/brute_force.h"

namespace lifesearch {
namespace {

void expectSameAnswerWithoutEachOptimization(const Problem& problem) {
  const PartialResult expected = runAblation(problem, std::nullopt);
  ASSERT_EQ(expected.topSeeds.getEntries().size(), problem.top);
  for (std::size_t index = 0; index < kOptimizationNames.size(); ++index) {
    EXPECT_TRUE(haveSameAnswer(runAblation(problem, static_cast<Optimization>(index)), expected))
        << kOptimizationNames[index] << ", " << problem;
  }
}

TEST(AblationTest, PreservesResultWithEquivalencePruning) {
  const Problem problem{.box = {8, 2}, .grid = {13, 13}};
  const PruningPlan plan = SeedSpace(problem).getPlan().pruning;
  ASSERT_TRUE(plan.splitsRows && plan.rowWindowWidth > 0);
  expectSameAnswerWithoutEachOptimization(problem);
}

TEST(AblationTest, PreservesResultOnLargeGrid) {
  expectSameAnswerWithoutEachOptimization({.box = {4, 3}, .grid = {64, 23}});
}

TEST(AblationTest, PreservesLongTopListUnderTotalisticRule) {
  expectSameAnswerWithoutEachOptimization(
      {.box = {4, 3}, .grid = {13, 12}, .rule = Rule::parse("B36/S23"), .top = 100});
}

TEST(AblationTest, PreservesResultOnFullTorus) {
  expectSameAnswerWithoutEachOptimization(
      {.box = {4, 4}, .grid = {4, 4}, .border = Border::torus, .objective = kLifespan});
}

TEST(AblationTest, PreservesCensusAndObjectsOnPlane) {
  expectSameAnswerWithoutEachOptimization({.box = {3, 3}, .census = true, .objects = true});
}

TEST(AblationTest, DetectsDifferentAnswers) {
  EXPECT_FALSE(haveSameAnswer(runAblation({.box = {3, 3}, .grid = {5, 5}}, std::nullopt),
                              runAblation({.box = {3, 3}, .grid = {9, 9}}, std::nullopt)));
}

}  // namespace
}  // namespace lifesearch
