// How the kernel maintains the accumulator for each objective. An objective that is missing from
// findPolicyFactory() is still searched, one seed at a time.

#if defined(LIFESEARCH_POLICIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_POLICIES_INL_H
#undef LIFESEARCH_POLICIES_INL_H
#else
#define LIFESEARCH_POLICIES_INL_H
#endif

#include <memory>
#include <vector>

#include "search/evaluators/bitsliced/board-inl.h"
#include "search/evaluators/bitsliced/policy.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

/// The part of a policy that operates on slices. The default implementation counts nothing.
class BitSlicedObjectivePolicy : public ObjectivePolicy {
 public:
  explicit BitSlicedObjectivePolicy(const Layout& layout) : layout_(layout) {}

  /// Initializes the accumulator, which is 0 on entry, for the seeds on the board.
  virtual void initializeAccumulator(Board& /*board*/, Counter& /*accumulator*/, bool /*isExact*/) {
  }

  /// Runs the 1-based `tick` of `stage` in upperBound mode. The stage's last tick returns the lanes
  /// that differ from two ticks ago.
  virtual Slice tickWithBound(Board& board, Counter& accumulator, const Stage& stage, int tick,
                              Threshold /*threshold*/) {
    return board.tick<CountMode::none>(accumulator, tick == stage.tickCount);
  }

  /// The lanes whose upper bound can reach `threshold` if they terminate with the given cycle.
  [[nodiscard]] virtual Slice findCandidateLanes(const Counter& accumulator,
                                                 DetectedCycle /*cycle*/,
                                                 Threshold threshold) const {
    return accumulator.findLanesAtLeast(threshold.objectiveValue);
  }

  /// After an upperBound stage, makes accumulators equal where their differences no longer matter,
  /// so that more games match in the transposition table.
  virtual void saturateAccumulator(Counter& /*accumulator*/, Threshold /*threshold*/) const {}

  /// Runs a tick that counts in the active lanes. Returns the lanes that differ from two ticks ago.
  virtual Slice tickWithExactValue(Board& board, Counter& accumulator, Slice /*activeLanes*/) {
    return board.tick<CountMode::none>(accumulator, true);
  }

  /// Called with the lanes whose games ended on the latest tick.
  virtual void finalizeLanes(Board& /*board*/, Counter& /*accumulator*/, Slice /*lanes*/) {}

 protected:
  [[nodiscard]] const Layout& getLayout() const { return layout_; }

 private:
  const Layout& layout_;
};

/// The accumulator is the birth count. No cell is born on two consecutive ticks, so upperBound mode
/// counts two ticks at once.
class BirthsPolicy final : public BitSlicedObjectivePolicy {
 public:
  explicit BirthsPolicy(const Layout& layout) : BitSlicedObjectivePolicy(layout) {
    for (int generation = 2; generation < layout.getMaxRadius(); generation += 2) {
      maxBirths_.push_back(maxBirths_.back() + layout.getRegion(generation).size().getArea());
    }
  }

  /// Counting takes a fifth of the time, so early generations add getMaxBirths() instead. That is
  /// limited to half of `threshold`, or too many games would reach it.
  Slice tickWithBound(Board& board, Counter& accumulator, const Stage& stage, int tick,
                      Threshold threshold) override {
    if (tick % 2 == 1) return board.tick<CountMode::none>(accumulator, false);
    const bool isLast = tick == stage.tickCount;
    const std::int64_t generation = stage.generation + tick;
    if (2 * getMaxBirths(generation) > threshold.objectiveValue ||
        !getLayout().isEnabled(Optimization::earlyBirthBound)) {
      return board.tick<CountMode::twoTickBirths>(accumulator, isLast);
    }
    if (isLast || 2 * getMaxBirths(generation + 2) > threshold.objectiveValue) {
      accumulator.add(getMaxBirths(generation) - getMaxBirths(stage.generation));
    }
    return board.tick<CountMode::none>(accumulator, isLast);
  }

  Slice tickWithExactValue(Board& board, Counter& accumulator, Slice activeLanes) override {
    return board.tick<CountMode::births, true>(accumulator, activeLanes);
  }

  [[nodiscard]] std::int64_t computeBoundAfter(std::int64_t /*generation*/,
                                               std::int64_t accumulator,
                                               const Outcome& remainder) const override {
    return accumulator == kUnbounded ? accumulator : accumulator + remainder.births;
  }

  [[nodiscard]] bool isAdditive() const override { return true; }

 private:
  /// An upper bound on the births up to `generation`, which must be even.
  [[nodiscard]] std::int64_t getMaxBirths(std::int64_t generation) const {
    const std::int64_t tableIndex = std::min(generation / 2, std::ssize(maxBirths_) - 1);
    return maxBirths_[tableIndex] + (((generation / 2) - tableIndex) * getLayout().getCellCount());
  }

  /// Indexed by generation / 2, until the active region can span the grid.
  std::vector<std::int64_t> maxBirths_ = {0};
};

/// In exact mode, the accumulator counts ticks until the cycle is detected. In upperBound mode, the
/// generation is the bound, at no cost.
class LifespanPolicy final : public BitSlicedObjectivePolicy {
 public:
  explicit LifespanPolicy(const Layout& layout) : BitSlicedObjectivePolicy(layout) {}

  [[nodiscard]] Slice findCandidateLanes(const Counter& /*accumulator*/, DetectedCycle cycle,
                                         Threshold threshold) const override {
    return broadcastBit(cycle.maxLifespan >= threshold.objectiveValue);
  }

  Slice tickWithExactValue(Board& board, Counter& accumulator, Slice activeLanes) override {
    accumulator.add(activeLanes, makeZeroSlice(), makeZeroSlice(), makeZeroSlice());
    return BitSlicedObjectivePolicy::tickWithExactValue(board, accumulator, activeLanes);
  }

  /// A still life is detected one tick late, as if it had period 2.
  [[nodiscard]] std::int64_t getBaseValue(std::int64_t period) const override {
    return -std::max<std::int64_t>(period, 2);
  }

  [[nodiscard]] std::int64_t computeBound(std::int64_t /*accumulator*/,
                                          DetectedCycle cycle) const override {
    return cycle.maxLifespan;
  }

  [[nodiscard]] std::int64_t computeBoundAfter(std::int64_t generation,
                                               std::int64_t /*accumulator*/,
                                               const Outcome& remainder) const override {
    return generation + remainder.lifespan;
  }
};

/// The accumulator is the maximum population so far.
class PeakPolicy final : public BitSlicedObjectivePolicy {
 public:
  explicit PeakPolicy(const Layout& layout) : BitSlicedObjectivePolicy(layout) {}

  void initializeAccumulator(Board& board, Counter& accumulator, bool /*isExact*/) override {
    accumulator.updateMax(board.computePopulation(), broadcastBit(true));
  }

  Slice tickWithBound(Board& board, Counter& accumulator, const Stage& stage, int tick,
                      Threshold /*threshold*/) override {
    return board.tickAndUpdateMax(accumulator, broadcastBit(true), tick == stage.tickCount);
  }

  void saturateAccumulator(Counter& accumulator, Threshold threshold) const override {
    accumulator.setValue(0, ~accumulator.findLanesAtLeast(threshold.objectiveValue));
  }

  Slice tickWithExactValue(Board& board, Counter& accumulator, Slice activeLanes) override {
    return board.tickAndUpdateMax(accumulator, activeLanes, true);
  }

  [[nodiscard]] std::int64_t computeBoundAfter(std::int64_t /*generation*/,
                                               std::int64_t accumulator,
                                               const Outcome& remainder) const override {
    return std::max(accumulator, remainder.peak);
  }
};

/// The accumulator is 0 until the game ends. In upperBound mode, it is then at least the maximum
/// population in the cycle.
class FinalPolicy final : public BitSlicedObjectivePolicy {
 public:
  explicit FinalPolicy(const Layout& layout) : BitSlicedObjectivePolicy(layout) {}

  Slice tickWithBound(Board& board, Counter& accumulator, const Stage& stage, int tick,
                      Threshold /*threshold*/) override {
    if (!stage.detectsLongPeriods && tick + 2 <= stage.tickCount) {
      return board.tick<CountMode::none>(accumulator, false);
    }
    // If the period is 1 or 2 by now, the last two ticks cover all populations of the cycle.
    const bool resetsAccumulator = tick + 2 == stage.tickCount;
    const Slice differingLanes = board.tickAndUpdateMax(
        accumulator, broadcastBit(true), resetsAccumulator || tick == stage.tickCount);
    if (resetsAccumulator) accumulator.setValue(0, ~differingLanes);
    return differingLanes;
  }

  void saturateAccumulator(Counter& accumulator, Threshold /*threshold*/) const override {
    accumulator.clear();
  }

  void finalizeLanes(Board& board, Counter& accumulator, Slice lanes) override {
    if (hasAnyLane(lanes)) accumulator.updateMax(board.computePopulation(), lanes);
  }

  /// In exact mode, the accumulator has not counted a cycle with a period above 2.
  [[nodiscard]] std::int64_t computeBound(std::int64_t accumulator,
                                          DetectedCycle cycle) const override {
    return cycle.period > 2 && accumulator == 0 ? kUnbounded : accumulator;
  }

  [[nodiscard]] std::int64_t computeBoundAfter(std::int64_t /*generation*/,
                                               std::int64_t /*accumulator*/,
                                               const Outcome& remainder) const override {
    return remainder.lifespan > 0 ? remainder.final : remainder.peak;
  }

  [[nodiscard]] bool dependsOnPhase() const override { return true; }
};

/// For objectives whose value depends only on the period. Most games then tie, so in upperBound
/// mode the accumulator holds the tie-breaker: the seed's dead cell count.
class PeriodPolicy final : public BitSlicedObjectivePolicy {
 public:
  explicit PeriodPolicy(const Layout& layout) : BitSlicedObjectivePolicy(layout) {}

  void initializeAccumulator(Board& board, Counter& accumulator, bool isExact) override {
    if (!isExact) accumulator.updateMax(board.countDeadCellsInBox(), broadcastBit(true));
  }

  [[nodiscard]] Slice findCandidateLanes(const Counter& accumulator, DetectedCycle cycle,
                                         Threshold threshold) const override {
    const std::int64_t objectiveValue = getBaseValue(cycle.period);
    if (objectiveValue != threshold.objectiveValue) {
      return broadcastBit(objectiveValue > threshold.objectiveValue);
    }
    return accumulator.findLanesAtLeast(getMinDeadCellCount(threshold));
  }

  void saturateAccumulator(Counter& accumulator, Threshold threshold) const override {
    const std::int64_t minDeadCellCount = getMinDeadCellCount(threshold);
    if (minDeadCellCount > 0) {
      accumulator.setValue(minDeadCellCount - 1, ~accumulator.findLanesAtLeast(minDeadCellCount));
    }
  }

  [[nodiscard]] std::int64_t getBaseValue(std::int64_t period) const override {
    return getLayout().getProblem().objective.computeValue({.period = period});
  }

  [[nodiscard]] std::int64_t computeBound(std::int64_t /*accumulator*/,
                                          DetectedCycle cycle) const override {
    return getBaseValue(cycle.period);
  }

  [[nodiscard]] std::int64_t computeBoundAfter(std::int64_t /*generation*/,
                                               std::int64_t /*accumulator*/,
                                               const Outcome& remainder) const override {
    return getBaseValue(remainder.period);
  }

  [[nodiscard]] bool hasExactBounds() const override { return true; }

 private:
  [[nodiscard]] std::int64_t getMinDeadCellCount(Threshold threshold) const {
    return std::int64_t{getLayout().getProblem().box.getArea()} - threshold.cellCount;
  }
};

using PolicyFactory = std::unique_ptr<BitSlicedObjectivePolicy>(const Layout&);

template <class ConcretePolicy>
std::unique_ptr<BitSlicedObjectivePolicy> makePolicy(const Layout& layout) {
  return std::make_unique<ConcretePolicy>(layout);
}

/// Returns null if `objective` has no policy.
inline PolicyFactory* findPolicyFactory(Objective objective) {
  if (objective == kBirths) return makePolicy<BirthsPolicy>;
  if (objective == kLifespan) return makePolicy<LifespanPolicy>;
  if (objective == kPeak) return makePolicy<PeakPolicy>;
  if (objective == kFinal) return makePolicy<FinalPolicy>;
  if (objective == kPeriod || objective == kFewestCells) return makePolicy<PeriodPolicy>;
  return nullptr;
}

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
