#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/playback.h"

namespace lifesearch {

/// The data that an image needs before its first frame is drawn, from a preliminary simulation.
struct AnimationPlan {
  /// What limits the simulation if the game does not end first.
  enum class SimulationLimit : std::uint8_t { workBudget, maxTicks };

  std::vector<int> populations;   ///< One per generation shown, starting at generation 0.
  std::int64_t birthCount = 0;    ///< An upper bound on the births in those generations.
  std::optional<PlaneGame> game;  ///< Set if the whole game is shown.
  /// The view shared by all frames: all of a small grid, otherwise the occupied part. Empty if the
  /// active region on the plane spreads too far, in which case the view must follow it.
  std::optional<View> fixedView;
  /// The warning to display if only the first generations are shown. Otherwise empty.
  std::string truncationWarning;

  /// `fixedView` has at most `maxDotCount` dots per side.
  [[nodiscard]] static AnimationPlan create(const Pattern& seed, const Animation& animation,
                                            int maxDotCount, SimulationLimit limit);

  [[nodiscard]] std::int64_t getLastGeneration() const { return std::ssize(populations) - 1; }
};

}  // namespace lifesearch
