#include "search/pruning/dominance_filter.h"

#include <algorithm>

namespace lifesearch {
namespace {

/// Returns every subset of the low `lowBitCount` seed bits that lie in the rows [top, bottom).
std::vector<SeedRows::PartialSeed> enumerateLowBitSubsets(int lowBitCount, const SeedRows& rows,
                                                          int top, int bottom) {
  std::vector<SeedRows::PartialSeed> subsets(1);
  for (int bitIndex = 0; bitIndex < lowBitCount; ++bitIndex) {
    const SeedRows::PartialSeed cell =
        rows.extractPartialSeed(std::uint64_t{1} << bitIndex, top, bottom);
    if (cell.seedBits == 0) continue;
    for (std::size_t i = 0, count = subsets.size(); i < count; ++i) {
      subsets.push_back(subsets[i] + cell);
    }
  }
  return subsets;
}

}  // namespace

DominanceFilter::DominanceFilter(const SplitRowPruner& pruner, int lowBitCount)
    : pruner_(pruner),
      tops_(enumerateLowBitSubsets(lowBitCount, pruner.getRows(), 0, pruner.getFirstOverlapRow())),
      overlaps_(enumerateLowBitSubsets(lowBitCount, pruner.getRows(), pruner.getFirstOverlapRow(),
                                       pruner.getFirstOverlapRow() + 2)),
      bottoms_(enumerateLowBitSubsets(lowBitCount, pruner.getRows(),
                                      pruner.getFirstOverlapRow() + 2,
                                      pruner.getRows().getHeight())),
      bottomsByOverlap_(pruner.getRows().getRowValueCount() * pruner.getRows().getRowValueCount()),
      blockBitmap_((std::size_t{1} << lowBitCount) / 64) {
  while (bottomsPerWord_ < std::min<std::size_t>(bottoms_.size(), 8) &&
         bottoms_[bottomsPerWord_].seedBits < 64) {
    bottomsPerWord_ *= 2;
  }
  for (std::size_t subset = 0; subset < bottomMasks_.size(); ++subset) {
    for (std::size_t i = 0; i < bottomsPerWord_; ++i) {
      bottomMasks_[subset] |= std::uint64_t{subset >> i & 1} << bottoms_[i].seedBits;
    }
  }
}

void DominanceFilter::computeBlockBitmap(std::uint64_t firstBlock) {
  firstBlock_ = firstBlock;
  std::ranges::fill(blockBitmap_, 0);
  const SeedRows& rows = pruner_.getRows();
  const int row = pruner_.getFirstOverlapRow();
  const PartialSeed top = rows.extractPartialSeed(64 * firstBlock, 0, row);
  const PartialSeed middle = rows.extractPartialSeed(64 * firstBlock, row, row + 2);
  const PartialSeed bottom = rows.extractPartialSeed(64 * firstBlock, row + 2, rows.getHeight());
  for (const PartialSeed& overlap : overlaps_) {
    const PartialSeed shared = middle + overlap;
    pruner_.getHalves()[0].findPreimages(top + shared, tops_, topPreimages_);
    pruner_.getHalves()[1].findPreimages(bottom + PartialSeed{.cells = shared.cells}, bottoms_,
                                         bottomPreimages_);
    const std::size_t count = std::min(8 * sizeof(BitVector256), bottoms_.size());
    for (std::size_t first = 0; first < bottoms_.size(); first += count) {
      indexBottoms(std::span(bottomPreimages_).subspan(first, count));
      for (std::size_t i = 0; i < tops_.size(); ++i) {
        markUndominated(findDominatedBottoms(topPreimages_[i]),
                        std::span(bottoms_).subspan(first, count),
                        overlap.seedBits | tops_[i].seedBits);
      }
    }
  }
}

void DominanceFilter::indexBottoms(std::span<const HalfBoxAutomaton::PreimageList> bottoms) {
  BitVector256* const reachable = bottomsByOverlap_.data();
  std::ranges::fill(bottomsByOverlap_, BitVector256{});
  for (std::size_t i = 0; i < bottoms.size(); ++i) {
    const auto [preimages, sortKey] = bottoms[i];
    for (const HalfBoxAutomaton::Preimage preimage : preimages) {
      if (preimage.sortKey > sortKey) break;
      reachable[preimage.overlap][i / 64] |= std::uint64_t{1} << (i % 64);
    }
  }
}

DominanceFilter::BitVector256 DominanceFilter::findDominatedBottoms(
    const HalfBoxAutomaton::PreimageList& top) const {
  BitVector256 dominated{};
  for (const HalfBoxAutomaton::Preimage preimage : top.preimages) {
    if (preimage.sortKey >= top.sortKey) break;
    const BitVector256& reachable = bottomsByOverlap_[preimage.overlap];
    for (std::size_t word = 0; word < dominated.size(); ++word) dominated[word] |= reachable[word];
  }
  return dominated;
}

void DominanceFilter::markUndominated(const BitVector256& dominated,
                                      std::span<const PartialSeed> bottoms,
                                      std::uint64_t upperBits) {
  const std::size_t step = bottomsPerWord_;
  for (std::size_t i = 0; i < bottoms.size(); i += step) {
    const std::uint64_t keepMask = bottomMasks_[(~dominated[i / 64] >> (i % 64)) % 256];
    blockBitmap_[(upperBits | bottoms[i].seedBits) / 64] |= keepMask << (upperBits % 64);
  }
}

}  // namespace lifesearch
