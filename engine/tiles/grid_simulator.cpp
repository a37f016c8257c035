#include "engine/tiles/grid_simulator.h"

#include <algorithm>
#include <utility>

#include "engine/game.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Ticks until the second checkpoint. Most games become inactive sooner and never save it.
constexpr std::int64_t kFirstCheckpointInterval = 32;

void tickUnlessStopped(TileBoard& board, const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
  board.tick();
}

}  // namespace

// Periods 1 and 2 are detected immediately, as an inactive board. Longer ones use Brent's
// algorithm: a checkpoint at generation g is compared with the next g generations, so some
// checkpoint lies on the cycle and is compared for a whole period. The last one is at `maxTicks`.
std::optional<Outcome> GridSimulator::simulate(std::span<const Cell> seed, std::int64_t maxTicks,
                                               const std::stop_token& stop) {
  Outcome outcome;
  const auto saveCheckpoint = [&](CycleCheckpoint& checkpoint) {
    board_.saveSnapshot(checkpoint.tiles);
    checkpoint.generation = board_.getGeneration();
    checkpoint.population = board_.getPopulation();
    checkpoint.births = outcome.births;
  };
  board_.loadSeed(seed);
  saveCheckpoint(seedCheckpoint_);
  previousCheckpoint_ = latestCheckpoint_ = seedCheckpoint_;
  outcome.peak = board_.getPopulation();
  while (outcome.period == 0) {
    tickUnlessStopped(board_, stop);
    outcome.births += board_.getBirthCount();
    outcome.peak = std::max(outcome.peak, board_.getPopulation());
    const std::int64_t ticksSinceCheckpoint = board_.getGeneration() - latestCheckpoint_.generation;
    if (board_.isInactive()) {
      outcome.lifespan = board_.getGeneration() - 2;
      outcome.period = board_.isStill() ? 1 : 2;
      outcome.final = board_.getPopulation();
    } else if (ticksSinceCheckpoint > 2 && matchesCheckpoint(latestCheckpoint_)) {
      outcome.period = ticksSinceCheckpoint;
      // If the previous checkpoint had no match for a whole period, the cycle begins after it.
      const bool isBeforeCycle =
          latestCheckpoint_.generation - previousCheckpoint_.generation >= ticksSinceCheckpoint;
      findLifespan(isBeforeCycle ? previousCheckpoint_ : seedCheckpoint_, outcome, stop);
    } else if (latestCheckpoint_.generation >= maxTicks) {
      if (ticksSinceCheckpoint >= maxTicks) return std::nullopt;
    } else if (ticksSinceCheckpoint >=
                   std::max(latestCheckpoint_.generation, kFirstCheckpointInterval) ||
               board_.getGeneration() == maxTicks) {
      std::swap(previousCheckpoint_, latestCheckpoint_);
      saveCheckpoint(latestCheckpoint_);
    }
  }
  return outcome.getTickCount() <= maxTicks ? std::optional(outcome) : std::nullopt;
}

/// Moves a mismatching tile to the front, because it is the most likely to mismatch next time.
bool GridSimulator::matchesCheckpoint(CycleCheckpoint& checkpoint) const {
  if (board_.getPopulation() != checkpoint.population) return false;
  const auto differing = std::ranges::find_if_not(
      checkpoint.tiles, [&](const Tile& tile) { return board_.matchesTile(tile); });
  if (differing == checkpoint.tiles.end()) return true;
  std::iter_swap(differing, checkpoint.tiles.begin());
  return false;
}

/// Replays from `start` on two boards, one lagging by a period, until they are first equal.
void GridSimulator::findLifespan(const CycleCheckpoint& start, Outcome& outcome,
                                 const std::stop_token& stop) {
  board_.restoreSnapshot(start.tiles);
  laggingBoard_.restoreSnapshot(start.tiles);
  outcome.births = start.births;
  CycleCheckpoint laggingState;
  do {
    if (board_.getGeneration() >= outcome.period) laggingBoard_.tick();
    tickUnlessStopped(board_, stop);
    outcome.births += board_.getBirthCount();
    laggingState.population =
        board_.getGeneration() >= outcome.period ? laggingBoard_.getPopulation() : -1;
    if (laggingState.population == board_.getPopulation()) {
      laggingBoard_.saveSnapshot(laggingState.tiles);
    }
  } while (!matchesCheckpoint(laggingState));
  outcome.lifespan = start.generation + laggingBoard_.getGeneration();
  outcome.final = laggingBoard_.getPopulation();
}

Outcome simulateOnTiles(const World& seed, std::int64_t maxTicks, const std::stop_token& stop) {
  GridSimulator simulator({seed.getRule(), seed.getBorder(), seed.getGridSize()});
  const std::optional<Outcome> outcome = simulator.simulate(seed.getLiveCells(), maxTicks, stop);
  if (!outcome) throw GameTooLong("the game", maxTicks);
  return *outcome;
}

}  // namespace lifesearch
