#pragma once

#include <string>
#include <vector>

#include "engine/rule.h"
#include "engine/winner.h"

// JSON for seeds and outcomes. It is formatted directly as text, as a list may have 100,000 seeds.

namespace lifesearch {

/// ["**.",".**"]
[[nodiscard]] std::string formatRowsJson(const std::vector<std::string>& rows);

/// The winner object, without whitespace. If `onPlane`, it also has "ships" and "objects". For an
/// unsettled game, every outcome field except "fate" is null.
[[nodiscard]] std::string formatWinnerJson(const Winner& winner, bool onPlane);

/// formatWinnerJson() with a trailing newline.
[[nodiscard]] inline std::string formatWinnerJsonLine(const Winner& winner, bool onPlane = false) {
  return formatWinnerJson(winner, onPlane) + '\n';
}

/// The member "index" of a seed in a list, with a trailing comma. Empty if `index` is 0.
[[nodiscard]] std::string formatIndexField(std::uint64_t index);

[[nodiscard]] std::string formatObjectCountsJson(const ObjectCounts& objects);

/// The fields "period", "population" and, for a spaceship, "velocity", each after a comma.
[[nodiscard]] std::string formatObjectPropertyFields(std::string_view apgcode, const Rule& rule);

}  // namespace lifesearch
