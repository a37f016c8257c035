#include "engine/plane/escaped_ship_tracker.h"

#include <algorithm>
#include <utility>

namespace lifesearch {
namespace {

/// A tile with more cells than two gliders have is not worth examining.
constexpr int kMaxPeripheralTilePopulation = 13;

/// False if `tiles` leave no two adjacent columns or rows of tiles empty within `region`, their
/// bounding box. No tile is then far enough from the others to be worth examining.
bool mayHaveGap(const Snapshot& tiles, Region region) {
  if (std::max(region.size().width, region.size().height) > 62 * Tile::kSide) return true;
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (const Tile& tile : tiles) {
    columns |= std::uint64_t{3} << ((tile.corner.getX() - region.left) / Tile::kSide);
    rows |= std::uint64_t{3} << ((tile.corner.getY() - region.top) / Tile::kSide);
  }
  return ((columns & (columns + 1)) | (rows & (rows + 1))) != 0;
}

Region expandByMargin(Region region, int margin) {
  if (region.isEmpty()) return region;
  return {region.left - margin, region.top - margin, region.right + margin, region.bottom + margin};
}

bool doRegionsOverlap(Region a, Region b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

}  // namespace

void EscapedShipTracker::clear() {
  ships_.clear();
  counts_ = {};
}

// `core` bounds all cells that remain on the board. They spread by at most one cell per tick, so a
// ship cannot be disturbed if it stays clear of `core` expanded by `tickCount`.
void EscapedShipTracker::updateEscapedShips(TileBoard& board, const Snapshot& tiles,
                                            std::int64_t currentGeneration,
                                            std::int64_t endGeneration) {
  const int tickCount = static_cast<int>(endGeneration - currentGeneration);
  Region core = findPeripheralTiles(board, tiles, tickCount + kInteractionRadius);
  Cells remainingCells;
  const std::size_t initialShipCount = ships_.size();
  if (!peripheralTiles_.empty()) {
    core = core.getUnion(extractPeripheralShips(currentGeneration, remainingCells));
  }
  bool hasRestoredShip = false;

  for (std::size_t i = 0; i < ships_.size() && !core.isEmpty();) {
    if (!ships_[i].mayIntersect(expandByMargin(core, tickCount), currentGeneration,
                                endGeneration)) {
      ++i;
      continue;
    }
    hasRestoredShip |= ships_[i].startGeneration < currentGeneration;
    ships_[i].appendCells(currentGeneration, remainingCells);
    core = core.getUnion(computeBoundingBox(remainingCells));
    ships_.erase(ships_.begin() + static_cast<std::ptrdiff_t>(std::exchange(i, 0)));
  }
  if (!hasRestoredShip && ships_.size() == initialShipCount) return;

  Snapshot remainingTiles;
  for (const Tile& tile : tiles) {
    if (!std::ranges::binary_search(peripheralTiles_, &tile)) remainingTiles.push_back(tile);
  }
  board.restoreSnapshot(remainingTiles, remainingCells);
  updateCounts();
}

/// Collects the tiles that may contain only ships: active, sparse, and more than `margin` cells
/// from the other tiles. Returns the bounding box of the other tiles.
Region EscapedShipTracker::findPeripheralTiles(const TileBoard& board, const Snapshot& tiles,
                                               int margin) {
  peripheralTiles_.clear();
  const Region boundingBox = computeBoundingBox(tiles);
  if (!mayHaveGap(tiles, boundingBox)) return boundingBox;
  Region core;
  for (const Tile& tile : tiles) {
    if (core.getUnion(tile.getRegion()) != core &&
        tile.computePopulation() <= kMaxPeripheralTilePopulation && board.isTileActive(tile)) {
      peripheralTiles_.push_back(&tile);
    } else {
      core = core.getUnion(tile.getRegion());
    }
  }
  if (core.isEmpty()) core = boundingBox;  // Such a sparse board is cheap to simulate.
  const auto mergeIntoCoreIfNear = [&](const Tile* tile) {
    const bool isNear = doRegionsOverlap(tile->getRegion(), expandByMargin(core, margin));
    if (isNear) core = core.getUnion(tile->getRegion());
    return isNear;
  };
  while (std::erase_if(peripheralTiles_, mergeIntoCoreIfNear) > 0) {
  }
  return core;
}

/// Tracks each peripheral ship that cannot collide with a tracked one. Appends all other peripheral
/// cells to `remainingCells` and returns its bounding box.
Region EscapedShipTracker::extractPeripheralShips(std::int64_t currentGeneration,
                                                  Cells& remainingCells) {
  Cells cells;
  for (const Tile* tile : peripheralTiles_) {
    tile->forEachCell([&](Cell cell) { cells.push_back(cell); });
  }
  std::ranges::sort(cells, RowMajorOrder());
  for (const Cells& cluster : findClusters(cells, cells)) {
    Cells normalizedCells = cluster;
    const Cell corner = moveToOrigin(normalizedCells);
    const PlacedCycle ship{cycleCache_.findOrInsert(normalizedCells, kPeriod, {}), corner,
                           currentGeneration};
    const auto mayCollide = [&](const PlacedCycle& other) {
      return ship.findSeparationGeneration(other) > currentGeneration;
    };
    if (ship.entry != nullptr && ship.getCycle().isMoving() &&
        kPeriod % ship.getCycle().getPeriod() == 0 && std::ranges::none_of(ships_, mayCollide)) {
      ships_.push_back(ship);
    } else {
      remainingCells.append_range(cluster);
    }
  }
  return computeBoundingBox(remainingCells);
}

bool EscapedShipTracker::haveAllEscaped(const Snapshot& tiles,
                                        std::int64_t currentGeneration) const {
  const Region region = expandByMargin(computeBoundingBox(tiles), 1);
  return region.isEmpty() || std::ranges::none_of(ships_, [&](const PlacedCycle& ship) {
           return ship.mayIntersect(region, currentGeneration, PlacedCycle::kNever);
         });
}

void EscapedShipTracker::updateCounts() {
  counts_ = {};
  for (const PlacedCycle& ship : ships_) {
    for (int generation = 0; generation < kPeriod; ++generation) {
      counts_[generation].population += ship.getPopulation(generation);
      counts_[generation].births +=
          ship.getCycle().births[ship.getPhaseOffset(generation - 1).phase];
    }
  }
}

}  // namespace lifesearch
