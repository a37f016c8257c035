#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "engine/outcome.h"
#include "search/results/top_k.h"
#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// A seed reaches this with a higher objective value, or with an equal value and no more cells.
struct Threshold {
  std::int64_t objectiveValue = 0;
  int cellCount = std::numeric_limits<int>::max();

  /// The threshold for entering a TopK whose worst entry is `worst`, if it is full.
  [[nodiscard]] static Threshold fromSeed(const std::optional<RankedSeed>& worst) {
    return worst ? Threshold{worst->objectiveValue, worst->cellCount} : Threshold{};
  }

  [[nodiscard]] bool isReachedBy(std::int64_t value, int seedCellCount) const {
    return value > objectiveValue || (value == objectiveValue && seedCellCount <= cellCount);
  }

  /// True if some seed reaches this but not `other`.
  [[nodiscard]] bool isLowerThan(const Threshold& other) const {
    return !other.isReachedBy(objectiveValue, cellCount);
  }
};

/// Is told of the seeds that reach a threshold of its own, which may be below that of the top list.
class CandidateListener {
 public:
  virtual ~CandidateListener() = default;

  /// Never decreases while `topSeeds` does not.
  [[nodiscard]] virtual Threshold getThreshold(Threshold topSeeds) const = 0;

  /// Called for a seed that passes the problem's filters, with its exact objective value.
  virtual void onObjectiveValue(SeedBits seed, std::int64_t objectiveValue) = 0;
  /// Called for a seed that was simulated individually, even if it fails the problem's filters.
  virtual void onOutcome(SeedBits seed, const Outcome& outcome) = 0;
};

}  // namespace lifesearch
