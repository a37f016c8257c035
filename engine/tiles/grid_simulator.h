#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>

#include "engine/outcome.h"
#include "engine/tiles/tile_board.h"
#include "engine/world.h"

namespace lifesearch {

/// Simulates games on one tiled grid until their first repeat. The outcomes equal those of
/// playGame(). It is many times faster on all but the smallest grids, and its memory does not grow
/// with the tick count.
class GridSimulator {
 public:
  /// `universe` must have a grid.
  explicit GridSimulator(const Universe& universe) : board_(universe), laggingBoard_(universe) {}

  /// Returns nullopt if lifespan + period > `maxTicks`. Throws Stopped once a stop is requested.
  [[nodiscard]] std::optional<Outcome> simulate(std::span<const Cell> seed, std::int64_t maxTicks,
                                                const std::stop_token& stop = {});

 private:
  /// A generation that later ones are compared with.
  struct CycleCheckpoint {
    Snapshot tiles;
    std::int64_t generation = 0;
    std::int64_t population = 0;
    std::int64_t births = 0;  ///< Cumulative, up to `generation`.
  };

  [[nodiscard]] bool matchesCheckpoint(CycleCheckpoint& checkpoint) const;
  void findLifespan(const CycleCheckpoint& start, Outcome& outcome, const std::stop_token& stop);

  TileBoard board_;
  TileBoard laggingBoard_;
  CycleCheckpoint seedCheckpoint_;
  CycleCheckpoint previousCheckpoint_;
  CycleCheckpoint latestCheckpoint_;
};

/// Simulates one game with a GridSimulator. Throws GameTooLong like playGame().
[[nodiscard]] Outcome simulateOnTiles(const World& seed, std::int64_t maxTicks,
                                      const std::stop_token& stop = {});

}  // namespace lifesearch
