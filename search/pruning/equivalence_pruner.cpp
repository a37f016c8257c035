#include "search/pruning/equivalence_pruner.h"

#include <algorithm>

#include "search/seeds/pruning_limits.h"

namespace lifesearch {

EquivalencePruner::EquivalencePruner(const SeedSpace& space) : space_(space) {
  const PruningPlan& plan = space.getPlan().pruning;
  if (!plan.isEnabled()) return;
  maxValueDelta_ = getPruningBounds(space.getSource()).value_or(PruningBounds{}).maxValueDelta;
  if (plan.splitsRows) splitRowPruner_.emplace(space);
  const Size box = space.getProblem().box;
  for (const Transform transform : getSymmetryTransforms(Symmetry::d8)) {
    const int width = transform.transposes ? plan.columnWindowWidth : plan.rowWindowWidth;
    const bool hasStrip = transform.transposes ? plan.hasColumnStrips : plan.hasRowStrips;
    if (hasStrip && !transform.flipsX) strips_.emplace_back(space, transform);
    if (width == 0 || (transform.flipsX && width == transform.transformSize(box).width)) continue;
    edgeTables_.emplace_back(space, transform, width);
    if (!hasStrip) hostTables_.push_back(&edgeTables_.back());
  }
}

std::vector<std::uint64_t> EquivalencePruner::findEquivalentSeeds(int kind, std::uint64_t seedBits,
                                                                  WindowKernel& kernel) const {
  if (splitRowPruner_ && kind == getKindCount() - 1) {
    return splitRowPruner_->findEquivalentSeeds(seedBits);
  }
  const int stripIndex = kind - static_cast<int>(hostTables_.size());
  if (stripIndex >= 0) return strips_[stripIndex].findEquivalentSeeds(seedBits, kernel);
  return hostTables_[kind]->findEquivalentSeeds(seedBits, kernel);
}

std::optional<std::int64_t> EquivalencePruner::getMaxValueOverPhases(const Outcome& outcome) const {
  const bool mayDiffer = space_.getProblem().objective == kFinal &&
                         outcome.lifespan <= kConvergenceTicks && outcome.period > 1;
  return mayDiffer ? std::optional(outcome.peak) : std::nullopt;
}

void EquivalencePruner::buildTables(WindowKernel& kernel, const std::stop_token& stop) const {
  const std::size_t halfCount = splitRowPruner_ ? 2 : 0;
  const auto buildTable = [&](std::size_t tableIndex) {
    if (splitRowPruner_ && tableIndex < halfCount) {
      splitRowPruner_->getHalves()[tableIndex].buildAutomaton(stop);
    } else {
      hostTables_[tableIndex - halfCount]->buildTable(kernel);
    }
  };
  const std::size_t tableCount = halfCount + hostTables_.size();
  for (std::size_t tableIndex = nextTableIndex_++; tableIndex < tableCount;
       tableIndex = nextTableIndex_++) {
    buildTable(tableIndex);
  }
  for (std::size_t tableIndex = 0; tableIndex < tableCount; ++tableIndex) buildTable(tableIndex);
}

SeedGroup EquivalencePruner::computeKeepMask(std::uint64_t group) const {
  SeedGroup keepMask;
  keepMask.fill(~std::uint64_t{0});
  for (const EdgeWindowTable* table : hostTables_) table->clearDominatedSeeds(group, keepMask);
  return keepMask;
}

bool EquivalencePruner::isDominatedAtEdge(std::uint64_t seedBits) const {
  return std::ranges::any_of(edgeTables_, [seedBits](const EdgeWindowTable& edgeTable) {
    const std::uint32_t index = edgeTable.getTableIndex(seedBits);
    return (edgeTable.getUndominatedBitmap()[index / 64] >> (index % 64) & 1) == 0;
  });
}

}  // namespace lifesearch
