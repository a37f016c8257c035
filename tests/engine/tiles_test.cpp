#include <gmock/gmock.h>

#include <random>
#include <set>

#include "engine/game.h"
#include "engine/plane/cells.h"
#include "engine/plane/plane.h"
#include "engine/tiles/grid_simulator.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/process.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"
#include "tests/support/reference_plane.h"

namespace lifesearch {
namespace {

Cells sortInReadingOrder(Cells cells) {
  std::ranges::sort(cells, RowMajorOrder());
  return cells;
}

/// The grid sizes put the border at every offset in a tile and a page, and include grids smaller
/// than one tile.
Universe makeRandomUniverse(std::mt19937& random) {
  const auto randomSide = [&] {
    return 1 + static_cast<int>(random() % (random() % 3 == 0 ? 5 : 130));
  };
  const Rule rule = random() % 3 == 0 ? makeRandomRule(random) : Rule{};
  return {rule, random() % 2 == 0 ? Border::torus : Border::dead, Size{randomSide(), randomSide()}};
}

World makeWorldWithSoup(const Universe& universe, int side, std::mt19937& random) {
  const Size grid = universe.grid.value_or(Size{});
  const Cell corner(random() % grid.width, random() % grid.height);
  Cells cells = makeRandomSoupAt(corner, {side, side}, random);
  for (Cell& cell : cells) cell = {cell.getX() % grid.width, cell.getY() % grid.height};
  World world(grid, universe.rule, universe.border);
  world.seed(cells);
  return world;
}

TEST(TileBoardTest, TicksAsWorldDoesOnEveryInstructionSet) {
  std::mt19937 random = makeRandomEngine();
  runOnEachInstructionSet([&] {
    for (int trial = 0; trial < 40; ++trial) {
      const Universe universe = makeRandomUniverse(random);
      SCOPED_TRACE(universe.toString());
      World world = makeWorldWithSoup(universe, 24, random);
      TileBoard board(universe);
      board.loadSeed(world.getLiveCells());
      for (int tick = 0; tick < 60; ++tick) {
        board.tick();
        ASSERT_EQ(board.getBirthCount(), world.tick());
        ASSERT_EQ(board.getPopulation(), world.getPopulation());
      }
      ASSERT_EQ(sortInReadingOrder(board.getLiveCells()), world.getLiveCells());
    }
  });
}

TEST(TileBoardTest, BecomesInactiveExactlyWhenStateRepeatsAfterTwoTicks) {
  TileBoard board({});
  board.loadSeed(parseCells("***/.*."));  // A traffic light from generation 9.
  while (!board.isInactive()) board.tick();
  EXPECT_EQ(board.getGeneration(), 11);
  for (int tick = 0; tick < 3; ++tick) {
    board.tick();
    EXPECT_EQ(board.getBirthCount(), 8);
    EXPECT_EQ(board.getPopulation(), 12);
  }
}

TEST(GridSimulatorTest, MatchesWorldOutcomesAndTickLimit) {
  std::mt19937 random = makeRandomEngine();
  std::set<std::int64_t> periods;
  for (int trial = 0; trial < 250; ++trial) {
    Universe universe = makeRandomUniverse(random);
    if (universe.rule != Rule{}) universe.grid = {1 + (trial % 6), 1 + (trial % 5)};
    const World world = makeWorldWithSoup(universe, 5, random);
    GridSimulator simulator(universe);
    SCOPED_TRACE(universe.toString());
    constexpr int kLimit = 5000;
    const std::optional<Outcome> game = simulator.simulate(world.getLiveCells(), kLimit);
    if (!game) {
      ASSERT_THROW(static_cast<void>(playGame(world, kLimit)), GameTooLong);
      continue;
    }
    periods.insert(game->period);
    ASSERT_EQ(*game, playGame(world));
    ASSERT_EQ(simulator.simulate(world.getLiveCells(), game->getTickCount()), game);
    ASSERT_EQ(simulator.simulate(world.getLiveCells(), game->getTickCount() - 1), std::nullopt);
  }
  EXPECT_GT(periods.size(), 10U);
}

TEST(PlaneTest, MatchesReferencePlaneAtAnyOffset) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 12; ++trial) {
    const Rule rule = trial % 3 == 0 ? makeRandomRule(random) : Rule{};
    const Cell corner(static_cast<int>(random() % 400) - 200,
                      static_cast<int>(random() % 400) - 200);
    Cells cells = makeRandomSoupAt(corner, {12, 12}, random);
    Plane plane(cells, rule);
    for (int tick = 0; tick < (rule == Rule{} ? 100 : 12); ++tick) {
      const Cells before = std::exchange(cells, stepReference(cells, rule));
      plane.tick();
      ASSERT_EQ(sortInReadingOrder(plane.getLiveCells()), cells) << rule.toString();
      ASSERT_EQ(sortInReadingOrder(Plane(plane).getLiveCellsBeforeTick()), before);
    }
  }
}

TEST(PlaneTest, TicksAsGollyDoes) {
  if (runShellCommand("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  std::mt19937 random = makeRandomEngine();
  for (const std::string rule : {"B3/S23", "B36/S23", "B3/S2-i34q"}) {
    const Cells soup = makeRandomSoupAt({0, 0}, {30, 30}, random);
    std::string rle = "x = 30, y = 30, rule = " + rule + "\n";
    for (int i = 0; i < 900; ++i) {
      rle += std::ranges::count(soup, Cell(i % 30, i / 30)) > 0 ? "o" : "b";
      if (i % 30 == 29) rle += "$\n";
    }
    // Every hundredth generation with its population, which has commas between the thousands.
    const std::string expected =
        runShellCommand("cat >in.rle && bgolly -m 3000 -i 100 in.rle | tr -d , | grep '^[0-9]*: '",
                        {}, rle + "!")
            .out;
    Plane plane(soup, Rule::parse(rule));
    std::string actual;
    for (int tick = 0; tick <= 3000; ++tick, plane.tick()) {
      if (tick % 100 == 0) {
        actual += std::to_string(tick) + ": " + std::to_string(plane.getPopulation()) + '\n';
      }
    }
    EXPECT_EQ(actual, expected) << rule;
  }
}

TEST(PlaneTest, HasNoEdge) {
  for (const int direction : {-1, 1}) {
    Cells glider = parseCells(".*./..*/***");
    for (Cell& cell : glider) cell = {direction * cell.getX(), direction * cell.getY()};
    Plane plane(glider);
    for (int tick = 0; tick < 100'000; ++tick) plane.tick();
    for (Cell& cell : glider) cell = translateCell(cell, direction * 25'000, direction * 25'000);
    EXPECT_EQ(sortInReadingOrder(plane.getLiveCells()), sortInReadingOrder(glider));
  }
}

TEST(PlaneTest, ActiveRegionExcludesShipsUnlessOnlyShipsRemain) {
  Cells cells = parseCells(".*./..*/***", {50, 60});
  EXPECT_EQ(Plane(cells).getActiveRegion(), (Region{50, 60, 53, 63}));
  std::ranges::copy(parseCells("**/**", {-4, 7}), std::back_inserter(cells));
  EXPECT_EQ(Plane(cells).getActiveRegion(), (Region{-4, 7, -2, 9}));
}

}  // namespace
}  // namespace lifesearch
