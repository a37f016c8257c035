#pragma once

#include <string>
#include <vector>

#include "engine/plane/cycle.h"

namespace lifesearch {

/// Returns the sorted apgcodes of the objects in `cycle`: its minimal parts that evolve identically
/// in isolation. Adjacent cells are never split. `board` must be on the plane, and is overwritten.
[[nodiscard]] std::vector<std::string> splitIntoObjects(const Cycle& cycle, TileBoard& board);

/// Returns the same objects as cycles, with phase 0 at its position in `cycle`.
[[nodiscard]] std::vector<Cycle> splitIntoCycles(const Cycle& cycle, TileBoard& board);

}  // namespace lifesearch
