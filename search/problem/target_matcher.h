#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/plane/cycle.h"
#include "engine/plane/plane_game.h"

namespace lifesearch {

/// Returns the 8 rotations and reflections of `cells`, each at the origin and in row-major order.
[[nodiscard]] std::vector<Cells> getOrientations(std::span<const Cell> cells);

/// Returns the cycle of the settled, non-empty pattern `cells`. Throws BadArgument, with a message
/// that begins with `subject`, if its objects have different velocities.
[[nodiscard]] Cycle findConstellationCycle(Cells cells, const Rule& rule, std::string_view subject);

/// Decides whether a whole generation of a game on the plane is a target pattern, up to
/// translation, rotation and reflection. Such a game ends as the target does, so its outcome
/// excludes most games, and determines the generation to compare in the others.
class TargetMatcher {
 public:
  /// `target` is not empty. `limits` are those of the games.
  TargetMatcher(std::span<const Cell> target, const Rule& rule, PlaneLimits limits);

  [[nodiscard]] const Outcome& getTargetOutcome() const { return targetOutcome_; }

  /// False only if no game with `outcome` reaches the target.
  [[nodiscard]] bool mayBeReached(const Outcome& outcome) const;

  /// `outcome` is that of `seed`. An unsettled game is compared up to its limits.
  [[nodiscard]] bool isReachedFrom(std::span<const Cell> seed, const Outcome& outcome);

 private:
  [[nodiscard]] bool matchesBoard();

  std::vector<Cells> orientations_;
  PlaneLimits limits_;
  TileBoard board_;
  Outcome targetOutcome_;
  /// The possible `final` populations of a matching game: one per phase if the target is settled.
  std::vector<std::int64_t> finalPopulations_;
  Cells cells_;  ///< Reused to avoid allocations.
};

}  // namespace lifesearch
