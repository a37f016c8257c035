#include "engine/world.h"

#include <gmock/gmock.h>

#include <random>

#include "support/errors.h"
#include "tests/support/random_rule.h"
#include "tests/support/world_builders.h"

namespace lifesearch {
namespace {

using testing::ElementsAre;

TEST(WorldTest, IsTenByTenAndEmptyByDefault) {
  const World world;
  EXPECT_EQ(world.getGridSize(), (Size{10, 10}));
  EXPECT_EQ(world.getPopulation(), 0);
}

TEST(WorldTest, BlinkerTurnsUprightAfterOneGeneration) {
  World world = makeWorldFromRows({"...", "***", "..."});
  EXPECT_EQ(world.tick(), 2);
  EXPECT_THAT(formatWorldRows(world), ElementsAre(".*.", ".*.", ".*."));
}

TEST(WorldTest, NothingIsBornBeyondADeadBorder) {
  World world = makeWorldFromRows({"***", "...", "..."});
  world.tick();
  EXPECT_THAT(formatWorldRows(world), ElementsAre(".*.", ".*.", "..."));
  EXPECT_EQ(world.get({1, 0}), '*');
  EXPECT_EQ(world.get({1, -1}), ' ');
}

TEST(WorldTest, GliderMovesOneCellDiagonallyInFourTicks) {
  World world = makeWorldFromRows({".*..", "..*.", "***.", "...."});
  for (int i = 0; i < 4; ++i) world.tick();
  EXPECT_THAT(formatWorldRows(world), ElementsAre("....", "..*.", "...*", ".***"));
}

TEST(WorldTest, CopiesAreIndependent) {
  World original = makeWorldFromRows({"...", "***", "..."});
  const World constructed = original;
  World assigned;
  assigned = original;
  original.tick();
  EXPECT_THAT(formatWorldRows(constructed), ElementsAre("...", "***", "..."));
  EXPECT_THAT(formatWorldRows(assigned), ElementsAre("...", "***", "..."));
}

TEST(WorldTest, SurvivesSelfAssignmentAndMoves) {
  World world = makeWorldFromRows({"**", "*."});
  const World& same = world;
  world = same;
  World moved = std::move(world);
  world = std::move(moved);
  world.tick();
  EXPECT_THAT(formatWorldRows(world), ElementsAre("**", "**"));
}

TEST(WorldTest, RejectsInvalidSizesAndOutOfRangeCells) {
  EXPECT_THROW(World({0, 3}), BadArgument);
  EXPECT_THROW(World({3, 4097}), BadArgument);
  World world = makeWorldFromRows({"*."});
  EXPECT_THROW(world.seed({{1, 0}, {2, 0}}), std::out_of_range);
  EXPECT_THAT(formatWorldRows(world), ElementsAre("*."));
}

/// Applies the rule's definition to one cell at a time.
std::vector<std::string> computeNextRows(const World& world) {
  std::vector<std::string> rows = formatWorldRows(world);
  const auto isAliveAt = [&](int x, int y) {
    if (world.getBorder() == Border::dead) return world.isAlive({x, y});
    return world.isAlive({(x + world.getColumnCount()) % world.getColumnCount(),
                          (y + world.getRowCount()) % world.getRowCount()});
  };
  for (int y = 0; y < world.getRowCount(); ++y) {
    for (int x = 0; x < world.getColumnCount(); ++x) {
      unsigned block = 0;
      for (int i = 0; i < 9; ++i) {
        block |= isAliveAt(x - 1 + (i % 3), y - 1 + (i / 3)) ? 1U << i : 0;
      }
      rows[y][x] = world.getRule().getNextState(block) ? '*' : '.';
    }
  }
  return rows;
}

TEST(WorldTest, AGliderCrossesEveryEdgeOfATallTorus) {
  World world({20, 23}, {}, Border::torus);
  world.seed({{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}});
  const std::vector<Cell> start = world.getLiveCells();
  for (int tick = 0; tick < 4 * 20 * 23; ++tick) ASSERT_EQ(world.tick(), 2) << "tick " << tick;
  EXPECT_EQ(world.getLiveCells(), start);
}

TEST(WorldTest, TickFollowsTheDefinitionForAnyRuleSizeAndBorder) {
  std::mt19937 random(1);
  const auto randomBelow = [&](int bound) { return static_cast<int>(random() % bound); };
  for (int trial = 0; trial < 300; ++trial) {
    const Rule anyRule = makeRandomRule(random);
    World world({1 + randomBelow(70), 1 + randomBelow(trial % 5 == 0 ? 24 : 7)},
                trial % 3 == 0 ? anyRule : Rule{}, trial % 2 == 0 ? Border::dead : Border::torus);
    std::vector<Cell> cells;
    const int left = randomBelow(world.getColumnCount());
    const int top = randomBelow(world.getRowCount());
    for (int i = randomBelow(30); i > 0; --i) {
      cells.emplace_back((left + randomBelow(6)) % world.getColumnCount(),
                         (top + randomBelow(6)) % world.getRowCount());
    }
    world.seed(cells);
    for (int tick = 0; tick < 12; ++tick) {
      const std::vector<std::string> expected = computeNextRows(world);
      world.tick();
      ASSERT_EQ(formatWorldRows(world), expected) << "trial " << trial;
      std::vector<std::uint64_t> actualEncoding;
      std::vector<std::uint64_t> expectedEncoding;
      world.encodeState(actualEncoding);
      makeWorldFromRows(expected).encodeState(expectedEncoding);
      ASSERT_EQ(actualEncoding, expectedEncoding) << "trial " << trial;
    }
  }
}

}  // namespace
}  // namespace lifesearch
