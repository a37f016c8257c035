#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/plane/cluster_bitmap.h"
#include "engine/plane/objects.h"
#include "engine/plane/placed_cycle.h"

namespace lifesearch {

/// Decomposes one generation of a game into cycles, and predicts every earlier or later generation
/// on the assumption that the cycles do not interact.
class CycleDecomposition {
 public:
  /// Limits on the work of one decomposition.
  struct ProofLimits {
    int generationCount;  ///< Cells that interact within this many ticks form one cluster.
    std::int64_t maxPeriod;
    /// Also accepts spaceships with detached sparks, at the cost of failing later.
    bool allowsSparks = true;
    bool usesSingleCluster = false;  ///< Treats all tiles as one cluster.
  };

  /// `cycleCache` must use the same `rule` and outlive this object.
  CycleDecomposition(const Rule& rule, CycleCache& cycleCache, bool usesClusterBitmap)
      : board_({.rule = rule}), cycleCache_(cycleCache), usesClusterBitmap_(usesClusterBitmap) {}

  /// Decomposes `currentGeneration`, which consists of `tiles` and `ships`, replacing the previous
  /// result. Returns false if some cluster is not a cycle within `proofLimits`.
  [[nodiscard]] bool decompose(const Snapshot& tiles, std::span<const PlacedCycle> ships,
                               std::int64_t currentGeneration, ProofLimits proofLimits,
                               const std::stop_token& stop);

  /// Returns a generation from which no two cycles ever interact. If it is at most the decomposed
  /// generation, the prediction is exact for all later generations.
  [[nodiscard]] std::int64_t getSeparationGeneration() const { return separationGeneration_; }

  /// True if the last decomposition failed because a cluster exceeded kMaxPhaseCellTotal.
  [[nodiscard]] bool hasExceededCellLimit() const { return hasExceededCellLimit_; }

  [[nodiscard]] std::int64_t computePopulation(std::int64_t generation) const;
  /// True if `board` contains exactly the cells predicted for `generation`.
  [[nodiscard]] bool matchesBoard(const TileBoard& board, std::int64_t generation);

  /// Far above any tick limit.
  static constexpr std::int64_t kMaxCombinedPeriod = std::int64_t{1} << 36;
  /// The LCM of the periods of the stationary cycles, clamped to kMaxCombinedPeriod.
  [[nodiscard]] std::int64_t computePeriod() const;
  [[nodiscard]] const std::vector<PlacedCycle>& getComponents() const { return components_; }
  [[nodiscard]] ObjectCounts countObjects();

 private:
  [[nodiscard]] std::vector<Cells> findEnvelopeClusters(const Snapshot& start, int generationCount,
                                                        const std::stop_token& stop);
  [[nodiscard]] bool addClusters(const Snapshot& tiles, ProofLimits proofLimits,
                                 const std::stop_token& stop);
  [[nodiscard]] bool addClustersWithSparks(std::span<Cells> clusters, ProofLimits proofLimits,
                                           const std::stop_token& stop);
  [[nodiscard]] bool addComponent(Cells& cells, ProofLimits proofLimits,
                                  const std::stop_token& stop);
  [[nodiscard]] bool checkLastComponent(ProofLimits proofLimits, const std::stop_token& stop);

  TileBoard board_;
  CycleCache& cycleCache_;
  bool usesClusterBitmap_;
  std::vector<PlacedCycle> components_;
  std::int64_t baseGeneration_ = 0;
  std::int64_t separationGeneration_ = 0;
  bool hasExceededCellLimit_ = false;
  ClusterBitmap clusterBitmap_;
  Snapshot nextTiles_;
  Cells scratchCells_;  ///< Reused to avoid allocations.
};

}  // namespace lifesearch
