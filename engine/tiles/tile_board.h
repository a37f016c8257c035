#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/tiles/page.h"
#include "engine/tiles/tile_kernel.h"
#include "engine/universe.h"

namespace lifesearch {

/// Simulates one game on the plane or a grid, updating only active tiles. A tile is inactive while
/// it and its adjacent cells equal their state two ticks ago: its next generation then equals its
/// previous one, which is still in the buffer. So still lifes and blinkers cost nothing.
class TileBoard {
 public:
  /// Creates an empty board. A `universe` without a grid is the plane.
  explicit TileBoard(const Universe& universe);

  /// Resets the board to `cells` at generation 0. On a grid, all `cells` must be inside it.
  void loadSeed(std::span<const Cell> cells) { restoreSnapshot({}, cells); }
  /// Like loadSeed(), from `tiles` of a snapshot of any TileBoard plus additional `cells`.
  void restoreSnapshot(std::span<const Tile> tiles, std::span<const Cell> cells = {});

  void tick();

  [[nodiscard]] const Universe& getUniverse() const { return universe_; }
  /// Returns the number of ticks since loadSeed() or restoreSnapshot().
  [[nodiscard]] std::int64_t getGeneration() const { return generation_; }
  [[nodiscard]] std::int64_t getPopulation() const { return totals_[getParity()] & 0xFFFFFFFF; }
  /// Returns the number of cells born in the last tick.
  [[nodiscard]] std::int64_t getBirthCount() const { return totals_[getParity()] >> 32; }

  /// True if this generation equals the one two ticks ago.
  [[nodiscard]] bool isInactive() const {
    return generation_ >= 2 && activePages_[getParity()].empty();
  }

  /// True if the last tick changed nothing: no cell was born, and the population is the same.
  [[nodiscard]] bool isStill() const {
    return getBirthCount() == 0 && static_cast<std::uint32_t>(totals_[0] ^ totals_[1]) == 0;
  }

  /// Overwrites `snapshot` with this generation.
  void saveSnapshot(Snapshot& snapshot) const;

  /// Reads the live cells, unordered, of the current (`ticksAgo` = 0) or previous (1) generation.
  void readCells(std::vector<Cell>& cells, int ticksAgo = 0) const;
  [[nodiscard]] std::vector<Cell> getLiveCells(int ticksAgo = 0) const;

  [[nodiscard]] bool isAlive(Cell cell) const;

  /// True if the next tick will update the board's tile at the position of `tile`.
  [[nodiscard]] bool isTileActive(const Tile& tile) const;

  /// True if the board's tile at the position of `tile` equals `tile`.
  [[nodiscard]] bool matchesTile(const Tile& tile) const;

 private:
  /// The row and column of a page.
  using PageKey = std::pair<int, int>;

  /// The storage location of a cell.
  struct Address {
    explicit Address(Cell cell);

    PageKey page;
    int tileIndex;
    unsigned row;  ///< Index into Page::rows.
    std::uint16_t bit;
  };

  [[nodiscard]] int getParity() const { return static_cast<int>(generation_ & 1); }
  template <class Visit>
  void forEachTile(int ticksAgo, Visit visit) const;
  [[nodiscard]] Page* findPage(PageKey key) const;
  [[nodiscard]] Page* findPageInMap(PageKey key) const;
  Page& getOrAddPage(PageKey key);
  Page& addPage(PageKey key);
  void clipToGrid(Page& page) const;
  void clear();
  void activateInitialTiles();
  void activateTiles(Page& page, TileSet tiles, int parity);
  void activateNeighbourTiles(Page& page, TileSet tiles, int parity);
  void wrapBorderChanges();
  void releaseEmptyPages();

  Universe universe_;
  std::unique_ptr<TileKernel> kernel_;
  std::map<PageKey, std::unique_ptr<Page>> pages_;
  std::vector<std::unique_ptr<Page>> freePages_;
  std::size_t pageSweepThreshold_ = 0;
  mutable std::pair<PageKey, Page*> lastFound_{};
  std::array<std::vector<Page*>, 2> activePages_;  ///< By parity, the pages with an active tile.
  std::array<TileCounts, 2> totals_{};             ///< By parity.
  std::vector<Tile> borderChanges_;
  std::int64_t generation_ = 0;
};

}  // namespace lifesearch
