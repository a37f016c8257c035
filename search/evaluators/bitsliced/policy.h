#pragma once

#include <cstdint>
#include <limits>

#include "engine/outcome.h"
#include "search/evaluators/candidate_listener.h"

namespace lifesearch {

/// A run of ticks for games that are all at the same generation, or are treated as such.
struct Stage {
  std::int64_t generation = 0;  ///< At the start of the stage. At 0, the records are seeds.
  int tickCount = 0;            ///< Even. The kernel may simulate one extra tick.
  /// Also detects periods from 3 to `tickCount`, at the cost of one comparison per tick.
  bool detectsLongPeriods = false;
  /// At the end, restores each game to its last *sync generation* in the stage, if any: one whose
  /// population is a multiple of four. Games that are a few ticks out of phase then usually have
  /// equal cells. Only for upperBound mode, which may count a tick twice and overstate the
  /// generation.
  bool alignsPhase = false;
};

/// The cycle with which a game terminated.
struct DetectedCycle {
  std::int64_t maxLifespan = 0;
  std::int64_t period = 0;
};

/// Converts a game's accumulator to an objective value. The kernel has two accumulator modes.
/// *upperBound* is cheap, and bounds the value of any game that reaches the threshold. *exact*
/// gives the value of any game with period 1 or 2. The implementations are in policies-inl.h.
///
/// In upperBound mode, if a game reaches the threshold, so does any game with the same cells and a
/// higher accumulator.
class ObjectivePolicy {
 public:
  virtual ~ObjectivePolicy() = default;

  /// A game's objective value is this plus its exact accumulator.
  [[nodiscard]] virtual std::int64_t getBaseValue(std::int64_t /*period*/) const { return 0; }

  /// An upper bound on the value, in either mode. `accumulator` and the result may be kUnbounded.
  [[nodiscard]] virtual std::int64_t computeBound(std::int64_t accumulator,
                                                  DetectedCycle /*cycle*/) const {
    return accumulator;
  }

  /// Like computeBound(), for a game that had `accumulator` at `generation` and was finished on the
  /// scalar path with the outcome `remainder`.
  [[nodiscard]] virtual std::int64_t computeBoundAfter(std::int64_t generation,
                                                       std::int64_t accumulator,
                                                       const Outcome& remainder) const = 0;

  /// True if the bounds always equal the objective value.
  [[nodiscard]] virtual bool hasExactBounds() const { return false; }

  /// True if the objective value is the accumulator plus the contribution of the remaining ticks.
  [[nodiscard]] virtual bool isAdditive() const { return false; }

  /// True if the value depends on the phase at which a game enters its cycle. Upper bounds must
  /// then hold for every phase, and a seed whose bound reaches the threshold is reported to the
  /// ResultCollector with its full Outcome.
  [[nodiscard]] virtual bool dependsOnPhase() const { return false; }
};

}  // namespace lifesearch
