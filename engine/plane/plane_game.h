#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "engine/cell.h"
#include "engine/outcome.h"
#include "engine/plane/growth.h"
#include "engine/plane/objects.h"
#include "engine/rule.h"

namespace lifesearch {

inline constexpr std::int64_t kDefaultPlaneTicks = 100'000;
inline constexpr std::int64_t kMaxPlaneTicks = 100'000'000;

/// A game that exceeds any of these limits is unsettled.
struct PlaneLimits {
  std::int64_t maxTicks = kDefaultPlaneTicks;  ///< Limit on lifespan + period.
  std::int64_t boxArea = 0;                    ///< Cell count of the seed's box.

  /// The limit on the population.
  [[nodiscard]] std::int64_t getMaxPopulation() const { return 100'000 + boxArea; }

  /// The limit on the period of a spaceship, which is not part of the game's period.
  [[nodiscard]] std::int64_t getMaxShipPeriod() const {
    return std::max<std::int64_t>(maxTicks, 256);
  }
};

/// The result of simulating a game on the plane until it is proved settled or exceeds a limit.
struct PlaneGame {
  Outcome outcome;       ///< Its fate is `unsettled` if the game exceeded a limit.
  ObjectCounts objects;  ///< The final objects of a settled game.
  /// For an unsettled game, the limit that it reached: "has not settled after 100000 ticks; its
  /// population went from 13 to 2040 at generation 50000 and 4012 at the end".
  std::string whyUnsettled;
  bool hasReachedFixedLimit = false;  ///< True if no larger `maxTicks` can settle the game.
  std::optional<Growth> growth{};     ///< Of an unsettled game whose population rises linearly.
};

/// Throws if `game` is unsettled: GameTooLong if a larger `maxTicks` may settle it, and otherwise
/// std::runtime_error.
void checkSettled(const PlaneGame& game);

/// Thread-safe. Throws Stopped once a stop is requested.
[[nodiscard]] PlaneGame playOnPlane(std::span<const Cell> seed, const Rule& rule,
                                    PlaneLimits limits, const std::stop_token& stop = {});

}  // namespace lifesearch
