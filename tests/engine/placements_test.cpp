#include "engine/plane/placements.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/plane/cells.h"
#include "engine/plane/plane.h"

namespace lifesearch {
namespace {

TEST(PlacementsTest, MatchObjectCountsAndLiveCellsAtLifespan) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): reproducible
  for (int trial = 0; trial < 60; ++trial) {
    Cells seed = {{0, 0}};
    for (int i = 1; i < 36; ++i) {
      if (random() % 2 == 0) seed.emplace_back(i % 6, i / 6);
    }
    const PlaneGame game = playOnPlane(seed, {}, {});
    Plane plane(seed);
    for (std::int64_t i = 0; i < game.outcome.lifespan; ++i) plane.tick();
    const Cells liveCells = plane.getLiveCells();
    ObjectCounts counts;
    for (const ObjectPlacement& placement : findPlacements(seed, {}, {})) {
      ++counts[placement.apgcode];
      // The top row of a spaceship or blinker has a live cell among its first 5.
      if (!placement.velocity && placement.apgcode != "xp2_7") continue;
      EXPECT_TRUE(std::ranges::any_of(liveCells, [&](Cell cell) {
        const int dx = cell.getX() - placement.corner.getX();
        return cell.getY() == placement.corner.getY() && dx >= 0 && dx < 5;
      }));
    }
    EXPECT_EQ(counts, game.objects);
  }
}

}  // namespace
}  // namespace lifesearch
