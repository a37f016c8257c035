#include "engine/plane/plane.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/plane/cycle_cache.h"

namespace lifesearch {

Plane::Plane(std::span<const Cell> cells, const Rule& rule)
    : board_(std::make_unique<TileBoard>(Universe{.rule = rule})) {
  board_->loadSeed(cells);
}

// A board is seeded with one generation, so the copy repeats the last tick to store both.
Plane::Plane(const Plane& other) : Plane(other.getLiveCellsBeforeTick(), other.getRule()) {
  if (other.board_->getGeneration() > 0) tick();
}

Plane::Plane(Plane&& other) noexcept = default;
Plane::~Plane() = default;

Plane& Plane::operator=(Plane other) noexcept {
  board_ = std::move(other.board_);
  return *this;
}

std::int64_t Plane::tick() {
  board_->tick();
  return board_->getBirthCount();
}

std::int64_t Plane::getPopulation() const { return board_->getPopulation(); }
const Rule& Plane::getRule() const { return board_->getUniverse().rule; }
std::vector<Cell> Plane::getLiveCells() const { return board_->getLiveCells(); }

std::vector<Cell> Plane::getLiveCellsBeforeTick() const {
  return board_->getLiveCells(board_->getGeneration() > 0 ? 1 : 0);
}

Region Plane::getActiveRegion() const {
  // Larger or slower ships are rare, and rendering does not need to exclude them.
  constexpr std::size_t kMaxShipCellCount = 64;
  constexpr int kMaxPeriod = 32;

  Cells cells = getLiveCells();
  std::ranges::sort(cells, RowMajorOrder());
  CycleCache cycleCache(getRule());
  Region activeRegion;
  for (Cells& cluster : findClusters(cells, cells)) {
    const Region joined = activeRegion.getUnion(computeBoundingBox(cluster));
    if (joined == activeRegion) continue;
    moveToOrigin(cluster);
    const CycleCache::Entry* const entry = cluster.size() <= kMaxShipCellCount
                                               ? cycleCache.findOrInsert(cluster, kMaxPeriod, {})
                                               : nullptr;
    if (entry == nullptr || !entry->cycle.isMoving()) activeRegion = joined;
  }
  return activeRegion.isEmpty() ? computeBoundingBox(cells) : activeRegion;
}

}  // namespace lifesearch
