#include "engine/plane/glider_escape.h"

#include <gtest/gtest.h>

#include "engine/tiles/tile_board.h"
#include "tests/support/random_problem.h"
#include "tests/support/reference_plane.h"

namespace lifesearch {
namespace {

TEST(GliderEscapeTest, RequiresGliderAndDiagonalSpeedLimit) {
  EXPECT_TRUE(supportsEscapeProof(Rule()));
  EXPECT_TRUE(supportsEscapeProof(Rule::parse("B36/S23")));
  EXPECT_FALSE(supportsEscapeProof(Rule::parse("B34/S34")));
  // This rule has the glider, but a diagonal edge can advance on two consecutive ticks.
  const Rule fasterRule = Rule::parse("B3/S235a");
  EXPECT_EQ(playOnPlane(parseCells(".*./..*/***"), fasterRule, {}).outcome.ships, 1);
  EXPECT_FALSE(supportsEscapeProof(fasterRule));
}

TEST(GliderEscapeTest, MatchesReferenceAndPersists) {
  std::mt19937 random = makeRandomEngine();
  int escapeCount = 0;
  for (int trial = 0; trial < 100; ++trial) {
    TileBoard board({});
    board.loadSeed(makeRandomSoupAt({-3, -3}, {6, 6}, random));
    std::array<bool, 2> hadEscape{};  // By the parity of the generation.
    for (; board.getGeneration() < 200; board.tick()) {
      const bool hasEscape = findEscapedGlider(board.getLiveCells()).has_value();
      ASSERT_EQ(hasEscape, hasLeadingGliderInReference(board.getLiveCells()));
      ASSERT_GE(hasEscape, std::exchange(hadEscape.at(board.getGeneration() % 2), hasEscape));
    }
    escapeCount += hadEscape[0] ? 1 : 0;
  }
  EXPECT_GT(escapeCount, 5);
}

}  // namespace
}  // namespace lifesearch
