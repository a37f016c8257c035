#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/pruning/split_row_pruner.h"

namespace lifesearch {

/// Finds the seeds that have an equivalent seed with a smaller sort key in the top half and no
/// larger a key in the bottom half. That is most dominated seeds, and takes one bit per seed.
///
/// It computes one bitmap for all the seeds that differ only in their low bits. With the overlap
/// rows fixed, these are the Cartesian product of tops and bottoms, so each half is looked up once
/// for many seeds. Each thread has its own instance.
class DominanceFilter {
 public:
  /// `pruner` must outlive this. Requires `lowBitCount` >= 6.
  DominanceFilter(const SplitRowPruner& pruner, int lowBitCount);

  /// Bit i is set unless the seed 64 * block + i is found to be dominated.
  [[nodiscard]] std::uint64_t getKeepMask(std::uint64_t block) {
    if (block - firstBlock_ >= blockBitmap_.size()) {
      computeBlockBitmap(block - (block % blockBitmap_.size()));
    }
    return blockBitmap_[block - firstBlock_];
  }

 private:
  using PartialSeed = SeedRows::PartialSeed;

  /// One bit for each of the bottom halves that are joined with a top half in one pass.
  struct alignas(32) BitVector256 : std::array<std::uint64_t, 4> {};

  void computeBlockBitmap(std::uint64_t firstBlock);
  void indexBottoms(std::span<const HalfBoxAutomaton::PreimageList> bottoms);
  [[nodiscard]] BitVector256 findDominatedBottoms(const HalfBoxAutomaton::PreimageList& top) const;
  /// `upperBits` holds the low seed bits of the top and of the overlap rows.
  void markUndominated(const BitVector256& dominated, std::span<const PartialSeed> bottoms,
                       std::uint64_t upperBits);

  const SplitRowPruner& pruner_;
  /// Every assignment of the low seed bits in each part of the box, in increasing order.
  std::vector<PartialSeed> tops_;
  std::vector<PartialSeed> overlaps_;
  std::vector<PartialSeed> bottoms_;
  /// This many consecutive bottoms differ only in seed bits 0 to 5, and share a bitmap word.
  std::size_t bottomsPerWord_ = 1;
  /// For each subset of those bottoms, its mask in that word.
  std::array<std::uint64_t, 256> bottomMasks_{};

  std::vector<HalfBoxAutomaton::PreimageList> topPreimages_;
  std::vector<HalfBoxAutomaton::PreimageList> bottomPreimages_;
  /// For each value of the overlap rows, the bottoms with a preimage there of no larger sort key.
  std::vector<BitVector256> bottomsByOverlap_;
  std::uint64_t firstBlock_ = std::uint64_t{1} << 63;  ///< Of blockBitmap_. Initially invalid.
  std::vector<std::uint64_t> blockBitmap_;
};

}  // namespace lifesearch
