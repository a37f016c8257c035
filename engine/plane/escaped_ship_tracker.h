#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/plane/placed_cycle.h"

namespace lifesearch {

/// Tracks the spaceships that are too distant to be disturbed. They are removed from the board,
/// where they would dominate the cost of a long game, and only their counts are computed.
class EscapedShipTracker {
 public:
  /// Only ships whose period divides this are tracked, which covers those of Conway's Life.
  static constexpr int kPeriod = 4;

  struct Counts {
    std::int32_t population = 0;
    std::int32_t births = 0;
  };

  /// `cycleCache` must outlive this object.
  explicit EscapedShipTracker(CycleCache& cycleCache) : cycleCache_(cycleCache) {}

  void clear();

  /// `tiles` is the snapshot of `board` at `currentGeneration`. Removes from `board` the ships that
  /// cannot be disturbed until `endGeneration`, and restores the tracked ships that can.
  void updateEscapedShips(TileBoard& board, const Snapshot& tiles, std::int64_t currentGeneration,
                          std::int64_t endGeneration);

  /// True if no tracked ship will ever interact with `tiles` or the cells adjacent to them.
  [[nodiscard]] bool haveAllEscaped(const Snapshot& tiles, std::int64_t currentGeneration) const;

  [[nodiscard]] const std::vector<PlacedCycle>& getShips() const { return ships_; }
  [[nodiscard]] Counts getCounts(std::int64_t generation) const {
    return counts_[static_cast<std::uint64_t>(generation) % kPeriod];
  }

 private:
  [[nodiscard]] Region findPeripheralTiles(const TileBoard& board, const Snapshot& tiles,
                                           int margin);
  [[nodiscard]] Region extractPeripheralShips(std::int64_t currentGeneration,
                                              Cells& remainingCells);
  void updateCounts();

  CycleCache& cycleCache_;
  std::vector<PlacedCycle> ships_;
  std::array<Counts, kPeriod> counts_{};
  std::vector<const Tile*> peripheralTiles_;
};

}  // namespace lifesearch
