#include "engine/plane/growth.h"

#include <format>
#include <vector>

namespace lifesearch {
namespace {

/// The second half of a game must have three periods.
constexpr std::int64_t kTicksPerMaxPeriod = 6;
/// With a delay of at most a ninth of the game, the generations that the second halves of all
/// delayed games share still have two periods. By the theorem of Fine and Wilf, every period of
/// one of those halves is then a multiple of the least period of the shared generations.
constexpr std::int64_t kTicksPerMaxDelay = 9;

/// Returns the growth with the least period, if that is at most `maxPeriod`.
std::optional<Growth> findGrowth(std::span<const std::int32_t> populations,
                                 std::int64_t maxPeriod) {
  const std::int64_t tickCount = std::ssize(populations) - 1;
  if (tickCount < 1) return std::nullopt;
  const auto getChange = [&](std::int64_t tick) {
    return populations[tick + 1] - populations[tick];
  };
  // The Knuth-Morris-Pratt failure function of the population changes gives their least period.
  std::vector<std::int32_t> borderLengths(tickCount);
  for (std::int64_t tick = 1; tick < tickCount; ++tick) {
    std::int32_t length = borderLengths[tick - 1];
    while (length > 0 && getChange(tick) != getChange(length)) length = borderLengths[length - 1];
    borderLengths[tick] = length + (getChange(tick) == getChange(length) ? 1 : 0);
  }
  const std::int64_t period = tickCount - borderLengths.back();
  const std::int64_t cellCount = populations[period] - populations[0];
  if (period > maxPeriod || cellCount <= 0) return std::nullopt;
  return Growth{period, cellCount};
}

}  // namespace

std::string Growth::describeRate() const {
  return std::format("by {} cell{} every {}", cellCount, cellCount == 1 ? "" : "s",
                     period == 1 ? "tick" : std::format("{} ticks", period));
}

GrowthObservation observeGrowth(std::span<const std::int32_t> populations) {
  const std::int64_t end = std::ssize(populations) - 1;
  const auto findGrowthBetween = [&](std::int64_t first, std::int64_t last, std::int64_t length) {
    return findGrowth(populations.subspan(first, last - first + 1), length / kTicksPerMaxPeriod);
  };
  const std::optional<Growth> growth = findGrowthBetween(end / 2, end, end);
  // In this game's generations, the second half of a delayed game starts up to `delay` earlier. It
  // ends up to `delay` earlier at the tick limit, and at `end` at the population limit.
  const std::int64_t delay = end / kTicksPerMaxDelay;
  const bool holdsWhenDelayed = growth ? findGrowthBetween((end / 2) - delay, end, end) == growth
                                       : !findGrowthBetween(end / 2, end - delay, end + delay);
  return {growth, holdsWhenDelayed ? delay : 0};
}

}  // namespace lifesearch
