#include "render/images/animation_plan.h"

#include <algorithm>
#include <format>

namespace lifesearch {
namespace {

/// A grid up to this size is shown in full.
constexpr Size kSmallGrid{100, 100};

/// On the plane, an active region that stays within this size is legible in one fixed view.
constexpr Size kSmallActiveRegion{64, 64};

/// The work budget for simulating a game to its end: about 1 to 2 seconds. Each tick costs its
/// population plus kTickCost.
constexpr std::int64_t kMaxPlanningWork = 100'000'000;
constexpr std::int64_t kTickCost = 1000;

/// The number of generations shown if the simulation stops before the game ends.
constexpr std::int64_t kPrefixGenerationCount = 1000;

/// The bounding box of the active regions so far. Updates stop once the view is determined.
class ActiveRegionHistory {
 public:
  explicit ActiveRegionHistory(std::optional<Size> grid) : grid_(grid) {
    if (grid && grid->fitsIn(kSmallGrid)) covered_ = {0, 0, grid->width, grid->height};
  }

  void addGeneration(const Playback& playback) {
    if (needsFollowing_ || covered_.size() == grid_) return;
    covered_ = covered_.getUnion(playback.getScene().getActiveRegion());
    // On the plane, the active region is too costly to compute in every generation of a long game.
    needsFollowing_ = !grid_ && (!covered_.size().fitsIn(kSmallActiveRegion) ||
                                 playback.getGeneration() >= kPrefixGenerationCount);
  }

  [[nodiscard]] std::optional<View> computeFixedView(int maxDotCount) const {
    constexpr int kMargin = 4;
    if (needsFollowing_) return std::nullopt;
    return View::makeFitted(covered_, kMargin, maxDotCount, grid_);
  }

 private:
  std::optional<Size> grid_;
  Region covered_;
  bool needsFollowing_ = false;
};

}  // namespace

AnimationPlan AnimationPlan::create(const Pattern& seed, const Animation& animation,
                                    int maxDotCount, SimulationLimit limit) {
  const bool hasExplicitLength = animation.generations || animation.maxTicks;
  const bool hasWorkBudget = !hasExplicitLength && limit == SimulationLimit::workBudget;
  AnimationPlan plan;
  Playback playback(seed, animation);
  ActiveRegionHistory history(seed.universe.grid);
  ActiveRegionHistory prefixHistory = history;
  std::int64_t work = 0;
  do {
    plan.populations.push_back(static_cast<int>(playback.getScene().getPopulation()));
    history.addGeneration(playback);
    if (playback.getGeneration() < kPrefixGenerationCount) prefixHistory = history;
    work += playback.getScene().getPopulation() + kTickCost;
  } while ((!hasWorkBudget || work < kMaxPlanningWork) && playback.advance());
  if (hasExplicitLength) playback.checkWithinLimits();

  plan.birthCount = playback.getBirthCount();
  if (playback.hasEnded()) {
    plan.game = playback.getGame();
  } else if (!animation.generations) {
    plan.populations.resize(std::min(playback.getGeneration() + 1, kPrefixGenerationCount));
    plan.truncationWarning = std::format(
        "only the beginning of a game that goes on past generation {}", playback.getGeneration());
    history = prefixHistory;
  }
  plan.fixedView = history.computeFixedView(maxDotCount);
  return plan;
}

}  // namespace lifesearch
