#include "engine/plane/stabilization_detector.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

#include "engine/plane/hash_life.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Nearly every game of Conway's Life ends with periods 1, 2 and 4 only, which are cheap to prove.
constexpr int kCommonPeriod = 4;
constexpr CycleDecomposition::ProofLimits kDefaultProofLimits{
    .generationCount = 2, .maxPeriod = 32, .allowsSparks = false};
/// The default proof runs once the population and births have had period kCommonPeriod for this
/// many ticks, and again whenever that count doubles. Earlier attempts would fail too often.
constexpr unsigned kMinSteadyTickCount = 4;

/// Proofs for other periods run at this generation and after each further 25% of growth in the
/// generation number, provided that the population is periodic over the last quarter of the game.
constexpr std::int64_t kFirstFullProofGeneration = 64;
/// The proof limits grow by this factor per attempt, so the last attempt dominates the total cost.
constexpr int kProofLimitMultiplier = 16;

/// The proof after `maxTicks` clusters the cells that interact within this many ticks. If that
/// fails although the population is periodic, it uses `maxTicks / kLongProofDivisor` ticks.
constexpr int kProofPastLimitGenerationCount = 256;
constexpr std::int64_t kLongProofDivisor = 4;

/// A game can be settled by `maxTicks` while a ship has yet to pass close to another object. Such a
/// game runs for extra generations, doubling from the minimum to the maximum below.
constexpr std::int64_t kMinExtraGenerations = 64;
constexpr std::int64_t kMaxExtraGenerations = 1 << 17;

/// After `maxTicks`, a population above `kMaxGrowthFactor * peak + kGrowthMargin` counts as
/// explosive growth and gets no proof, which would cost far more than the simulation.
constexpr int kMaxGrowthFactor = 4;
constexpr int kGrowthMargin = 100;
/// From this `maxTicks` on, every allowed spaceship has had time to complete a period, so a
/// population above `peak + kLongGameGrowthMargin` also counts as explosive growth.
constexpr std::int64_t kLongGameTicks = 256;
constexpr int kLongGameGrowthMargin = 256;

/// A generation is saved, and the escaped ships are updated, every `kTicksBetweenSaves + tileCount
/// / kTilesPerExtraTick` ticks. A shorter interval would shorten the replay that finds the lifespan
/// and remove ships from the board sooner, but would cost more than it saves.
constexpr std::int64_t kTicksBetweenSaves = 24;
constexpr std::int64_t kTilesPerExtraTick = 4;

/// From this generation on, HashLife is tried once on a game whose board has spread by more than
/// `kMinSpread + generation / kTicksPerSpreadCell` cells. Replicators and puffers do that, and
/// chaos under Conway's rule does not.
constexpr std::int64_t kMinSkipGeneration = 2048;
constexpr std::int64_t kMinSpread = 200;
constexpr std::int64_t kTicksPerSpreadCell = 10;

std::int64_t countShips(std::span<const PlacedCycle> components, CycleCache& cycleCache) {
  std::int64_t shipCount = 0;
  for (const PlacedCycle& component : components) {
    if (component.getCycle().isMoving()) {
      shipCount += std::ssize(cycleCache.getObjects(*component.entry));
    }
  }
  return shipCount;
}

}  // namespace

Outcome StabilizationDetector::simulate(std::span<const Cell> seed, PlaneLimits limits,
                                        const std::stop_token& stop) {
  limits_ = limits;
  if (stop_ != stop) stop_ = stop;
  const Outcome outcome = simulateSeed(seed, usesHashLife_);
  // HashLife counts no births, and may have passed the generation in which the game settled.
  return provedOutcome_.period > 0 && skippedTickCount_ > 0 ? simulateSeed(seed, false) : outcome;
}

Outcome StabilizationDetector::simulateSeed(std::span<const Cell> seed, bool allowsSkip) {
  skippedTickCount_ = 0;
  board_.loadSeed(seed);
  shipTracker_.clear();
  cycleCache_.clearIfFull();
  populations_.assign(1, board_.getPopulation());
  births_.assign(1, 0);
  board_.saveSnapshot(savedGenerations_.front().tiles);
  for (SavedGeneration& saved : savedGenerations_) saved.generation = 0;
  nextSaveGeneration_ = kTicksBetweenSaves;

  hasDecomposition_ = false;
  statusPastLimit_ = ProofStatus::active;
  provedOutcome_ = {};
  if (!simulateUntilSettled(allowsSkip)) return {};
  if (hasDecomposition_) {
    const std::int64_t period = decomposition_.computePeriod();
    // Births and peak include one period after the lifespan, which is at most `proofGeneration`.
    const std::int64_t proofGeneration = getGeneration();
    while (period <= limits_.maxTicks && getGeneration() < proofGeneration + period) tick();
    return makeOutcome(findFirstSettledGeneration(proofGeneration), period,
                       countShips(decomposition_.getComponents(), cycleCache_));
  }
  return makeOutcome(getGeneration() - 2, board_.isStill() ? 1 : 2,
                     countShips(shipTracker_.getShips(), cycleCache_));
}

inline void StabilizationDetector::tick() {
  if (stop_.stop_requested()) throw Stopped();
  board_.tick();
  const EscapedShipTracker::Counts escapedCounts = shipTracker_.getCounts(getGeneration() + 1);
  populations_.push_back(board_.getPopulation() + escapedCounts.population);
  births_.push_back(board_.getBirthCount() + escapedCounts.births);
  if (getGeneration() == nextSaveGeneration_) saveGeneration();
}

void StabilizationDetector::saveGeneration() {
  std::ranges::rotate(savedGenerations_.begin() + 1, savedGenerations_.begin() + 2,
                      savedGenerations_.end());
  savedGenerations_.back().generation = getGeneration();
  board_.saveSnapshot(savedGenerations_.back().tiles);
  nextSaveGeneration_ = getGeneration() + kTicksBetweenSaves +
                        (std::ssize(savedGenerations_.back().tiles) / kTilesPerExtraTick);
  savedGenerations_.back().ships = shipTracker_.getShips();
  shipTracker_.updateEscapedShips(board_, savedGenerations_.back().tiles, getGeneration(),
                                  nextSaveGeneration_);
}

/// Returns false if the game exceeds a limit before it is proved settled.
bool StabilizationDetector::simulateUntilSettled(bool allowsSkip) {
  bool wasInactive = false;
  unsigned steadyTickCount = 0;
  std::int64_t nextFullProofGeneration = kFirstFullProofGeneration;
  std::int64_t extraGenerations = kMinExtraGenerations;
  while (populations_.back() <= limits_.getMaxPopulation()) {
    tick();
    const bool becameInactive = !std::exchange(wasInactive, board_.isInactive()) && wasInactive;
    if (becameInactive && isPermanentlyInactive()) return true;
    const std::int64_t currentGeneration = getGeneration();

    const std::int64_t previousGeneration =
        std::max<std::int64_t>(currentGeneration - kCommonPeriod, 0);
    // Branchless, because equal populations are frequent and unpredictable.
    const std::int32_t difference =
        (populations_[currentGeneration] ^ populations_[previousGeneration]) |
        (births_[currentGeneration] ^ births_[previousGeneration]);
    steadyTickCount = (steadyTickCount + 1) * static_cast<unsigned>(difference == 0);
    if (steadyTickCount >= kMinSteadyTickCount && std::has_single_bit(steadyTickCount) &&
        tryProof(kDefaultProofLimits) == ProofStatus::settled) {
      return true;
    }
    if (currentGeneration >= nextFullProofGeneration) {
      if (isPopulationPeriodicSince(currentGeneration - (currentGeneration / 4)) &&
          tryEscalatingProofs(currentGeneration) == ProofStatus::settled) {
        return true;
      }
      nextFullProofGeneration = currentGeneration + (currentGeneration / 4);
    }
    if (currentGeneration == limits_.maxTicks + extraGenerations) {
      const ProofStatus status = tryProofPastLimit();
      if (status != ProofStatus::passing || extraGenerations == kMaxExtraGenerations) {
        return status == ProofStatus::settled;
      }
      extraGenerations *= 2;
    }
    if ((limits_.maxTicks - currentGeneration) % kHashLifeStepTicks == 0 && allowsSkip &&
        currentGeneration >= kMinSkipGeneration && currentGeneration < limits_.maxTicks) {
      allowsSkip = !trySkipToLimit();
    }
  }
  return false;
}

/// Advances a game that is unlikely to settle towards its limits. Returns false if it is not one.
bool StabilizationDetector::trySkipToLimit() {
  const std::int64_t startGeneration = getGeneration();
  board_.saveSnapshot(currentTiles_);
  const auto [width, height] = computeBoundingBox(currentTiles_).size();
  const Size seedSize = computeBoundingBox(savedGenerations_.front().tiles).size();
  if (std::max(width - seedSize.width, height - seedSize.height) <=
          kMinSpread + (startGeneration / kTicksPerSpreadCell) ||
      populations_.back() > limits_.getMaxPopulation()) {
    return false;
  }
  Cells cells = getLiveCells(currentTiles_);
  for (const PlacedCycle& ship : shipTracker_.getShips()) ship.appendCells(startGeneration, cells);
  const HashLifeResult result = advanceWithHashLife(
      cells, getRule(), (limits_.maxTicks - startGeneration) / kHashLifeStepTicks,
      limits_.getMaxPopulation(), stop_);
  populations_.append_range(result.populations);
  if (result.populations.empty() ||
      isPopulationPeriodicSince(getGeneration() - (getGeneration() / 4))) {
    populations_.resize(startGeneration + 1);  // The game needs the proofs that it would skip.
    return true;
  }
  skippedTickCount_ = std::ssize(result.populations);
  births_.resize(populations_.size());
  shipTracker_.clear();
  board_.loadSeed(result.cells);
  saveGeneration();
  return true;
}

/// For a board that has just become inactive: true if it will never change again. A board that is
/// inactive by generation 2 may merely have been restored without its last ships.
bool StabilizationDetector::isPermanentlyInactive() {
  if (shipTracker_.getShips().empty()) return true;
  board_.saveSnapshot(currentTiles_);
  return board_.getGeneration() > 2 && shipTracker_.haveAllEscaped(currentTiles_, getGeneration());
}

StabilizationDetector::ProofStatus StabilizationDetector::tryProof(
    CycleDecomposition::ProofLimits proofLimits) {
  board_.saveSnapshot(currentTiles_);
  if (!decomposition_.decompose(currentTiles_, shipTracker_.getShips(), getGeneration(),
                                proofLimits, stop_)) {
    return ProofStatus::active;
  }
  hasDecomposition_ = decomposition_.getSeparationGeneration() <= getGeneration();
  return hasDecomposition_ ? ProofStatus::settled : ProofStatus::passing;
}

/// Returns the best status over increasing proof limits. A small `generationCount` splits a
/// long-period oscillator into pieces, and a large one merges a ship with an object that it passes.
StabilizationDetector::ProofStatus StabilizationDetector::tryEscalatingProofs(
    std::int64_t maxGenerationCount) {
  ProofStatus bestStatus = tryProof(kDefaultProofLimits);
  for (std::int64_t generationCount = kProofLimitMultiplier;
       generationCount <= maxGenerationCount && bestStatus != ProofStatus::settled;
       generationCount *= kProofLimitMultiplier) {
    bestStatus = std::max(bestStatus, tryProof({static_cast<int>(generationCount),
                                                kProofLimitMultiplier * generationCount}));
  }
  return bestStatus;
}

/// Runs the stabilization proof after `maxTicks`, allowing any period up to `maxTicks`. The status
/// is final unless it is `passing`.
StabilizationDetector::ProofStatus StabilizationDetector::tryProofPastLimit() {
  // In a settled game, stationary objects complete a period by `maxTicks`; only ships can grow.
  const std::span withinLimit(populations_.begin(), limits_.maxTicks + 1);
  const std::int32_t peak = std::ranges::max(withinLimit);
  if (populations_.back() > (kMaxGrowthFactor * peak) + kGrowthMargin ||
      (limits_.maxTicks >= kLongGameTicks && populations_.back() > peak + kLongGameGrowthMargin)) {
    return ProofStatus::active;
  }
  const std::int64_t maxPeriod = limits_.getMaxShipPeriod();
  ProofStatus bestStatus = tryEscalatingProofs(kProofLimitMultiplier);
  if (bestStatus != ProofStatus::settled) {
    bestStatus = std::max(bestStatus, tryProof({kProofPastLimitGenerationCount, maxPeriod}));
  }
  if (const int generationCount = static_cast<int>(limits_.maxTicks / kLongProofDivisor);
      bestStatus == ProofStatus::active && generationCount > kProofPastLimitGenerationCount &&
      isPopulationPeriodicSince(limits_.maxTicks / 2)) {
    bestStatus = tryProof({generationCount, maxPeriod});
    // In a long spaceship, the debris of the front may take many periods to reach the back.
    if (bestStatus == ProofStatus::active && !decomposition_.hasExceededCellLimit()) {
      bestStatus =
          tryProof({.generationCount = 1, .maxPeriod = maxPeriod, .usesSingleCluster = true});
    }
  }
  statusPastLimit_ = bestStatus;
  // A ship during a close pass gives the status `active`, but the population stays periodic.
  return bestStatus == ProofStatus::active && isPopulationPeriodicSince(limits_.maxTicks)
             ? ProofStatus::passing
             : bestStatus;
}

/// True if the populations from `firstGeneration` on complete some period at least twice.
bool StabilizationDetector::isPopulationPeriodicSince(std::int64_t firstGeneration) const {
  const auto begin = populations_.begin() + firstGeneration;
  for (auto repeatBegin = begin + 1; repeatBegin - begin <= populations_.end() - repeatBegin;
       ++repeatBegin) {
    if (*repeatBegin == *begin && std::equal(repeatBegin, populations_.end(), begin)) return true;
  }
  return false;
}

/// The decomposition made at `proofGeneration` predicts all later generations. Returns the earliest
/// generation from which its prediction holds.
std::int64_t StabilizationDetector::findFirstSettledGeneration(std::int64_t proofGeneration) {
  std::int64_t firstGeneration = proofGeneration;
  while (firstGeneration > 0 && populations_[firstGeneration - 1] ==
                                    decomposition_.computePopulation(firstGeneration - 1)) {
    --firstGeneration;
  }

  // The populations exclude all generations before `firstGeneration`. Compare cells from there
  // until they match at or after the separation generation, which implies that all later ones do.
  const SavedGeneration* start = &savedGenerations_.front();
  for (const SavedGeneration& saved : savedGenerations_) {
    if (saved.generation > 0 && saved.generation <= firstGeneration) start = &saved;
  }
  Cells shipCells;
  for (const PlacedCycle& ship : start->ships) ship.appendCells(start->generation, shipCells);
  board_.restoreSnapshot(start->tiles, shipCells);
  for (std::int64_t currentGeneration = start->generation; currentGeneration < proofGeneration;
       ++currentGeneration, board_.tick()) {
    if (stop_.stop_requested()) throw Stopped();
    if (currentGeneration < firstGeneration) continue;
    if (!decomposition_.matchesBoard(board_, currentGeneration)) {
      firstGeneration = currentGeneration + 1;
    } else if (currentGeneration >= decomposition_.getSeparationGeneration()) {
      break;
    }
  }
  return firstGeneration;
}

Outcome StabilizationDetector::makeOutcome(std::int64_t lifespan, std::int64_t period,
                                           std::int64_t shipCount) {
  provedOutcome_ = {.lifespan = lifespan, .period = period};
  if (lifespan + period > limits_.maxTicks || findMaxShipPeriod() > limits_.getMaxShipPeriod()) {
    return {};
  }
  const std::int64_t generationCount = lifespan + period + 1;
  assert(generationCount <= std::ssize(populations_));
  std::int32_t peak = 0;
  for (std::int64_t i = 0; i < generationCount; ++i) peak = std::max(peak, populations_[i]);
  if (peak > limits_.getMaxPopulation()) return {};
  return {.births =
              std::accumulate(births_.begin(), births_.begin() + generationCount, std::int64_t{0}),
          .lifespan = lifespan,
          .period = period,
          .peak = peak,
          .final = populations_[lifespan],
          .ships = shipCount};
}

/// Returns 0 if the last game has no decomposition, or no spaceship.
std::int64_t StabilizationDetector::findMaxShipPeriod() const {
  if (!hasDecomposition_) return 0;
  int maxPeriod = 0;
  for (const PlacedCycle& component : decomposition_.getComponents()) {
    const Cycle& cycle = component.getCycle();
    if (cycle.isMoving()) maxPeriod = std::max(maxPeriod, cycle.getPeriod());
  }
  return maxPeriod;
}

ObjectCounts StabilizationDetector::countObjects() {
  return decomposeFinalPattern().countObjects();
}

CycleDecomposition& StabilizationDetector::decomposeFinalPattern() {
  if (!hasDecomposition_ && tryProof(kDefaultProofLimits) != ProofStatus::settled) {
    throw std::runtime_error("the final pattern is too large to split into objects");
  }
  return decomposition_;
}

}  // namespace lifesearch
