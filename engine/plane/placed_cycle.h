#pragma once

#include <cstdint>

#include "engine/plane/cycle_cache.h"

namespace lifesearch {

/// A cycle with a position and start time. Predicts its cells in any generation, if undisturbed.
struct PlacedCycle {
  /// Sentinel for an infinitely late generation.
  static constexpr std::int64_t kNever = std::int64_t{1} << 60;

  CycleCache::Entry* entry = nullptr;
  Cell corner{0, 0};  ///< Position of phase 0 at `startGeneration`.
  std::int64_t startGeneration = 0;

  [[nodiscard]] const Cycle& getCycle() const { return entry->cycle; }

  /// The state of the cycle in one generation: `phase`, translated by `offset`.
  struct PhaseOffset {
    int phase;
    Cell offset;
  };

  [[nodiscard]] PhaseOffset getPhaseOffset(std::int64_t generation) const;
  [[nodiscard]] std::int64_t getPopulation(std::int64_t generation) const;
  void appendCells(std::int64_t generation, Cells& cells) const;

  /// Returns a generation from which this cycle and `other` never interact: kNever if they may
  /// interact indefinitely, and -kNever if they are never within range.
  [[nodiscard]] std::int64_t findSeparationGeneration(const PlacedCycle& other) const;

  /// False only if it cannot interact with `region` from `firstGeneration` to `lastGeneration`.
  [[nodiscard]] bool mayIntersect(Region region, std::int64_t firstGeneration,
                                  std::int64_t lastGeneration) const;
};

}  // namespace lifesearch
