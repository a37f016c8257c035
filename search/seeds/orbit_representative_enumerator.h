#pragma once

#include <cstdint>
#include <vector>

#include "search/seeds/seed_batch.h"

namespace lifesearch {

[[nodiscard]] std::uint64_t applyPermutation(std::uint64_t seedBits,
                                             const BitPermutation& permutation);

/// Enumerates the seeds that are numerically minimal in their orbits under a large permutation
/// group. It takes a few nanoseconds per representative, and negligible time for the other seeds.
class OrbitRepresentativeEnumerator {
 public:
  /// `group` permutes fewer than 64 bits. It may contain duplicates.
  explicit OrbitRepresentativeEnumerator(std::vector<BitPermutation> group);

  /// Deduplicated, with the identity first.
  [[nodiscard]] const std::vector<BitPermutation>& getGroup() const { return group_; }

  /// Adds the representatives in [begin, end) to `batch`, each with its orbit size as multiplicity.
  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const;

 private:
  class DepthFirstEnumerator;

  std::vector<BitPermutation> group_;
  int bitCount_;
  int lowBitCount_;  ///< The number of seed bits that the block bitmap spans.
  /// lowBitImageMasks_[n][m] is the image of the lowest n bits under permutation m.
  std::vector<std::vector<std::uint64_t>> lowBitImageMasks_;
  /// For each permutation, the low bit that it maps to each position. Other entries are not read.
  std::vector<std::vector<std::uint8_t>> lowBitPreimages_;
};

}  // namespace lifesearch
