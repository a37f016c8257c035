#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/plane/plane_game.h"
#include "render/animation.h"
#include "render/scene.h"

namespace lifesearch {

/// Steps through a game one generation at a time. The end of the game is found by incremental
/// lookahead, so the first frames of a very long game are available immediately.
class Playback {
 public:
  /// `seed` must outlive the playback.
  Playback(const Pattern& seed, const Animation& animation);

  /// Advances one generation. Returns false instead if the game has ended or reached a limit.
  bool advance();

  /// Returns to the previous generation. Stays at generation 0 if already there.
  void stepBack();

  /// Throws std::runtime_error if advance() has stopped at a limit.
  void checkWithinLimits() const;

  [[nodiscard]] const Scene& getScene() const { return *current_.scene; }
  [[nodiscard]] const Universe& getUniverse() const { return seed_.universe; }
  [[nodiscard]] std::int64_t getGeneration() const { return current_.generation; }
  [[nodiscard]] std::int64_t getBirthCount() const { return current_.birthCount; }

  /// "generation 12  population 20  births 95"
  [[nodiscard]] std::string formatStatus() const;

  /// True at the last generation of a whole game.
  [[nodiscard]] bool hasEnded() const;

  /// The result of the whole game. Valid once hasEnded() is true.
  [[nodiscard]] const PlaneGame& getGame() const { return game_; }

  /// The current generation, with the seed's name and comments.
  [[nodiscard]] Pattern toPattern() const;

 private:
  struct Frame {
    std::unique_ptr<Scene> scene;
    std::int64_t generation = 0;
    std::int64_t birthCount = 0;

    [[nodiscard]] Frame clone() const { return {scene->clone(), generation, birthCount}; }
    void advanceTo(std::int64_t targetGeneration);
  };

  [[nodiscard]] bool isAtLimit();

  const Pattern& seed_;
  Animation animation_;
  PlaneLimits limits_;
  Frame current_;
  Frame rewindSnapshot_;  ///< Precedes current_. Its scene is null until stepBack().
  /// The result after lookaheadTickCount_ ticks. If it is unsettled, the game is longer than that.
  PlaneGame game_;
  std::int64_t lookaheadTickCount_ = 0;
  bool hasHitLimit_ = false;
};

/// Returns `seed` after `generationCount` ticks, with its name and comments. Throws
/// std::runtime_error if the population exceeds the cell limit of Pattern.
[[nodiscard]] Pattern computeGeneration(const Pattern& seed, int generationCount);

/// `prefix` and a list such as "8 blocks, 6 gliders". Empty if `game.objects` is empty.
[[nodiscard]] std::string describeFinalObjects(std::string_view prefix, const PlaneGame& game,
                                               const Rule& rule);

}  // namespace lifesearch
