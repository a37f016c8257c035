#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/rule.h"
#include "engine/tiles/page.h"

namespace lifesearch {

/// The SIMD part of a TileBoard.
class TileKernel {
 public:
  virtual ~TileKernel() = default;

  /// Ticks the active tiles of `pages` from the buffer `sourceParity`, overwriting the other one.
  /// Sets each page's `changedTiles`, and returns the change in the sum of all counts. Appends the
  /// changed cells of each tile at a grid's border to `borderChanges`.
  virtual TileCounts tick(std::span<Page* const> pages, int sourceParity,
                          std::vector<Tile>& borderChanges) = 0;
};

/// The kernel for the best instruction set that this CPU has.
[[nodiscard]] std::unique_ptr<TileKernel> makeTileKernel(const Rule& rule);

}  // namespace lifesearch
