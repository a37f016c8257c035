#include "engine/tiles/tile_board.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace lifesearch {
namespace {

/// Offset of cell (0, 0) in its page, on both axes. A small seed then starts inside one tile, far
/// from the page's edges, where ticks are cheapest.
constexpr int kOriginInPage = (2 * Tile::kSide) + 4;

/// Ships leave empty pages behind. These are released whenever the page count reaches twice its
/// previous value plus this constant, which amortizes the sweep over the page allocations.
constexpr std::size_t kMinPageGrowthBeforeSweep = 8;

/// One of the eight neighbours of a page, identified by its index in Page::neighbours.
struct Direction {
  int index;

  [[nodiscard]] constexpr int getDx() const { return (index % 3) - 1; }
  [[nodiscard]] constexpr int getDy() const { return (index / 3) - 1; }
  [[nodiscard]] constexpr Direction getOpposite() const { return {8 - index}; }

  /// Returns the halo tiles of a page in this direction.
  [[nodiscard]] constexpr TileSet getHaloMask() const {
    constexpr std::array<TileSet, 3> kColumnMasks = {0x01, 0x7E, 0x80};
    constexpr std::array<TileSet, 3> kRowMasks = {1, 0x0001010101010100, TileSet{1} << 56};
    return kColumnMasks[getDx() + 1] * kRowMasks[getDy() + 1];
  }

  /// Converts halo `tiles` in this direction to the neighbouring page's tile indices.
  [[nodiscard]] constexpr TileSet mapToNeighbourTiles(TileSet tiles) const {
    return std::rotr(tiles, Page::kTilesPerSide * (getDx() + (8 * getDy())));
  }
};
constexpr std::array<Direction, 8> kDirections = {{{0}, {1}, {2}, {3}, {5}, {6}, {7}, {8}}};

/// Copies the edge of `page` into the halo of its neighbour.
[[gnu::always_inline]] inline void copyEdge(const Page& page, Direction direction, int parity) {
  const std::uint16_t* const from = page.rows[parity].data();
  std::uint16_t* const to = page.neighbours[direction.index]->rows[parity].data();
  const int shift = (direction.getDx() * Page::kTilesPerSide * Page::kColumnPitch) +
                    (direction.getDy() * Page::kSide);
  const int first = ((direction.getDx() > 0 ? Page::kTilesPerSide : 1) * Page::kColumnPitch) +
                    Tile::kSide + (direction.getDy() > 0 ? Page::kSide - 1 : 0);
  if (direction.getDy() == 0) {
    std::memcpy(to + first - shift, from + first, Page::kSide * sizeof(*from));
    return;
  }
  for (int column = 0; column < (direction.getDx() == 0 ? Page::kTilesPerSide : 1); ++column) {
    const int row = first + (column * Page::kColumnPitch);
    to[row - shift] = from[row];
  }
}

template <class Visit>
void forEachTileIndex(TileSet tiles, Visit visit) {
  for (; tiles != 0; tiles &= tiles - 1) visit(std::countr_zero(tiles));
}

/// Masks out the halo copies beyond the border of a torus.
[[gnu::always_inline]] inline void readTile(const Page& page, int tileIndex, int parity,
                                            Tile& tile) {
  tile.corner = page.getTileCorner(tileIndex);
  std::memcpy(tile.rows.data(), &page.rows[parity][Page::getRowOffset(tileIndex)],
              sizeof(tile.rows));
  if ((page.borderTiles >> tileIndex & 1) == 0) return;
  for (int y = 0; y < Tile::kSide; ++y) {
    tile.rows[y] &=
        page.gridColumnMasks[tileIndex % 8] & page.gridRowMasks[(tileIndex / 8 * Tile::kSide) + y];
  }
}

Tile readTile(const Page& page, int tileIndex, int parity) {
  Tile tile;
  readTile(page, tileIndex, parity, tile);
  return tile;
}

/// Returns the tiles that the cells of `tile` affect, as a subset of Page::getNeighbourhoodMask(9).
TileSet computeAffectedTiles(const Tile& tile) {
  std::uint16_t code = 0;
  for (int y = 0; y < Tile::kSide; ++y) {
    const std::uint16_t row = tile.rows[y];
    code |= kLeftNeighbourCodes[y] * ((row & 1) | (row != 0 ? 2 : 0) | (row >> 13 & 4));
  }
  return kTilesByNeighbourCode[code];
}

bool isPageEmpty(const Page& page) {
  std::uint16_t cells = 0;
  forEachTileIndex(page.usedTiles, [&](int tileIndex) {
    for (const auto& rows : page.rows) {
      for (int y = 0; y < Tile::kSide; ++y) cells |= rows[Page::getRowOffset(tileIndex) + y];
    }
  });
  return cells == 0 && (page.activeTiles[0] | page.activeTiles[1]) == 0;
}

}  // namespace

inline TileBoard::Address::Address(Cell cell) {
  // Bias the coordinates to be positive, so that division rounds down.
  constexpr int kPageIndexBias = 1 << 24;
  constexpr unsigned kOffset = (kPageIndexBias * Page::kSide) + kOriginInPage;
  const unsigned x = cell.getX() + kOffset;
  const unsigned y = cell.getY() + kOffset;
  page = {static_cast<int>(y / Page::kSide) - kPageIndexBias,
          static_cast<int>(x / Page::kSide) - kPageIndexBias};
  tileIndex =
      static_cast<int>((y % Page::kSide / Tile::kSide * 8) + (x % Page::kSide / Tile::kSide)) + 9;
  row = Page::getRowOffset(tileIndex) + (y % Tile::kSide);
  bit = 1U << (x % Tile::kSide);
}

TileBoard::TileBoard(const Universe& universe)
    : universe_(universe), kernel_(makeTileKernel(universe.rule)) {}

inline Page* TileBoard::findPage(PageKey key) const {
  return lastFound_.second != nullptr && lastFound_.first == key ? lastFound_.second
                                                                 : findPageInMap(key);
}

Page* TileBoard::findPageInMap(PageKey key) const {
  const auto found = pages_.find(key);
  if (found == pages_.end()) return nullptr;
  lastFound_ = {key, found->second.get()};
  return lastFound_.second;
}

inline Page& TileBoard::getOrAddPage(PageKey key) {
  Page* const existingPage = findPage(key);
  return existingPage != nullptr ? *existingPage : addPage(key);
}

Page& TileBoard::addPage(PageKey key) {
  if (freePages_.empty()) freePages_.push_back(std::make_unique<Page>());
  Page& page = *(pages_[key] = std::move(freePages_.back()));
  freePages_.pop_back();
  std::construct_at(&page);
  page.corner = {(key.second * Page::kSide) - kOriginInPage,
                 (key.first * Page::kSide) - kOriginInPage};
  if (universe_.grid) clipToGrid(page);
  for (const Direction direction : kDirections) {
    Page* const neighbour =
        findPage({key.first + direction.getDy(), key.second + direction.getDx()});
    if (neighbour == nullptr) continue;
    page.neighbours[direction.index] = neighbour;
    neighbour->neighbours[direction.getOpposite().index] = &page;
    for (const int parity : {0, 1}) copyEdge(*neighbour, direction.getOpposite(), parity);
  }
  return page;
}

void TileBoard::clipToGrid(Page& page) const {
  const Size grid = universe_.grid.value_or(Size{});
  for (int i = 0; i < Page::kSide; ++i) {
    if (grid.contains({page.corner.getX() + i, 0})) {
      page.gridColumnMasks[1 + (i / Tile::kSide)] |= 1U << (i % Tile::kSide);
    }
    if (grid.contains({0, page.corner.getY() + i})) page.gridRowMasks[Tile::kSide + i] = 0xFFFF;
  }
  forEachTileIndex(Page::kInteriorTiles, [&](int tileIndex) {
    const int x = page.getTileCorner(tileIndex).getX();
    const int y = page.getTileCorner(tileIndex).getY();
    if (x <= -Tile::kSide || y <= -Tile::kSide || x >= grid.width || y >= grid.height) {
      page.gridTiles ^= TileSet{1} << tileIndex;
    }
    if (!grid.contains({x - 1, y - 1}) || !grid.contains({x + Tile::kSide, y + Tile::kSide})) {
      page.borderTiles |= TileSet{1} << tileIndex;
    }
  });
}

void TileBoard::clear() {
  if (pages_.size() == 1) {
    // Most short games use a few tiles of one page, which the next game can reuse.
    Page& page = *pages_.begin()->second;
    forEachTileIndex(std::exchange(page.usedTiles, 0), [&](int tileIndex) {
      for (const int parity : {0, 1}) {
        std::fill_n(&page.rows[parity][Page::getRowOffset(tileIndex)], Tile::kSide, 0);
        page.counts[parity][tileIndex] = 0;
      }
    });
    page.activeTiles = {};
  } else {
    for (auto& [key, page] : pages_) freePages_.push_back(std::move(page));
    pages_.clear();
    lastFound_ = {};
  }
  for (std::vector<Page*>& pages : activePages_) pages.clear();
  totals_ = {};
  generation_ = 0;
}

void TileBoard::restoreSnapshot(std::span<const Tile> tiles, std::span<const Cell> cells) {
  clear();
  for (const Tile& tile : tiles) {
    const Address address(tile.corner);
    assert(address.bit == 1 && address.row == Page::getRowOffset(address.tileIndex));
    Page& page = getOrAddPage(address.page);
    std::memcpy(&page.rows[0][address.row], tile.rows.data(), sizeof(tile.rows));
    page.usedTiles |= TileSet{1} << address.tileIndex;
  }
  for (const Cell cell : cells) {
    assert(!universe_.grid || universe_.grid->contains(cell));
    const Address address(cell);
    Page& page = getOrAddPage(address.page);
    page.rows[0][address.row] |= address.bit;
    page.usedTiles |= TileSet{1} << address.tileIndex;
  }
  activateInitialTiles();
}

// The seed is not the successor of the empty generation stored before it, so all tiles near it must
// be active for the first two ticks. Pages that are added during the loop have no used tiles.
void TileBoard::activateInitialTiles() {
  for (const auto& [key, page] : pages_) {
    TileSet affectedTiles = 0;
    forEachTileIndex(page->usedTiles, [&, &own = *page](int tileIndex) {
      const Tile tile = readTile(own, tileIndex, 0);
      affectedTiles |= computeAffectedTiles(tile) << (tileIndex - 9);
      totals_[0] += own.counts[0][tileIndex] = tile.computePopulation();
      if ((own.borderTiles >> tileIndex & 1) != 0) borderChanges_.push_back(tile);
    });
    for (const int parity : {0, 1}) activateTiles(*page, affectedTiles, parity);
  }
  wrapBorderChanges();
  pageSweepThreshold_ = (2 * pages_.size()) + kMinPageGrowthBeforeSweep;
}

void TileBoard::tick() {
  const int from = getParity();
  const int to = 1 - from;
  ++generation_;
  totals_[to] += kernel_->tick(activePages_[from], from, borderChanges_);
  for (Page* const page : activePages_[from]) activateTiles(*page, page->changedTiles, to);
  activePages_[from].clear();
  if (!borderChanges_.empty()) wrapBorderChanges();
  if (pages_.size() >= pageSweepThreshold_) releaseEmptyPages();
}

/// `tiles` may include halo tiles, which activate the corresponding tiles of neighbouring pages.
// NOLINTNEXTLINE(misc-no-recursion)
inline void TileBoard::activateTiles(Page& page, TileSet tiles, int parity) {
  const TileSet interiorTiles = tiles & page.gridTiles;
  if (page.activeTiles[parity] == 0 && interiorTiles != 0) activePages_[parity].push_back(&page);
  page.activeTiles[parity] |= interiorTiles;
  if ((tiles & ~Page::kInteriorTiles) != 0) activateNeighbourTiles(page, tiles, parity);
}

// NOLINTNEXTLINE(misc-no-recursion): a neighbour is passed only its interior tiles
void TileBoard::activateNeighbourTiles(Page& page, TileSet tiles, int parity) {
#pragma GCC unroll 8
  for (const Direction direction : kDirections) {
    if ((tiles & direction.getHaloMask()) == 0) continue;
    if (page.neighbours[direction.index] == nullptr) {
      const auto [row, column] = Address(page.corner).page;
      getOrAddPage({row + direction.getDy(), column + direction.getDx()});
    }
    copyEdge(page, direction, parity);
    activateTiles(*page.neighbours[direction.index],
                  direction.mapToNeighbourTiles(tiles & direction.getHaloMask()), parity);
  }
}

// On a torus, each outermost cell has a copy just beyond the opposite border. The kernel reads
// those, but neither changes nor counts them.
void TileBoard::wrapBorderChanges() {
  const Size grid = universe_.grid.value_or(Size{});
  const auto flipHaloCell = [&](Cell copy) {
    const Address address(copy);
    Page& page = getOrAddPage(address.page);
    page.rows[getParity()][address.row] ^= address.bit;
    page.usedTiles |= TileSet{1} << address.tileIndex;
    activateTiles(page, Page::getNeighbourhoodMask(address.tileIndex), getParity());
    if (generation_ == 0) activateTiles(page, Page::getNeighbourhoodMask(address.tileIndex), 1);
  };
  const auto flipCopies = [&](Cell cell) {
    const int left = cell.getX() == grid.width - 1 ? -1 : cell.getX();
    const int top = cell.getY() == grid.height - 1 ? -1 : cell.getY();
    for (int y = top; y <= grid.height; y += grid.height) {
      for (int x = left; x <= grid.width; x += grid.width) {
        if (Cell(x, y) != cell) flipHaloCell({x, y});
      }
    }
  };
  if (universe_.border == Border::torus) {
    for (const Tile& changes : borderChanges_) changes.forEachCell(flipCopies);
  }
  borderChanges_.clear();
}

void TileBoard::releaseEmptyPages() {
  for (auto& [key, page] : pages_) {
    if (!isPageEmpty(*page)) continue;
    for (const Direction direction : kDirections) {
      Page* const neighbour = page->neighbours[direction.index];
      if (neighbour != nullptr) neighbour->neighbours[direction.getOpposite().index] = nullptr;
    }
    freePages_.push_back(std::move(page));
  }
  std::erase_if(pages_, [](const auto& entry) { return entry.second == nullptr; });
  lastFound_ = {};
  pageSweepThreshold_ = (2 * pages_.size()) + kMinPageGrowthBeforeSweep;
}

template <class Visit>
void TileBoard::forEachTile(int ticksAgo, Visit visit) const {
  assert(ticksAgo <= std::min<std::int64_t>(generation_, 1));
  const int requestedParity = getParity() ^ ticksAgo;
  for (const auto& entry : pages_) {
    const Page& page = *entry.second;
    TileSet live = 0;
    forEachTileIndex(page.usedTiles, [&](int tileIndex) {
      live |= TileSet{page.counts[requestedParity][tileIndex] != 0} << tileIndex;
    });
    forEachTileIndex(live, [&](int tileIndex) { visit(page, tileIndex, requestedParity); });
  }
}

void TileBoard::saveSnapshot(Snapshot& snapshot) const {
  snapshot.clear();
  forEachTile(0, [&](const Page& page, int tileIndex, int parity) {
    // Copying a temporary tile would stall on store forwarding.
    readTile(page, tileIndex, parity, snapshot.emplace_back());
  });
}

void TileBoard::readCells(std::vector<Cell>& cells, int ticksAgo) const {
  cells.resize(totals_[getParity() ^ ticksAgo] & 0xFFFFFFFF, {0, 0});
  Cell* next = cells.data();
  forEachTile(ticksAgo, [&](const Page& page, int tileIndex, int parity) {
    readTile(page, tileIndex, parity).forEachCell([&](Cell cell) { *next++ = cell; });
  });
}

std::vector<Cell> TileBoard::getLiveCells(int ticksAgo) const {
  std::vector<Cell> cells;
  readCells(cells, ticksAgo);
  return cells;
}

bool TileBoard::isAlive(Cell cell) const {
  assert(!universe_.grid || universe_.grid->contains(cell));
  const Address address(cell);
  const Page* const page = findPage(address.page);
  return page != nullptr && (page->rows[getParity()][address.row] & address.bit) != 0;
}

bool TileBoard::isTileActive(const Tile& tile) const {
  const Address address(tile.corner);
  const Page* const page = findPage(address.page);
  return page != nullptr && (page->activeTiles[getParity()] >> address.tileIndex & 1) != 0;
}

bool TileBoard::matchesTile(const Tile& tile) const {
  const Address address(tile.corner);
  const Page* const page = findPage(address.page);
  return page != nullptr && readTile(*page, address.tileIndex, getParity()) == tile;
}

}  // namespace lifesearch
