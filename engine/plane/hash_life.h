#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/plane/cells.h"
#include "engine/rule.h"

namespace lifesearch {

/// HashLife advances this many ticks at a time.
inline constexpr int kHashLifeStepTicks = 1024;

struct HashLifeResult {
  Cells cells;  ///< Of the last generation, unless that exceeds `maxPopulation`.
  std::vector<std::int32_t> populations;  ///< After each tick. Empty if no step was finished.
};

/// Advances `cells` by up to `maxStepCount` steps with Gosper's HashLife, which is fast if the game
/// repeats itself in space and time. Stops at a generation that exceeds `maxPopulation`, and as
/// soon as the game proves too irregular. Throws Stopped once a stop is requested.
[[nodiscard]] HashLifeResult advanceWithHashLife(std::span<const Cell> cells, const Rule& rule,
                                                 std::int64_t maxStepCount,
                                                 std::int64_t maxPopulation,
                                                 const std::stop_token& stop);

}  // namespace lifesearch
