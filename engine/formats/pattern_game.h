#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "engine/formats/pattern.h"
#include "engine/plane/plane_game.h"

namespace lifesearch {

/// The limits for `pattern`. The default `maxTicks` is lower on the plane than on a grid.
[[nodiscard]] PlaneLimits getSimulationLimits(const Pattern& pattern,
                                              std::optional<std::int64_t> maxTicks);

/// Simulates `pattern` to its end, on its grid or on the plane. A game on a grid that has not
/// repeated within `maxTicks` is reported as unsettled. Throws Stopped once a stop is requested.
[[nodiscard]] PlaneGame playPattern(const Pattern& pattern,
                                    std::optional<std::int64_t> maxTicks = {},
                                    const std::stop_token& stop = {});

}  // namespace lifesearch
