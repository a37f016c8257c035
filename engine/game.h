#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/outcome.h"
#include "engine/world.h"

namespace lifesearch {

inline constexpr std::int64_t kDefaultMaxTicks = 1'000'000;

/// A game's lifespan + period exceeds `maxTicks`.
class GameTooLong : public std::runtime_error {
 public:
  /// `gameDescription` starts the message: "the game", or "the game of seed **./.**".
  GameTooLong(std::string_view gameDescription, std::int64_t maxTicks);
  explicit GameTooLong(const std::string& message) : std::runtime_error(message) {}
};

using StateHash = std::size_t (*)(std::span<const std::uint64_t> state);
[[nodiscard]] std::size_t hashState(std::span<const std::uint64_t> state);

/// How a game detects a repeated state. These options do not affect the outcome.
struct CycleDetectionOptions {
  StateHash hash = hashState;
  /// Every generation below this is stored, at about 50 bytes each. Later ones are sampled. Must be
  /// a power of two, at least 16.
  std::int64_t fullHistoryLength = 1 << 20;
};

/// "generation 12  population 20  births 95"
[[nodiscard]] std::string describeGeneration(std::int64_t generation, int population,
                                             std::int64_t births);

/// When to stop: after exactly `generations` ticks if that is set, otherwise at the first repeat.
struct GameLength {
  std::optional<int> generations{};
  std::int64_t maxTicks = kDefaultMaxTicks;  ///< Applies only if `generations` is unset.
};

/// A game in progress. Stores only a hash of each generation, and confirms a match by comparing the
/// full state. A very long game samples generations, so it may tick past its first repeat.
class Game {
 public:
  /// `seed` must outlive the game, unchanged.
  Game(const World& seed, GameLength length, CycleDetectionOptions detection = {});

  /// Ticks, or returns false if the game has reached its length. Throws GameTooLong.
  bool advanceGeneration();

  [[nodiscard]] const World& getWorld() const { return world_; }
  [[nodiscard]] std::int64_t getGeneration() const { return generation_; }
  /// The current generation, formatted by describeGeneration().
  [[nodiscard]] std::string formatStatus() const;

  [[nodiscard]] bool hasRepeated() const { return outcome_.period != 0; }
  /// Complete once the game has repeated.
  [[nodiscard]] const Outcome& getOutcome() const { return outcome_; }

 private:
  using State = std::vector<std::uint64_t>;

  /// Nearly all periods are shorter than this, and are confirmed without simulating again.
  static constexpr std::int64_t kRecentStateCount = 4;

  [[nodiscard]] std::int64_t getSamplingInterval(std::int64_t generation) const;
  void recordGeneration();
  void findStartOfCycle();
  [[nodiscard]] bool matchesGeneration(const State& state, std::int64_t generation) const;

  const World& seed_;
  GameLength length_;
  CycleDetectionOptions detection_;
  World world_;
  std::int64_t generation_ = 0;
  std::int64_t births_ = 0;
  Outcome outcome_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_multimap<std::size_t, std::int64_t> generationsByHash_{&arena_};
  std::array<State, kRecentStateCount> recentStates_;
};

/// Simulates `seed` to its first repeat. Throws GameTooLong if that takes over `maxTicks` ticks.
[[nodiscard]] Outcome playGame(const World& seed, std::int64_t maxTicks = kDefaultMaxTicks,
                               CycleDetectionOptions detection = {});

}  // namespace lifesearch
