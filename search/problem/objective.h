#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine/outcome.h"

namespace lifesearch {

/// What a search maximizes. Seeds are ranked by higher objective value, then lower cell count, then
/// rows. The displayed score is the objective value, or the cell count if `minimizesCellCount`.
struct Objective {
  std::string_view name;         ///< As in --objective and in documents.
  std::string_view description;  ///< As in a summary: "most births".
  std::int64_t (*computeValue)(const Outcome& outcome);
  bool minimizesCellCount = false;

  [[nodiscard]] std::int64_t computeScore(std::int64_t objectiveValue, int cellCount) const {
    return minimizesCellCount ? cellCount : objectiveValue;
  }

  constexpr bool operator==(const Objective& other) const { return name == other.name; }
};

inline constexpr Objective kBirths{"births", "most births",
                                   [](const Outcome& outcome) { return outcome.births; }};
inline constexpr Objective kLifespan{"lifespan", "longest lifespan",
                                     [](const Outcome& outcome) { return outcome.lifespan; }};
inline constexpr Objective kPeriod{"period", "longest period",
                                   [](const Outcome& outcome) { return outcome.period; }};
inline constexpr Objective kPeak{"peak", "highest peak",
                                 [](const Outcome& outcome) { return outcome.peak; }};
inline constexpr Objective kFinal{"final", "largest final population",
                                  [](const Outcome& outcome) { return outcome.final; }};
/// The objective value is constant, so the tie-break on cell count determines the ranking.
inline constexpr Objective kFewestCells{"fewest-cells", "fewest cells",
                                        [](const Outcome&) { return std::int64_t{0}; }, true};

inline constexpr std::array kObjectives = {kBirths, kLifespan, kPeriod,
                                           kPeak,   kFinal,    kFewestCells};

inline constexpr auto kObjectiveNames = [] {
  std::array<std::string_view, kObjectives.size()> names;
  std::ranges::transform(kObjectives, names.begin(), &Objective::name);
  return names;
}();

}  // namespace lifesearch
