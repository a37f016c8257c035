#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "search/evaluators/bitsliced/lane_buffer.h"
#include "search/evaluators/bitsliced/layout.h"
#include "search/evaluators/bitsliced/policy.h"
#include "search/evaluators/bitsliced/transposition_table.h"
#include "search/seeds/seed_batch.h"

namespace lifesearch {

/// A game that has reached a cycle and passes the filters.
struct TerminatedLane {
  std::uint64_t seedIndex = 0;  ///< Index in the SeedBatch.
  std::int64_t bound = 0;       ///< Upper bound on the objective value.
  std::int64_t period = 0;
  bool isExact = false;  ///< True if `bound` equals the objective value.
};

/// Games of one generation with a similar active radius. A batch ticks every cell within the
/// largest radius of its games, so games with a small radius are cheaper in their own batches.
struct RadiusBucket {
  int maxRadius = 0;  ///< No game has a live cell beyond this radius.
  LaneBuffer games;
};

/// See ObjectivePolicy.
enum class AccumulatorMode : std::uint8_t { upperBound, exact };

/// Simulates a batch of games, one per bit of a vector. A batch is the last getLaneCount() records,
/// or all if there are fewer. runStage() and computeExactValues() throw Stopped on a stop request.
class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual std::size_t getLaneCount() const = 0;
  [[nodiscard]] virtual const ObjectivePolicy& getPolicy() const = 0;

  /// Appends the seeds of `block` to `seeds`, with their seed indices.
  virtual void addSeeds(const SeedBatch::Block& block, LaneBuffer& seeds) const = 0;

  /// Removes a batch from `games` and simulates it for `stage`. Unfinished games are probed in
  /// `transpositionTable` unless it is null, and those that are not duplicates go to the first
  /// bucket of `survivors` that they fit. The last bucket spans the grid. Returns the terminated
  /// games, valid until the next call. In upperBound mode, omits any that cannot reach `threshold`.
  virtual std::span<const TerminatedLane> runStage(const Stage& stage, AccumulatorMode mode,
                                                   Threshold threshold, LaneBuffer& games,
                                                   TranspositionTable* transpositionTable,
                                                   std::span<RadiusBucket> survivors,
                                                   const std::stop_token& stop) = 0;

  /// Writes the objective values of one batch of `seeds`, with known `periods`, to `values`.
  virtual void computeExactValues(LaneBuffer& seeds, std::span<const std::int64_t> periods,
                                  std::span<std::int64_t> values, const std::stop_token& stop) = 0;
};

[[nodiscard]] bool hasPolicy(Objective objective);

/// Returns the kernel for the CPU's best instruction set. The objective must have a policy, and
/// `layout` must outlive the kernel.
[[nodiscard]] std::unique_ptr<Kernel> makeKernel(const Layout& layout);

}  // namespace lifesearch
