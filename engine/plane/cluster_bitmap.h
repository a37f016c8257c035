#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/plane/cells.h"
#include "engine/tiles/tile.h"

namespace lifesearch {

/// Finds the clusters of findClusters(), in the same order, by flood fill on a dense bitmap. It
/// computes one cluster at a time and reuses its buffers, so a failing proof costs little.
class ClusterBitmap {
 public:
  /// The envelope is the union of `tiles` and `otherTiles`. Returns false if its bounding box is
  /// too large for a dense bitmap.
  [[nodiscard]] bool loadTiles(std::span<const Tile> tiles, std::span<const Tile> otherTiles);

  /// Overwrites `cluster` with the next cluster of `tiles`. Returns false if none remains.
  [[nodiscard]] bool extractCluster(Cells& cluster);

 private:
  /// Bit (y << widthLog2_) + x of each bitmap is the cell at (x, y) from `corner_`.
  std::vector<std::uint64_t> liveBits_;
  std::vector<std::uint64_t> envelopeBits_;
  Cell corner_{0, 0};
  int widthLog2_ = 0;
  std::ptrdiff_t firstWordIndex_ = 0;  ///< All earlier words of `liveBits_` are zero.
  std::vector<unsigned> bitQueue_;
};

}  // namespace lifesearch
