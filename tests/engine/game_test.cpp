#include "engine/game.h"

#include <gtest/gtest.h>

#include "tests/support/world_builders.h"

namespace lifesearch {
namespace {

World makeGliderOnTorus() {
  World world({8, 8}, {}, Border::torus);
  world.seed({{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}});
  return world;
}

TEST(GameTest, CountsTheTickThatCompletesTheCycle) {
  EXPECT_EQ(playGame(makePuzzleWinner()),
            (Outcome{.births = 596, .lifespan = 66, .period = 2, .peak = 40, .final = 3}));
}

TEST(GameTest, DistinguishesTheThreeFates) {
  EXPECT_EQ(playGame(World()), (Outcome{.period = 1}));
  EXPECT_EQ(playGame(makeWorldFromRows({"*"})).describeEnding(), "dies out at generation 1");
  EXPECT_EQ(playGame(makeWorldFromRows({"**", "**"})).describeEnding(),
            "is still from generation 0");
  EXPECT_EQ(playGame(makeGliderOnTorus()).describeEnding(),
            "oscillates with period 32 from generation 0");
}

TEST(GameTest, HashCollisionsChangeNothing) {
  const StateHash constant = [](std::span<const std::uint64_t>) { return std::size_t{7}; };
  for (const World& world : {makePuzzleWinner(), makeGliderOnTorus()}) {
    EXPECT_EQ(playGame(world, kDefaultMaxTicks, {.hash = constant}), playGame(world));
  }
}

TEST(GameTest, FailsExactlyWhenLifespanPlusPeriodExceedsTheLimit) {
  EXPECT_EQ(playGame(makePuzzleWinner(), 68).births, 596);
  EXPECT_THROW(static_cast<void>(playGame(makePuzzleWinner(), 67)), GameTooLong);
}

TEST(GameTest, SparseStateHistoryPreservesOutcome) {
  const World world = makePuzzleWinner();
  const CycleDetectionOptions sparseHistory{.fullHistoryLength = 16};
  Game game(world, {}, sparseHistory);
  while (game.advanceGeneration()) {
  }
  EXPECT_GT(game.getGeneration(), 68) << "the repeat is seen late";
  EXPECT_EQ(game.getOutcome(), playGame(world));
  EXPECT_EQ(playGame(world, 68, sparseHistory), playGame(world));
  EXPECT_THROW(static_cast<void>(playGame(world, 67, sparseHistory)), GameTooLong);
}

}  // namespace
}  // namespace lifesearch
