#pragma once

#include <string>

#include "engine/formats/pattern.h"
#include "engine/plane/placements.h"
#include "engine/plane/plane_game.h"

namespace lifesearch {

/// Formats the statistics of a settled game, one per line.
[[nodiscard]] std::string formatGameReport(const Pattern& seed, const PlaneGame& game);

/// A table with a line for each object.
[[nodiscard]] std::string formatPlacementReport(std::span<const ObjectPlacement> placements,
                                                const Rule& rule);

/// The JSON array of "placements".
[[nodiscard]] std::string formatPlacementsJson(std::span<const ObjectPlacement> placements);

}  // namespace lifesearch
