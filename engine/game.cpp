#include "engine/game.h"

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <format>

namespace lifesearch {

GameTooLong::GameTooLong(std::string_view gameDescription, std::int64_t maxTicks)
    : std::runtime_error(
          std::format("{} has not repeated after {} ticks", gameDescription, maxTicks)) {}

std::size_t hashState(std::span<const std::uint64_t> state) {
  return boost::hash_range(state.begin(), state.end());
}

std::string describeGeneration(std::int64_t generation, int population, std::int64_t births) {
  return std::format("generation {}  population {}  births {}", generation, population, births);
}

Game::Game(const World& seed, GameLength length, CycleDetectionOptions detection)
    : seed_(seed), length_(length), detection_(detection), world_(seed) {
  recordGeneration();
}

bool Game::advanceGeneration() {
  if (length_.generations ? generation_ >= *length_.generations : hasRepeated()) return false;
  const bool isOverLimit =
      generation_ - getSamplingInterval(length_.maxTicks) + 1 >= length_.maxTicks;
  if (isOverLimit && !length_.generations) throw GameTooLong("the game", length_.maxTicks);
  births_ += world_.tick();
  ++generation_;
  if (!hasRepeated() && !isOverLimit) recordGeneration();
  return true;
}

std::string Game::formatStatus() const {
  return describeGeneration(generation_, world_.getPopulation(), births_);
}

/// The interval between stored generations near `generation`. Each doubling of the game's length
/// stores fullHistoryLength / 16 more hashes. A repeat is detected less than one interval late.
std::int64_t Game::getSamplingInterval(std::int64_t generation) const {
  if (generation < detection_.fullHistoryLength) return 1;
  return static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(generation)) /
         (detection_.fullHistoryLength / 16);
}

void Game::recordGeneration() {
  outcome_.births = births_;
  outcome_.peak = std::max<std::int64_t>(outcome_.peak, world_.getPopulation());
  State& state = recentStates_[generation_ % kRecentStateCount];
  world_.encodeState(state);
  const std::size_t key = detection_.hash(state);
  for (auto [match, end] = generationsByHash_.equal_range(key); match != end; ++match) {
    if (!matchesGeneration(state, match->second)) continue;
    outcome_.lifespan = match->second;
    outcome_.period = generation_ - match->second;
    outcome_.final = world_.getPopulation();
    if (outcome_.lifespan > detection_.fullHistoryLength) findStartOfCycle();
    if (outcome_.getTickCount() > length_.maxTicks && !length_.generations) {
      throw GameTooLong("the game", length_.maxTicks);
    }
    return;
  }
  if ((generation_ & (getSamplingInterval(generation_) - 1)) == 0) {
    generationsByHash_.emplace(key, generation_);
  }
}

/// The cycle may have started after the previous stored generation. Simulates the game again on two
/// worlds, one period apart, until their states are first equal.
void Game::findStartOfCycle() {
  const std::int64_t earliest = outcome_.lifespan - getSamplingInterval(outcome_.lifespan);
  World leadingWorld = seed_;
  outcome_.births = 0;
  for (std::int64_t tick = 0; tick < earliest; ++tick) outcome_.births += leadingWorld.tick();
  World laggingWorld = leadingWorld;
  for (std::int64_t tick = 0; tick < outcome_.period; ++tick) {
    outcome_.births += leadingWorld.tick();
  }
  for (outcome_.lifespan = earliest; leadingWorld.getLiveCells() != laggingWorld.getLiveCells();
       ++outcome_.lifespan) {
    outcome_.births += leadingWorld.tick();
    laggingWorld.tick();
  }
  outcome_.final = laggingWorld.getPopulation();
}

bool Game::matchesGeneration(const State& state, std::int64_t generation) const {
  if (generation_ - generation < kRecentStateCount) {
    return state == recentStates_[generation % kRecentStateCount];
  }
  World world = seed_;
  for (std::int64_t tick = 0; tick < generation; ++tick) world.tick();
  State earlierState;
  world.encodeState(earlierState);
  return state == earlierState;
}

Outcome playGame(const World& seed, std::int64_t maxTicks, CycleDetectionOptions detection) {
  Game game(seed, {.maxTicks = maxTicks}, detection);
  while (game.advanceGeneration()) {
  }
  return game.getOutcome();
}

}  // namespace lifesearch
