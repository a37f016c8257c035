#include <bit>
#include <limits>
#include <optional>
#include <utility>

#include "search/pruning/dominance_filter.h"
#include "search/pruning/equivalence_pruner.h"
#include "search/pruning/seed_pruner.h"
#include "search/pruning/strip_filter.h"

namespace lifesearch {
namespace {

/// Drops the seeds that the edge tables, the strips or the SplitRowPruner show to be dominated.
class DominatedSeedPruner final : public SeedPruner {
 public:
  explicit DominatedSeedPruner(const EquivalencePruner& equivalence) : equivalence_(equivalence) {
    // A filter's bitmap spans one block of the plan, whose seeds are mostly evaluated together.
    const ChunkPlan& plan = equivalence.getSpace().getPlan().chunks;
    const int lowBitCount = std::countr_zero(plan.chunkSize * plan.chunksPerBlock);
    if (const std::optional<SplitRowPruner>& splitRows = equivalence.getSplitRowPruner()) {
      dominanceFilter_.emplace(*splitRows, lowBitCount);
    }
    for (const EdgeStrip& strip : equivalence.getStrips()) {
      stripFilters_.emplace_back(strip, lowBitCount, equivalence.getSpace().getProblem());
    }
  }

  [[nodiscard]] bool activate(std::int64_t thresholdValue, const std::stop_token& stop) override {
    if (thresholdValue < equivalence_.getMinThreshold()) return false;
    if (!std::exchange(hasTables_, true)) {
      equivalence_.buildTables(*makeWindowKernel(equivalence_.getSpace().getProblem().rule), stop);
    }
    return true;
  }

  [[nodiscard]] std::span<const std::uint64_t> getKeepMasks(std::uint64_t blockIndex) override {
    if (std::exchange(group_, blockIndex / 64) != blockIndex / 64) {
      groupKeepMask_ = equivalence_.computeKeepMask(group_);
      for (StripFilter& filter : stripFilters_) filter.clearDominatedSeeds(group_, groupKeepMask_);
      for (std::size_t word = 0; dominanceFilter_ && word < 64; ++word) {
        groupKeepMask_[word] &= dominanceFilter_->getKeepMask((64 * group_) + word);
      }
    }
    return std::span(groupKeepMask_).subspan(blockIndex % 64);
  }

 private:
  const EquivalencePruner& equivalence_;
  std::optional<DominanceFilter> dominanceFilter_;
  std::vector<StripFilter> stripFilters_;
  bool hasTables_ = false;
  std::uint64_t group_ = std::numeric_limits<std::uint64_t>::max();  ///< Of groupKeepMask_.
  SeedGroup groupKeepMask_{};
};

}  // namespace

std::unique_ptr<SeedPruner> makeDominatedSeedPruner(const EquivalencePruner& equivalence,
                                                    std::int64_t /*maxTicks*/) {
  return equivalence.isEnabled() ? std::make_unique<DominatedSeedPruner>(equivalence) : nullptr;
}

}  // namespace lifesearch
