#include "search/pruning/redundant_cell_filter.h"

#include <algorithm>
#include <utility>

#include "search/pruning/equivalence_pruner.h"
#include "search/pruning/seed_pruner.h"

namespace lifesearch {
namespace {

std::array<Cell, 9> getTorusBlock(Cell cell, Size torus) {
  const auto at = [&](int dx, int dy) {
    return Cell((cell.getX() + dx + torus.width) % torus.width,
                (cell.getY() + dy + torus.height) % torus.height);
  };
  return {at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(1, 0),
          at(-1, 1),  at(0, 1),  at(1, 1),  cell};
}

class RedundantCellPruner final : public SeedPruner {
 public:
  explicit RedundantCellPruner(const SeedSpace& space) : filter_(space) {}

  [[nodiscard]] bool activate(std::int64_t thresholdValue,
                              const std::stop_token& /*stop*/) override {
    return thresholdValue >= 2;
  }

  [[nodiscard]] std::span<const std::uint64_t> getKeepMasks(std::uint64_t blockIndex) override {
    if (blockIndex - firstBlockIndex_ >= keepMasks_.size()) {
      firstBlockIndex_ = blockIndex - (blockIndex % keepMasks_.size());
      keepMasks_ = filter_.computeKeepMasks(firstBlockIndex_);
    }
    return std::span(keepMasks_).subspan(blockIndex - firstBlockIndex_);
  }

 private:
  RedundantCellFilter filter_;
  std::uint64_t firstBlockIndex_ = 0;  ///< Of keepMasks_.
  RedundantCellFilter::Words keepMasks_ = filter_.computeKeepMasks(firstBlockIndex_);
};

}  // namespace

bool RedundantCellFilter::isApplicable(const SeedSpace& space) {
  const Problem& problem = space.getProblem();
  // On a torus smaller than 3x3, a cell occurs twice in the same neighbourhood.
  return space.isEnabled(Optimization::redundantCells) && problem.border == Border::torus &&
         Size{3, 3}.fitsIn(problem.grid) && problem.rule.isConway() &&
         space.getSource().getPruningCapabilities().supportsRedundantCellPruning &&
         problem.box.getArea() < kOutsideBoxIndex &&
         (problem.objective == kLifespan || problem.objective == kPeriod) && problem.top == 1 &&
         !problem.census;
}

// A torus is translation invariant, so this puts the box at the origin.
RedundantCellFilter::RedundantCellFilter(const SeedSpace& space) {
  const SeedEncoding& encoding = space.getEncoding();
  const Size torus = space.getProblem().grid;
  std::vector<Cell> cells(encoding.getBitCount(), Cell(0, 0));
  for (const Cell cell : getCellsOutermostFirst(encoding.getBox())) {
    cells[encoding.getBitIndex(cell)] = cell;
  }
  for (int bitIndex = 0; bitIndex < encoding.getBitCount(); ++bitIndex) {
    std::ranges::transform(getTorusBlock(cells[bitIndex], torus),
                           blockCellIndices_.emplace_back().begin(), [&](Cell cell) {
                             const auto index = std::ranges::find(cells, cell) - cells.begin();
                             if (index == std::ssize(cells)) cells.push_back(cell);
                             return index;
                           });
  }
  for (const Cell centre : cells) {
    std::ranges::transform(
        getTorusBlock(centre, torus), blockBitIndices_.emplace_back().begin(), [&](Cell cell) {
          return encoding.getBox().contains(cell) ? encoding.getBitIndex(cell) : kOutsideBoxIndex;
        });
  }
}

std::unique_ptr<SeedPruner> makeRedundantCellPruner(const EquivalencePruner& equivalence,
                                                    std::int64_t maxTicks) {
  // Equivalence pruning relies on every undominated seed being evaluated.
  if (equivalence.isEnabled() || !RedundantCellFilter::isApplicable(equivalence.getSpace())) {
    return nullptr;
  }
  // The seed without the cell may be on its cycle, with lifespan 0 where this seed has 1. If
  // maxTicks equals that cycle's period, only this seed exceeds it, so it must be evaluated.
  if (maxTicks != kDefaultMaxTicks) return nullptr;
  return std::make_unique<RedundantCellPruner>(equivalence.getSpace());
}

}  // namespace lifesearch
