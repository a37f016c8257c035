#pragma once

#include <random>
#include <string_view>

#include "engine/plane/cells.h"
#include "engine/rule.h"
#include "engine/size.h"

// A reference implementation of the plane as a set of cells. It shares no code with the tiles or
// the stabilization proof.

namespace lifesearch {

/// Parses `rows` such as "***/.*.". Returns the live cells in reading order.
[[nodiscard]] Cells parseCells(std::string_view rows, Cell corner = {0, 0});

/// Each cell is live with probability 1/2. Returns the live cells in reading order.
[[nodiscard]] Cells makeRandomSoupAt(Cell corner, Size size, std::mt19937& random);

/// The next generation, in reading order.
[[nodiscard]] Cells stepReference(const Cells& cells, const Rule& rule);

/// True if, in some diagonal direction, the cells on the nine leading diagonals are a glider of
/// Conway's rule that moves that way.
[[nodiscard]] bool hasLeadingGliderInReference(const Cells& cells);

}  // namespace lifesearch
