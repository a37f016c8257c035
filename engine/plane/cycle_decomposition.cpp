#include "engine/plane/cycle_decomposition.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "support/errors.h"

namespace lifesearch {
namespace {

/// Scans horizontally adjacent tiles row by row, which is much faster than sorting the cells.
Cells getRowMajorCells(Snapshot tiles) {
  std::ranges::sort(tiles, RowMajorOrder(), &Tile::corner);
  Cells cells;
  cells.reserve(tiles.size() * Tile::kSide);
  for (auto first = tiles.begin(), end = first; first != tiles.end(); first = end) {
    const int top = first->corner.getY();
    while (end != tiles.end() && end->corner.getY() == top) ++end;
    for (int y = 0; y < Tile::kSide; ++y) {
      for (auto tile = first; tile != end; ++tile) {
        for (unsigned row = tile->rows[y]; row != 0; row &= row - 1) {
          cells.emplace_back(tile->corner.getX() + std::countr_zero(row), top + y);
        }
      }
    }
  }
  return cells;
}

}  // namespace

std::vector<Cells> CycleDecomposition::findEnvelopeClusters(const Snapshot& start,
                                                            int generationCount,
                                                            const std::stop_token& stop) {
  std::map<Cell, Tile, RowMajorOrder> envelopeTiles;
  Snapshot tiles = start;
  board_.restoreSnapshot(start);
  while (true) {
    for (const Tile& tile : tiles) {
      Tile& envelopeTile = envelopeTiles.try_emplace(tile.corner, tile).first->second;
      for (int y = 0; y < Tile::kSide; ++y) envelopeTile.rows[y] |= tile.rows[y];
    }
    if (board_.getGeneration() + 1 >= generationCount) break;
    if (stop.stop_requested()) throw Stopped();
    board_.tick();
    board_.saveSnapshot(tiles);
  }
  tiles.clear();
  for (const auto& [corner, tile] : envelopeTiles) tiles.push_back(tile);
  if (!usesClusterBitmap_ || !clusterBitmap_.loadTiles(start, tiles)) {
    return findClusters(getRowMajorCells(start), getRowMajorCells(tiles));
  }
  std::vector<Cells> clusters;
  while (clusterBitmap_.extractCluster(scratchCells_)) clusters.push_back(scratchCells_);
  return clusters;
}

// Stationary cycles with a period of at most `proofLimits.generationCount` cannot interact, because
// the envelope of the clusters contains all their phases. Every other pair is checked.
bool CycleDecomposition::decompose(const Snapshot& tiles, std::span<const PlacedCycle> ships,
                                   std::int64_t currentGeneration, ProofLimits proofLimits,
                                   const std::stop_token& stop) {
  components_.assign_range(ships);
  baseGeneration_ = currentGeneration;
  separationGeneration_ = -PlacedCycle::kNever;
  hasExceededCellLimit_ = false;
  if (!addClusters(tiles, proofLimits, stop)) return false;
  const auto unchecked = std::ranges::partition(components_, [&](const PlacedCycle& component) {
    return !component.getCycle().isMoving() &&
           component.getCycle().getPeriod() <= proofLimits.generationCount;
  });
  const std::vector<PlacedCycle> uncheckedComponents(unchecked.begin(), unchecked.end());
  components_.erase(unchecked.begin(), unchecked.end());
  return std::ranges::all_of(uncheckedComponents, [&](const PlacedCycle& component) {
    components_.push_back(component);
    return checkLastComponent(proofLimits, stop);
  });
}

bool CycleDecomposition::addClusters(const Snapshot& tiles, ProofLimits proofLimits,
                                     const std::stop_token& stop) {
  // The default proof avoids all allocations, and stops at the first cluster that is not a cycle.
  if (usesClusterBitmap_ && proofLimits.generationCount == 2 && !proofLimits.allowsSparks &&
      !proofLimits.usesSingleCluster) {
    board_.restoreSnapshot(tiles);
    board_.tick();
    board_.saveSnapshot(nextTiles_);
    if (clusterBitmap_.loadTiles(tiles, nextTiles_)) {
      while (clusterBitmap_.extractCluster(scratchCells_)) {
        if (!addComponent(scratchCells_, proofLimits, stop)) return false;
      }
      return true;
    }
  }
  std::vector<Cells> clusters =
      proofLimits.usesSingleCluster && !tiles.empty()
          ? std::vector<Cells>{getRowMajorCells(tiles)}
          : findEnvelopeClusters(tiles, proofLimits.generationCount, stop);
  const auto addCluster = [&](Cells& cells) { return addComponent(cells, proofLimits, stop); };
  return proofLimits.allowsSparks ? addClustersWithSparks(clusters, proofLimits, stop)
                                  : std::ranges::all_of(clusters, addCluster);
}

/// A spark that a spaceship has left behind is a cluster that dies, and the rest of that ship is a
/// cluster that becomes the whole ship only later. Such ships are extrapolated back to the base
/// generation, where they must consist of exactly the cells of the clusters that are not cycles.
bool CycleDecomposition::addClustersWithSparks(std::span<Cells> clusters, ProofLimits proofLimits,
                                               const std::stop_token& stop) {
  Cells transientCells;
  Cells predictedCells;
  for (Cells& cluster : clusters) {
    scratchCells_ = cluster;
    moveToOrigin(scratchCells_);
    if (cycleCache_.contains(scratchCells_)) {
      if (!addComponent(cluster, proofLimits, stop)) return false;
      continue;
    }
    auto recurrence = findRecurrence(cluster, proofLimits.maxPeriod, board_, stop);
    if (!recurrence) {
      // A single cluster may consist of many objects that are each within the limit.
      hasExceededCellLimit_ =
          recurrence.error() == RecurrenceError::tooManyCells && !proofLimits.usesSingleCluster;
      return false;
    }
    const bool isTransient = recurrence->generation > 0;
    if (isTransient) transientCells.append_range(cluster);
    if (recurrence->cells.empty()) continue;
    if (isTransient && recurrence->shift == Cell(0, 0)) return false;
    if (!addComponent(recurrence->cells, proofLimits, stop)) return false;
    components_.back().startGeneration += recurrence->generation;
    if (isTransient) components_.back().appendCells(baseGeneration_, predictedCells);
  }
  std::ranges::sort(transientCells, RowMajorOrder());
  std::ranges::sort(predictedCells, RowMajorOrder());
  return transientCells == predictedCells;
}

bool CycleDecomposition::addComponent(Cells& cells, ProofLimits proofLimits,
                                      const std::stop_token& stop) {
  const Cell corner = moveToOrigin(cells);
  CycleCache::Entry* const entry = cycleCache_.findOrInsert(cells, proofLimits.maxPeriod, stop);
  if (entry != nullptr) components_.push_back({entry, corner, baseGeneration_});
  return entry != nullptr;
}

/// Finds when the last component separates from each of the others. If it never separates from one,
/// the two are merged. Returns false if a merged component is not a cycle.
bool CycleDecomposition::checkLastComponent(ProofLimits proofLimits, const std::stop_token& stop) {
  for (std::size_t otherIndex = 0; otherIndex + 1 < components_.size();) {
    const std::int64_t separationGeneration =
        components_.back().findSeparationGeneration(components_[otherIndex]);
    if (separationGeneration < PlacedCycle::kNever) {
      separationGeneration_ = std::max(separationGeneration_, separationGeneration);
      ++otherIndex;
      continue;
    }
    scratchCells_.clear();
    components_[otherIndex].appendCells(baseGeneration_, scratchCells_);
    components_.back().appendCells(baseGeneration_, scratchCells_);
    std::ranges::sort(scratchCells_, RowMajorOrder());
    components_.pop_back();
    components_.erase(components_.begin() +
                      static_cast<std::ptrdiff_t>(std::exchange(otherIndex, 0)));
    if (!addComponent(scratchCells_, proofLimits, stop)) return false;
  }
  return true;
}

std::int64_t CycleDecomposition::computePopulation(std::int64_t generation) const {
  std::int64_t population = 0;
  for (const PlacedCycle& component : components_) {
    population += component.getPopulation(generation);
  }
  return population;
}

bool CycleDecomposition::matchesBoard(const TileBoard& board, std::int64_t generation) {
  scratchCells_.clear();
  for (const PlacedCycle& component : components_) component.appendCells(generation, scratchCells_);
  if (board.getPopulation() != std::ssize(scratchCells_) ||
      !std::ranges::all_of(scratchCells_, [&](Cell cell) { return board.isAlive(cell); })) {
    return false;
  }
  if (generation >= separationGeneration_) return true;
  // Unseparated components may share a cell, and the duplicate would mask an extra board cell.
  std::ranges::sort(scratchCells_, RowMajorOrder());
  return std::ranges::adjacent_find(scratchCells_) == scratchCells_.end();
}

std::int64_t CycleDecomposition::computePeriod() const {
  std::int64_t period = 1;
  for (const PlacedCycle& component : components_) {
    const Cycle& cycle = component.getCycle();
    if (cycle.isMoving() || cycle.getPeriod() == 1) continue;
    period = std::min(std::lcm<std::int64_t>(period, cycle.getPeriod()), kMaxCombinedPeriod);
  }
  return period;
}

ObjectCounts CycleDecomposition::countObjects() {
  ObjectCounts objects;
  for (const PlacedCycle& component : components_) {
    for (const std::string& code : cycleCache_.getObjects(*component.entry)) ++objects[code];
  }
  return objects;
}

}  // namespace lifesearch
