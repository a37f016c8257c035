#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace lifesearch {

/// The last two happen only on the plane.
enum class Fate : std::uint8_t { dies, still, oscillates, escapes, unsettled };
inline constexpr std::array<std::string_view, 5> kFateNames = {"dies", "still", "oscillates",
                                                               "escapes", "unsettled"};

/// One game, from its seed (generation 0) through `lifespan + period` ticks. On a grid the last of
/// them gives a state seen before. The default, all zeros, is an unsettled game on the plane.
struct Outcome {
  std::int64_t births = 0;    ///< Dead-to-alive transitions, including those of the last tick.
  std::int64_t lifespan = 0;  ///< The first generation that recurs, or that is settled.
  std::int64_t period = 0;    ///< Ticks until it recurs, ignoring spaceships.
  std::int64_t peak = 0;      ///< The largest population, the seed included.
  std::int64_t final = 0;     ///< The population of generation `lifespan`.
  std::int64_t ships = 0;     ///< The number of escaping spaceships. 0 on a grid.

  [[nodiscard]] std::int64_t getTickCount() const { return lifespan + period; }

  [[nodiscard]] Fate getFate() const {
    if (period == 0) return Fate::unsettled;
    if (ships > 0) return Fate::escapes;
    if (final == 0) return Fate::dies;
    return period == 1 ? Fate::still : Fate::oscillates;
  }

  /// How the game ends, as a phrase: "dies out at generation 9".
  [[nodiscard]] std::string describeEnding() const;

  bool operator==(const Outcome&) const = default;
};

/// The objects that remain after a game on the plane has settled: a count for each apgcode.
using ObjectCounts = std::map<std::string, std::int64_t>;

}  // namespace lifesearch
