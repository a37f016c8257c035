#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/plane/plane_game.h"

namespace lifesearch {

/// One object of a settled game, at generation `lifespan`.
struct ObjectPlacement {
  std::string apgcode;
  Cell corner;  ///< The top left of its bounding box, relative to that of the seed.
  int period;
  std::optional<Cell> velocity;  ///< Of a spaceship: its signed displacement per period.
};

/// Simulates `seed`, and returns its final objects in row-major order of their corners. Returns
/// none if the game is unsettled. Throws Stopped once a stop is requested.
[[nodiscard]] std::vector<ObjectPlacement> findPlacements(std::span<const Cell> seed,
                                                          const Rule& rule, PlaneLimits limits,
                                                          const std::stop_token& stop = {});

}  // namespace lifesearch
