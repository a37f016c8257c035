#include <gmock/gmock.h>

#include <random>

#include "engine/game.h"
#include "engine/plane/plane.h"
#include "engine/plane/plane_game.h"
#include "engine/transform.h"
#include "tests/support/random_problem.h"
#include "tests/support/reference_plane.h"

namespace lifesearch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

struct Spaceship {
  std::string_view rule;
  std::string_view apgcode;
  int period;
};

// The knightship and the Cordership leave sparks that die far from the rest of the ship.
constexpr Spaceship kKnightship{
    "B37/S2-i34q",
    "xq42_ye653zy242eybkk4zymo8ogzy884c62cy223gi0kh32zoc4ccy331kopgy611z76pr2gk2y3qmtzw1221", 42};
constexpr Spaceship kCordership{
    "B3/S23",
    "xq96_yzyy4e1msgzyzyzw167y8cczyzyzciczyzyzy5gyb33zyzyl8s0soyd343y3oggy8oozyzy7sy4gy461yk49dq052"
    "zyzy826ik465c12yu321y186czyso8ozyshh9ogy5cgmgogkgb5zyr27d0877y78kgeyegcozylsy4gyfoozym26ik465c"
    "12y433yc11259p0cgzyzy9ooya11zyvgoggzy9g0gy3g0ogy04a1951dc72zgo4ogy31303r4y1321z0106ruzw8gy28kk"
    "8zw2jjgyo8okz0324447y72552zy2ggzy211zyacc",
    96};
constexpr Spaceship kLongPeriodShip{"B2k3-ejkn4ciknqt5-akqr/S01e2ae3-aceq4cikqtyz5-cek6cin7",
                                    "xq298_39", 298};

/// Returns a random phase of `ship`, with its bounding box at (0, 0).
Cells makeRandomPhase(const Spaceship& ship, std::mt19937& random) {
  Plane plane(decodeApgcode(ship.apgcode).value_or(Cells{}), Rule::parse(ship.rule));
  for (auto tickCount = random() % ship.period; tickCount > 0; --tickCount) plane.tick();
  Cells cells = plane.getLiveCells();
  moveToOrigin(cells);
  return cells;
}

TEST(SpaceshipTest, SettlesAtGenerationZeroInRandomPhasesAndPlacements) {
  std::mt19937 random = makeRandomEngine();
  std::uniform_int_distribution offset(-40, 40);
  for (const Spaceship& ship : {kKnightship, kCordership, kLongPeriodShip}) {
    for (int shipCount = 1; shipCount <= 3; ++shipCount) {
      const Transform transform = kAllTransforms[random() % kAllTransforms.size()];
      Cells seed;
      for (int index = 0; index < shipCount; ++index) {
        const int dx = (600 * index) + offset(random);
        const int dy = offset(random);
        for (const Cell cell : makeRandomPhase(ship, random)) {
          seed.push_back(transform(translateCell(cell, dx, dy), {}));
        }
      }
      const PlaneGame game = playOnPlane(seed, Rule::parse(ship.rule), {.maxTicks = 2000});
      EXPECT_THAT(game.objects, ElementsAre(Pair(ship.apgcode, shipCount))) << game.whyUnsettled;
      EXPECT_EQ(game.outcome.lifespan, 0);
    }
  }
}

TEST(SpaceshipTest, ExtraDyingCellIsNotASpark) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 10; ++trial) {
    Cells seed = makeRandomPhase(kKnightship, random);
    seed.emplace_back(-5, -5);
    const Outcome outcome = playOnPlane(seed, Rule::parse(kKnightship.rule), {}).outcome;
    EXPECT_EQ(outcome.lifespan, 1);
    EXPECT_EQ(outcome.ships, 1);
  }
}

// A block is placed around the ship, where it is hit by the ship, hit by a spark, or missed.
TEST(SpaceshipTest, SettlesAtGenerationZeroExactlyWhenShipAndSparksMissBlock) {
  std::mt19937 random = makeRandomEngine();
  const Rule rule = Rule::parse(kKnightship.rule);
  int hitCount = 0;
  constexpr int kTrialCount = 60;
  for (int trial = 0; trial < kTrialCount; ++trial) {
    const Cells ship = makeRandomPhase(kKnightship, random);
    const int position = static_cast<int>(random() % 100) - 30;
    const int side = trial % 2 == 0 ? -6 : 50;
    const Cells block =
        parseCells("**/**", trial % 4 < 2 ? Cell(position, side) : Cell(side, position));
    Cells seed = ship;
    seed.append_range(block);
    Plane shipAlone(ship, rule);
    Plane both(seed, rule);
    bool isHit = false;
    for (int tick = 0; tick < 3000 && !isHit; ++tick) {
      isHit =
          shipAlone.tick() != both.tick() || shipAlone.getPopulation() + 4 != both.getPopulation();
    }
    hitCount += isHit ? 1 : 0;
    const Outcome outcome = playOnPlane(seed, rule, {.maxTicks = 300}).outcome;
    EXPECT_EQ(outcome.ships == 1 && outcome.lifespan == 0, !isHit) << trial;
  }
  EXPECT_GT(hitCount, 0);
  EXPECT_LT(hitCount, kTrialCount);
}

TEST(SpaceshipTest, PeriodLimitIsMaxTicks) {
  const Cells seed = decodeApgcode(kLongPeriodShip.apgcode).value_or(Cells{});
  const Rule rule = Rule::parse(kLongPeriodShip.rule);
  EXPECT_EQ(playOnPlane(seed, rule, {.maxTicks = 298}).outcome.ships, 1);
  EXPECT_THROW(checkSettled(playOnPlane(seed, rule, {.maxTicks = 297})), GameTooLong);
}

TEST(SpaceshipTest, ReportsPendingCollision) {
  Cells seed = parseCells(".*./..*/***");
  seed.append_range(parseCells("**/**", {100'000, 100'000}));
  EXPECT_THAT(playOnPlane(seed, {}, {.maxTicks = 100}).whyUnsettled,
              HasSubstr("a spaceship has yet to pass or hit an object"));
}

}  // namespace
}  // namespace lifesearch
