#include "engine/plane/hash_life.h"

#include <gtest/gtest.h>

#include "engine/plane/stabilization_detector.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"
#include "tests/support/reference_plane.h"

namespace lifesearch {
namespace {

constexpr std::string_view kReplicator = "..***/.*..*/*...*/*..*./***..";

TEST(HashLifeTest, MatchesTilesInEveryPopulation) {
  std::mt19937 random = makeRandomEngine();
  std::size_t totalTickCount = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const Rule rule = trial % 2 == 0 ? Rule() : makeRuleNearLife(random);
    const Cells seed = makeRandomSoupAt({-1030, 1019}, {12, 12}, random);
    constexpr int kMaxPopulation = 300;
    const auto [cells, populations] = advanceWithHashLife(seed, rule, 2, kMaxPopulation, {});
    TileBoard board({.rule = rule});
    board.loadSeed(seed);
    for (const std::int32_t population : populations) {
      ASSERT_LE(board.getPopulation(), kMaxPopulation);
      board.tick();
      ASSERT_EQ(population, board.getPopulation()) << rule.toString();
    }
    if (board.getPopulation() <= kMaxPopulation) {
      EXPECT_TRUE(std::ranges::is_permutation(cells, board.getLiveCells()));
    }
    totalTickCount += populations.size();
  }
  EXPECT_GT(totalTickCount, 8 * kHashLifeStepTicks);
}

TEST(HashLifeTest, SkipsReplicatorToItsLimitWithTheSameReport) {
  const Rule highLife = Rule::parse("B36/S23");
  StabilizationDetector skipping(highLife);
  StabilizationDetector ticking(highLife, true, false);
  for (StabilizationDetector* const detector : {&skipping, &ticking}) {
    EXPECT_EQ(detector->simulate(parseCells(kReplicator), {.maxTicks = 9000}), Outcome{});
  }
  EXPECT_EQ(skipping.getSkippedTickCount(), 6 * kHashLifeStepTicks);
  EXPECT_EQ(skipping.describeUnsettledGame().whyUnsettled,
            ticking.describeUnsettledGame().whyUnsettled);
}

// Two loafers spread the game, and a glider meets a block in its last quarter.
TEST(HashLifeTest, GameThatSettlesAfterTheSkipHasItsExactOutcome) {
  const Cells loafer =
      parseCells(".**..*.**/*..*..**./.*.*/..*/........*/......***/.....*/......*/.......**");
  Cells seed = parseCells(".*./..*/***", {0, 20});
  seed.append_range(parseCells("**/**", {1300, 1320}));
  for (const Cell cell : loafer) {
    seed.insert(seed.end(), {translateCell(cell, -30, 0), {2000 - cell.getX(), cell.getY()}});
  }
  const PlaneLimits limits{.maxTicks = 6000};
  const Outcome expected = StabilizationDetector({}, true, false).simulate(seed, limits);
  EXPECT_GT(expected.lifespan, 5000);
  EXPECT_EQ(StabilizationDetector(Rule()).simulate(seed, limits), expected);
}

}  // namespace
}  // namespace lifesearch
