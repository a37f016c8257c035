#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/plane/cycle_decomposition.h"
#include "engine/plane/escaped_ship_tracker.h"
#include "engine/plane/plane_game.h"

namespace lifesearch {

/// Simulates games on the plane, one at a time, until they are proved settled. A periodic
/// population only triggers a proof attempt. docs/plane.md gives the proof.
class StabilizationDetector {
 public:
  explicit StabilizationDetector(const Rule& rule, bool usesClusterBitmap = true,
                                 bool usesHashLife = true)
      : usesHashLife_(usesHashLife),
        board_({.rule = rule}),
        cycleCache_(rule),
        shipTracker_(cycleCache_),
        decomposition_(rule, cycleCache_, usesClusterBitmap) {}
  StabilizationDetector(const StabilizationDetector&) = delete;
  StabilizationDetector& operator=(const StabilizationDetector&) = delete;

  [[nodiscard]] const Rule& getRule() const { return board_.getUniverse().rule; }

  /// Throws Stopped once a stop is requested.
  [[nodiscard]] Outcome simulate(std::span<const Cell> seed, PlaneLimits limits,
                                 const std::stop_token& stop = {});

  /// Returns the final objects of the last game, which must have settled.
  [[nodiscard]] ObjectCounts countObjects();
  /// Returns the cycles of the last game, which must have settled.
  [[nodiscard]] CycleDecomposition& decomposeFinalPattern();
  /// Returns the number of ships that were tracked off the board at the end of the last game.
  [[nodiscard]] std::size_t getEscapedShipCount() const { return shipTracker_.getShips().size(); }
  /// Returns the number of ticks of the last game that HashLife simulated.
  [[nodiscard]] std::int64_t getSkippedTickCount() const { return skippedTickCount_; }
  /// Returns the last game, which must be unsettled, with the limit that it reached.
  [[nodiscard]] PlaneGame describeUnsettledGame() const;
  /// Returns the growth of the last game, which must be unsettled.
  /// With a `delay`, it is that of a game that becomes the last seed after so many ticks.
  [[nodiscard]] GrowthObservation getGrowthObservation(std::int64_t delay = 0) const;

 private:
  enum class ProofStatus : std::uint8_t {
    active,   ///< Some cluster is not a cycle.
    passing,  ///< All clusters are cycles, but a ship has yet to pass or hit an object.
    settled
  };

  /// A snapshot from which the game can be replayed.
  struct SavedGeneration {
    std::int64_t generation = 0;
    Snapshot tiles;
    std::vector<PlacedCycle> ships;
  };

  [[nodiscard]] std::int64_t getGeneration() const { return std::ssize(populations_) - 1; }
  void tick();
  void saveGeneration();
  [[nodiscard]] Outcome simulateSeed(std::span<const Cell> seed, bool allowsSkip);
  [[nodiscard]] bool simulateUntilSettled(bool allowsSkip);
  [[nodiscard]] bool trySkipToLimit();
  [[nodiscard]] bool isPermanentlyInactive();
  [[nodiscard]] ProofStatus tryProof(CycleDecomposition::ProofLimits proofLimits);
  [[nodiscard]] ProofStatus tryEscalatingProofs(std::int64_t maxGenerationCount);
  [[nodiscard]] ProofStatus tryProofPastLimit();
  [[nodiscard]] bool isPopulationPeriodicSince(std::int64_t firstGeneration) const;
  [[nodiscard]] std::int64_t findFirstSettledGeneration(std::int64_t proofGeneration);
  [[nodiscard]] Outcome makeOutcome(std::int64_t lifespan, std::int64_t period,
                                    std::int64_t shipCount);
  [[nodiscard]] std::int64_t findMaxShipPeriod() const;

  bool usesHashLife_;
  std::int64_t skippedTickCount_ = 0;
  TileBoard board_;
  CycleCache cycleCache_;
  EscapedShipTracker shipTracker_;
  CycleDecomposition decomposition_;
  PlaneLimits limits_;
  std::stop_token stop_;
  std::vector<std::int32_t> populations_;  ///< Indexed by generation.
  std::vector<std::int32_t> births_;       ///< Of the tick that produced each generation.
  std::array<SavedGeneration, 4>
      savedGenerations_;  ///< The seed, then the latest three, oldest first.
  std::int64_t nextSaveGeneration_ = 0;
  Snapshot currentTiles_;
  ProofStatus statusPastLimit_ = ProofStatus::active;  ///< Of the last proof after `maxTicks`.
  Outcome provedOutcome_;  ///< Only the lifespan and period, even if they exceed `maxTicks`.
  bool hasDecomposition_ =
      false;  ///< False if the last game became inactive, which needs no proof.
};

}  // namespace lifesearch
