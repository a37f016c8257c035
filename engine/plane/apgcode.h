#pragma once

#include <string>
#include <string_view>

#include "engine/plane/cycle.h"

namespace lifesearch {

/// Returns the apgcode of `cycle`, which is invariant under phase, rotation and reflection.
/// decodeApgcode(), in objects.h, converts it back to cells.
[[nodiscard]] std::string computeApgcode(const Cycle& cycle);

/// True if the cells of `apgcode` have, under `rule`, the population or period in its prefix.
[[nodiscard]] bool isValidApgcode(std::string_view apgcode, const Rule& rule);

}  // namespace lifesearch
