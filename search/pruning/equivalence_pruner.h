#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "search/pruning/edge_strip.h"
#include "search/pruning/edge_window_table.h"
#include "search/pruning/split_row_pruner.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// Two seeds are *equivalent* if an EdgeWindowTable, an EdgeStrip or the SplitRowPruner shows that
/// they have the same generation 2. A seed is *dominated* if an equivalent seed precedes it in
/// dominance order. Most seeds are dominated, and can be pruned:
///
/// - Repeatedly replacing a pruned seed by a dominating seed or a smaller symmetric image
///   terminates, at a seed that is evaluated.
/// - All seeds in that chain evolve identically from generation 2, so their objective values differ
///   by at most getMaxValueDelta().
/// - So it suffices to evaluate, transitively, the equivalents of every seed whose value is within
///   getMaxValueDelta() of the threshold. EquivalenceExpander does this *expansion*.
///
/// Chunks depend on each other here, so the equivalence relation and the dominance order come from
/// the PruningPlan of the search. All workers share one instance.
class EquivalencePruner {
 public:
  static constexpr int kConvergenceTicks = PruningPlan::kConvergenceTicks;

  /// `space` must outlive this.
  explicit EquivalencePruner(const SeedSpace& space);

  [[nodiscard]] bool isEnabled() const { return getKindCount() > 0; }
  /// Each host table, then each strip, and then the SplitRowPruner is one kind of equivalence.
  [[nodiscard]] int getKindCount() const {
    return static_cast<int>(hostTables_.size() + strips_.size()) + (splitRowPruner_ ? 1 : 0);
  }
  [[nodiscard]] const std::vector<EdgeStrip>& getStrips() const { return strips_; }
  [[nodiscard]] const std::optional<SplitRowPruner>& getSplitRowPruner() const {
    return splitRowPruner_;
  }
  [[nodiscard]] const std::deque<EdgeWindowTable>& getEdgeTables() const { return edgeTables_; }
  [[nodiscard]] const SeedSpace& getSpace() const { return space_; }

  /// Returns by how much a value >= getMinThreshold() can exceed that of an equivalent seed.
  [[nodiscard]] std::int64_t getMaxValueDelta() const { return maxValueDelta_; }
  /// Returns the threshold at which pruning starts.
  [[nodiscard]] std::int64_t getMinThreshold() const {
    return space_.getPlan().pruning.minThreshold;
  }
  /// Returns the maximum value that an equivalent seed can have by entering the cycle of `outcome`
  /// at another phase, or nullopt if the phase does not affect the value.
  [[nodiscard]] std::optional<std::int64_t> getMaxValueOverPhases(const Outcome& outcome) const;

  /// Returns the equivalence class of `seedBits` under `kind`, including `seedBits` itself.
  [[nodiscard]] std::vector<std::uint64_t> findEquivalentSeeds(int kind, std::uint64_t seedBits,
                                                               WindowKernel& kernel) const;

  /// Must be called before computeKeepMask() or any DominanceFilter query. Concurrent callers share
  /// the work. Throws Stopped on a stop request.
  void buildTables(WindowKernel& kernel, const std::stop_token& stop = {}) const;

  /// Returns the mask of the seeds in `group` that are not dominated at any edge without a strip.
  [[nodiscard]] SeedGroup computeKeepMask(std::uint64_t group) const;

  /// Tests one seed in all edge tables, which must be built.
  [[nodiscard]] bool isDominatedAtEdge(std::uint64_t seedBits) const;

 private:
  const SeedSpace& space_;
  std::deque<EdgeWindowTable> edgeTables_;
  /// Those on an edge without a strip. A strip finds every equivalence that a window on its edge
  /// does, so only a device, which has no StripFilter, uses the others.
  std::vector<const EdgeWindowTable*> hostTables_;
  std::vector<EdgeStrip> strips_;
  std::optional<SplitRowPruner> splitRowPruner_;
  std::int64_t maxValueDelta_ = 0;
  mutable std::atomic<std::size_t> nextTableIndex_ = 0;
};

}  // namespace lifesearch
