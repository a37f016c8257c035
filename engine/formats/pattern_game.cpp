#include "engine/formats/pattern_game.h"

#include <algorithm>
#include <format>

#include "engine/game.h"
#include "engine/tiles/grid_simulator.h"
#include "support/errors.h"

namespace lifesearch {

PlaneLimits getSimulationLimits(const Pattern& pattern, std::optional<std::int64_t> maxTicks) {
  if (pattern.universe.grid) return {maxTicks.value_or(kDefaultMaxTicks)};
  if (maxTicks > kMaxPlaneTicks) {
    throw BadArgument(std::format("a game on the plane is simulated for at most {} ticks, not {}",
                                  kMaxPlaneTicks, maxTicks.value_or(0)));
  }
  // Two distant cells give a huge frame. Cap its area so that growth cannot exhaust memory.
  const std::int64_t area = std::int64_t{pattern.frame.width} * pattern.frame.height;
  return {maxTicks.value_or(kDefaultPlaneTicks),
          std::min<std::int64_t>(area, Pattern::kMaxCellCount)};
}

PlaneGame playPattern(const Pattern& pattern, std::optional<std::int64_t> maxTicks,
                      const std::stop_token& stop) {
  const PlaneLimits limits = getSimulationLimits(pattern, maxTicks);
  if (!pattern.universe.grid) {
    const Rule& rule = pattern.universe.rule;
    PlaneGame game = playOnPlane(pattern.cells, rule, limits, stop);
    // The rule may come from a comment or a table column, where the user can overlook it.
    if (!game.whyUnsettled.empty() && !rule.isConway()) {
      game.whyUnsettled = std::format("under {} {}", rule.toString(), game.whyUnsettled);
    }
    return game;
  }
  const std::optional<Outcome> outcome =
      GridSimulator(pattern.universe).simulate(pattern.cells, limits.maxTicks, stop);
  if (outcome) return {*outcome, {}, ""};
  return {{}, {}, std::format("has not repeated after {} ticks", limits.maxTicks)};
}

}  // namespace lifesearch
