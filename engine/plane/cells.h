#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/cell.h"
#include "engine/region.h"

// Lists of live cells.

namespace lifesearch {

using Cells = std::vector<Cell>;

/// Cells within this Chebyshev distance have a common neighbour. More distant cells cannot interact
/// in the next generation.
inline constexpr int kInteractionRadius = 2;

/// Orders cells by row, then by column.
struct RowMajorOrder {
  [[nodiscard]] bool operator()(Cell a, Cell b) const {
    return a.getY() != b.getY() ? a.getY() < b.getY() : a.getX() < b.getX();
  }
};

[[nodiscard]] constexpr Cell translateCell(Cell cell, int dx, int dy) {
  return {cell.getX() + dx, cell.getY() + dy};
}

/// Translates `cells` so that their bounding box starts at (0, 0). Returns its previous corner.
Cell moveToOrigin(std::span<Cell> cells);

/// Splits `cells` into non-interacting clusters. Two cells share a cluster if a path of `envelope`
/// cells connects them in steps of at most kInteractionRadius. `envelope` is a superset of `cells`.
/// Both inputs and each cluster are in row-major order.
[[nodiscard]] std::vector<Cells> findClusters(std::span<const Cell> cells,
                                              std::span<const Cell> envelope);

}  // namespace lifesearch
