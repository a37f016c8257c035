#include <span>

#include "search/pruning/redundant_cell_filter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/pruning/redundant_cell_kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/simd/slice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(*-c-arrays): a standard container is compiled for the baseline CPU, not this one.

using Blocks = std::span<const RedundantCellFilter::Block>;

/// Each slice holds one cell of many seeds.
HWY_INLINE Slice findLanesWithRedundantCells(const Slice* seedBits, Blocks blockBitIndices,
                                             Blocks blockCellIndices) {
  // For each cell: its next state changes if one live neighbour is removed.
  Slice isSensitive[RedundantCellFilter::kMaxBlockCount];
  // For each cell: it is alive, and its next state would be the same if it were dead.
  Slice isSelfRedundant[RedundantCellFilter::kMaxBlockCount];
  for (std::size_t cell = 0; cell < blockBitIndices.size(); ++cell) {
    const auto at = [&](int i) { return seedBits[blockBitIndices[cell][i]]; };
    const Slice self = at(8);
    auto [aOnes, aTwos] = fullAdd(at(0), at(1), at(2));
    auto [bOnes, bTwos] = fullAdd(at(3), at(4), at(5));
    auto [cOnes, cTwos] = fullAdd(at(6), at(7), self);
    auto [ones, carry] = fullAdd(aOnes, bOnes, cOnes);
    auto [twos, fours] = fullAdd(aTwos, bTwos, cTwos);
    const Slice hasOnePair = applyTernaryLogic<0>(
        carry, twos, fours, [](auto a, auto b, auto c) { return (a ^ b) & ~c; });
    const Slice hasTwoPairs = applyTernaryLogic<0>(
        carry, twos, fours, [](auto a, auto b, auto c) { return ~(a ^ b) & (a ^ c); });
    const Slice isBlockOfThree = hasOnePair & ones;
    const Slice hasFourNeighbours = hn::AndNot(ones ^ self, hasTwoPairs);
    isSensitive[cell] = isBlockOfThree | hasFourNeighbours;
    isSelfRedundant[cell] = hn::AndNot(isBlockOfThree, self);
  }
  Slice lanes = makeZeroSlice();
  for (const RedundantCellFilter::Block& block : blockCellIndices) {
    const auto at = [&](int i) { return isSensitive[block[i]]; };
    const Slice affectsNeighbour = at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7);
    lanes = lanes | hn::AndNot(affectsNeighbour, isSelfRedundant[block[8]]);
  }
  return lanes;
}

void computeKeepMasksForTarget(std::uint64_t firstWord, Blocks blockBitIndices,
                               Blocks blockCellIndices, RedundantCellFilter::Words& keepMasks) {
  Slice seedBits[RedundantCellFilter::kOutsideBoxIndex + 1];
  seedBits[RedundantCellFilter::kOutsideBoxIndex] = makeZeroSlice();
  for (int bitIndex = 0; bitIndex < 6; ++bitIndex) {
    seedBits[bitIndex] = broadcastWord(kSeedMasksByBit[bitIndex]);
  }
  for (std::size_t i = 0; i < keepMasks.size(); i += kWordsPerSlice) {
    const Slice words = hn::Iota(Words(), firstWord + i);
    Slice bit = broadcastWord(1);
    for (std::size_t bitIndex = 6; bitIndex < blockCellIndices.size();
         ++bitIndex, bit = bit + bit) {
      seedBits[bitIndex] = hn::VecFromMask(Words(), hn::TestBit(words, bit));
    }
    hn::StoreU(~findLanesWithRedundantCells(seedBits, blockBitIndices, blockCellIndices), Words(),
               &keepMasks[i]);
  }
}

// NOLINTEND(*-c-arrays)

}  // namespace
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifesearch {

HWY_EXPORT(computeKeepMasksForTarget);

RedundantCellFilter::Words RedundantCellFilter::computeKeepMasks(std::uint64_t firstWord) const {
  Words keepMasks;
  HWY_DYNAMIC_DISPATCH(computeKeepMasksForTarget)(firstWord, blockBitIndices_, blockCellIndices_,
                                                  keepMasks);
  return keepMasks;
}

}  // namespace lifesearch
#endif
