#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cell.h"
#include "engine/outcome.h"
#include "engine/rule.h"

// Still lifes, oscillators and spaceships, identified by apgcode ("xs4_33") or name ("block").

namespace lifesearch {

/// Returns the live cells that `text` encodes, with origin (0, 0), or nullopt if it is no apgcode.
[[nodiscard]] std::optional<std::vector<Cell>> decodeApgcode(std::string_view text);

/// Returns the apgcode of `cells`. Throws BadArgument, with a message that begins with `subject`,
/// unless they are a single still life, oscillator or spaceship under `rule`.
[[nodiscard]] std::string computeApgcode(std::span<const Cell> cells, const Rule& rule,
                                         std::string_view subject);

/// Converts to lower case and removes blanks, '-' and '_': "Long-Boat" gives "longboat".
[[nodiscard]] std::string normalizeObjectName(std::string_view name);

/// Returns the canonical apgcode for `text`: a case-insensitive name, or an apgcode in any phase or
/// orientation. Throws BadArgument with the reason, and with the nearest names if it is unknown.
[[nodiscard]] std::string apgcodeNamed(std::string_view text, const Rule& rule);

/// Returns the common name ("block"), or `apgcode` if there is none. Only B3/S23 has names.
[[nodiscard]] std::string nameOfObject(const std::string& apgcode, const Rule& rule);

/// Formats `objects` by descending count, as in "8 blocks, 6 gliders, a boat", or as "nothing".
[[nodiscard]] std::string describeObjects(const ObjectCounts& objects, const Rule& rule);

}  // namespace lifesearch
