#pragma once

#include <array>
#include <cstdint>

#include "engine/tiles/tile.h"

namespace lifesearch {

/// A bit set of a page's tiles. Bit i is the tile with index i.
using TileSet = std::uint64_t;

/// Two packed counts, so that one addition updates both: births << 32 | population.
using TileCounts = std::uint64_t;

/// 6x6 tiles, for two generations: one of even and one of odd parity. A halo around them copies
/// the edges of the neighbouring pages, so a tile finds all its neighbours at fixed offsets.
///
///    0  1  2  3  4  5  6  7     The tile indices. Those from 9 to 14, 17 to 22 and so on are
///    8  9 10 11 12 13 14 15     the page's interior, and the rest are its halo.
///    :                    :     The rows of one column of tiles are contiguous, so the rows
///   48 49 50 51 52 53 54 55     above and below a tile's rows are one load each. Of the
///   56 57 58 59 60 61 62 63     upper and lower halo, only the nearest row is stored.
struct alignas(64) Page {
  static constexpr int kTilesPerSide = 6;
  static constexpr int kSide = kTilesPerSide * Tile::kSide;
  static constexpr int kColumnPitch = kSide + Tile::kSide;
  static constexpr TileSet kInteriorTiles = 0x007E7E7E7E7E7E00;

  /// Returns the offset of a tile's first row within a Generation.
  [[nodiscard]] static constexpr unsigned getRowOffset(unsigned tileIndex) {
    return (tileIndex % 8 * kColumnPitch) + (tileIndex / 8 * Tile::kSide);
  }

  /// Returns the interior tile `tileIndex` and its eight neighbours.
  [[nodiscard]] static constexpr TileSet getNeighbourhoodMask(int tileIndex) {
    return TileSet{0x070707} << (tileIndex - 9);
  }

  [[nodiscard]] Cell getTileCorner(int tileIndex) const {
    return {corner.getX() + ((tileIndex % 8 - 1) * Tile::kSide),
            corner.getY() + ((tileIndex / 8 - 1) * Tile::kSide)};
  }

  using Generation = std::array<std::uint16_t, (8 * kColumnPitch) + Tile::kSide>;

  // These three arrays are indexed by generation parity.
  std::array<Generation, 2> rows{};
  std::array<std::array<TileCounts, 64>, 2> counts{};
  std::array<TileSet, 2> activeTiles{};  ///< The tiles to tick from that generation.

  TileSet changedTiles = 0;  ///< Tiles, including the halo, that the last tick must activate.
  TileSet usedTiles = 0;     ///< Superset of the tiles that have had a live cell.
  Cell corner{0, 0};
  std::array<Page*, 9> neighbours{};  ///< In row-major order; null if not allocated.

  // The border of a grid may clip a page.
  TileSet gridTiles = kInteriorTiles;  ///< The tiles that have a cell of the grid.
  TileSet borderTiles = 0;  ///< The tiles that have an outermost cell of the grid, or one beyond.
  std::array<std::uint16_t, 8> gridColumnMasks{};          ///< A mask for each column of tiles.
  std::array<std::uint16_t, kColumnPitch> gridRowMasks{};  ///< All ones or all zeros for each row.
};

/// A cell affects the tiles that contain it or are adjacent to it. A neighbour code has one bit for
/// each of the 3x3 tiles around the cell's own, in row-major order. This table has the bits of the
/// left tiles for a leftmost cell in each row. Times 2 and 4, they are the middle and right tiles.
inline constexpr std::array<std::uint16_t, Tile::kSide> kLeftNeighbourCodes = {
    8 + 1, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8 + 64};

/// Maps a neighbour code to a subset of Page::getNeighbourhoodMask(9).
inline constexpr auto kTilesByNeighbourCode = [] {
  std::array<std::uint32_t, 512> tiles{};
  for (unsigned code = 0; code < tiles.size(); ++code) {
    tiles[code] = (code & 7) | (code >> 3 & 7) << 8 | code >> 6 << 16;
  }
  return tiles;
}();

}  // namespace lifesearch
