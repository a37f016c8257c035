#include "search/seeds/orbit_representative_enumerator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>
#include <utility>

namespace lifesearch {
namespace {

constexpr std::uint64_t kAllSeedBits = ~std::uint64_t{0};

/// Bits 0 to `count` - 1.
constexpr std::uint64_t makeLowBitMask(std::uint64_t count) {
  return count >= 64 ? kAllSeedBits : (std::uint64_t{1} << count) - 1;
}

/// The block bitmap has a bit per assignment of the low seed bits: bit i of word w is 64 * w + i.
constexpr int kMaxLowBitCount = 12;

/// A Boolean cube: the assignments of the low seed bits in which some bits have fixed values. In
/// the block bitmap, it is the mask `bits` in each word of the mask `words`.
struct Cube {
  std::uint64_t bits = kAllSeedBits;
  std::uint64_t words = kAllSeedBits;

  [[nodiscard]] Cube withBit(int bitIndex, bool isSet) const {
    const std::uint64_t mask = kSeedMasksByBit[bitIndex % 6] ^ (isSet ? 0 : kAllSeedBits);
    return {bits & (bitIndex < 6 ? mask : kAllSeedBits),
            words & (bitIndex < 6 ? kAllSeedBits : mask)};
  }
};

}  // namespace

std::uint64_t applyPermutation(std::uint64_t seedBits, const BitPermutation& permutation) {
  std::uint64_t image = 0;
  for (; seedBits != 0; seedBits &= seedBits - 1) {
    image |= std::uint64_t{1} << permutation[std::countr_zero(seedBits)];
  }
  return image;
}

OrbitRepresentativeEnumerator::OrbitRepresentativeEnumerator(std::vector<BitPermutation> group)
    : group_(std::move(group)),
      bitCount_(static_cast<int>(group_.front().size())),
      lowBitCount_(std::min(bitCount_, kMaxLowBitCount)) {
  assert(bitCount_ < 64);
  std::ranges::sort(group_);
  const auto duplicates = std::ranges::unique(group_);
  group_.erase(duplicates.begin(), duplicates.end());
  for (int lowBitCount = 0; lowBitCount <= bitCount_; ++lowBitCount) {
    std::vector<std::uint64_t>& imageMasks = lowBitImageMasks_.emplace_back();
    for (const BitPermutation& permutation : group_) {
      imageMasks.push_back(applyPermutation(makeLowBitMask(lowBitCount), permutation));
    }
  }
  for (const BitPermutation& permutation : group_) {
    std::vector<std::uint8_t>& preimages = lowBitPreimages_.emplace_back(bitCount_);
    for (int bitIndex = 0; bitIndex < lowBitCount_; ++bitIndex) {
      preimages[permutation[bitIndex]] = bitIndex;
    }
  }
}

/// Assigns the seed bits from the highest down. A permutation is a *candidate* while its image may
/// be less than the seed. If it certainly is, the subtree is pruned. When only the low bits remain,
/// each candidate clears from the block bitmap the seeds that it maps to a smaller image.
class OrbitRepresentativeEnumerator::DepthFirstEnumerator {
 public:
  DepthFirstEnumerator(const OrbitRepresentativeEnumerator& enumerator, std::uint64_t begin,
                       std::uint64_t end, SeedBatch& batch)
      : enumerator_(enumerator), begin_(begin), end_(end), batch_(batch) {}

  /// Starts below the bit prefix common to [begin_, end_), which alone prunes most ranges.
  void enumerateRange() {
    const int freeBitCount =
        std::max<int>(std::bit_width(begin_ ^ (end_ - 1)), enumerator_.lowBitCount_);
    const std::uint64_t minSeed = begin_ & ~makeLowBitMask(freeBitCount);
    for (int permutationIndex = 1; permutationIndex < std::ssize(enumerator_.group_);
         ++permutationIndex) {
      const std::uint64_t image = applyPermutation(minSeed, enumerator_.group_[permutationIndex]);
      if ((image | enumerator_.lowBitImageMasks_[freeBitCount][permutationIndex]) < minSeed) return;
      if (image <= (minSeed | makeLowBitMask(freeBitCount))) {
        candidates_.push_back({image, permutationIndex});
      }
    }
    const std::size_t candidateCount = candidates_.size();
    candidates_.resize((freeBitCount - enumerator_.lowBitCount_ + 1) * candidateCount);
    visitSubtree(minSeed, freeBitCount, std::span(candidates_).first(candidateCount));
  }

 private:
  struct CandidatePermutation {
    std::uint64_t image = 0;  ///< Of the bits assigned so far.
    int permutationIndex = 0;
  };

  /// Enumerates the seeds that differ from `seed` only in the lowest `freeBitCount` bits.
  // NOLINTNEXTLINE(misc-no-recursion)
  void visitSubtree(std::uint64_t seed, int freeBitCount,
                    std::span<CandidatePermutation> candidates) {
    if (freeBitCount == enumerator_.lowBitCount_) {
      enumerateBlock(seed, candidates);
      return;
    }
    const int bitIndex = freeBitCount - 1;
    for (const std::uint64_t value : {0, 1}) {
      const std::uint64_t minSeed = seed | (value << bitIndex);
      const std::uint64_t maxSeed = minSeed | makeLowBitMask(bitIndex);
      if (maxSeed < begin_ || minSeed >= end_) continue;
      const std::vector<std::uint64_t>& unknown = enumerator_.lowBitImageMasks_[bitIndex];
      const std::vector<std::uint64_t>& previousUnknown =
          enumerator_.lowBitImageMasks_[freeBitCount];
      CandidatePermutation* const first = candidates.data() + candidates.size();
      CandidatePermutation* last = first;
      const bool hasSmallerImage =
          std::ranges::any_of(candidates, [&](CandidatePermutation candidate) {
            candidate.image |= value * (previousUnknown[candidate.permutationIndex] ^
                                        unknown[candidate.permutationIndex]);
            *last = candidate;
            last += candidate.image <= maxSeed ? 1 : 0;
            return (candidate.image | unknown[candidate.permutationIndex]) < minSeed;
          });
      if (!hasSmallerImage) visitSubtree(minSeed, bitIndex, {first, last});
    }
  }

  void enumerateBlock(std::uint64_t seed, std::span<const CandidatePermutation> candidates) {
    const std::uint64_t from = std::max(begin_, seed) - seed;
    const std::uint64_t to = std::min(end_ - seed, std::uint64_t{1} << enumerator_.lowBitCount_);
    activeWordMask_ = makeLowBitMask((to + 63) / 64) & ~makeLowBitMask(from / 64);
    blockBitmap_.fill(kAllSeedBits);
    blockBitmap_[from / 64] &= ~makeLowBitMask(from % 64);
    blockBitmap_[(to - 1) / 64] &= makeLowBitMask(((to - 1) % 64) + 1);
    fixedPoints_.clear();
    for (const CandidatePermutation candidate : candidates) clearNonMinimalSeeds(seed, candidate);

    const int groupOrder = static_cast<int>(enumerator_.group_.size());
    std::ranges::sort(fixedPoints_);
    for (auto next = fixedPoints_.begin(); next != fixedPoints_.end();) {
      const std::uint64_t low = *next;
      const auto first = std::exchange(next, std::upper_bound(next, fixedPoints_.end(), low));
      if ((activeWordMask_ >> (low / 64) & blockBitmap_[low / 64] >> (low % 64) & 1) == 0) continue;
      blockBitmap_[low / 64] ^= std::uint64_t{1} << (low % 64);
      batch_.addRange(std::array{seed + low}, 1, groupOrder / static_cast<int>(1 + next - first));
    }
    for (std::uint64_t remaining = activeWordMask_; remaining != 0; remaining &= remaining - 1) {
      const std::uint64_t word = std::countr_zero(remaining);
      if (blockBitmap_[word] != 0) {
        batch_.addMaskedBlock(std::array{seed + (64 * word)}, blockBitmap_[word], groupOrder);
      }
    }
  }

  /// Compares the images under `candidate` with the seeds, from the highest position down. Where
  /// the image has a low seed bit, half of the tied seeds are decided and half remain tied.
  void clearNonMinimalSeeds(std::uint64_t seed, CandidatePermutation candidate) {
    const std::uint64_t unknown =
        enumerator_.lowBitImageMasks_[enumerator_.lowBitCount_][candidate.permutationIndex];
    const std::uint64_t high = ~makeLowBitMask(enumerator_.lowBitCount_);
    const std::uint64_t differences = (candidate.image ^ seed) & high & ~unknown;
    const std::uint8_t* const preimages =
        enumerator_.lowBitPreimages_[candidate.permutationIndex].data();
    Cube tied;
    for (std::uint64_t remaining = unknown & high; remaining > differences;) {
      const int position = std::bit_width(remaining) - 1;
      remaining ^= std::uint64_t{1} << position;
      const bool isSet = (seed >> position & 1) != 0;
      if (isSet) clearCube(tied.withBit(preimages[position], false));
      tied = tied.withBit(preimages[position], isSet);
      if ((tied.words & activeWordMask_) == 0) return;
    }
    if (differences == 0) {
      compareIndividually(seed, candidate, tied);
    } else if ((seed & std::bit_floor(differences)) != 0) {
      clearCube(tied);
    }
  }

  /// Handles the few seeds that equal their images in all the high bits.
  void compareIndividually(std::uint64_t seed, CandidatePermutation candidate, Cube tied) {
    for (std::uint64_t words = tied.words & activeWordMask_; words != 0; words &= words - 1) {
      const std::uint64_t word = std::countr_zero(words);
      for (std::uint64_t remaining = tied.bits & blockBitmap_[word]; remaining != 0;
           remaining &= remaining - 1) {
        const std::uint64_t low = (64 * word) + std::countr_zero(remaining);
        const std::uint64_t image =
            candidate.image | applyPermutation(low, enumerator_.group_[candidate.permutationIndex]);
        if (image < seed + low) blockBitmap_[word] ^= remaining & -remaining;
        if (image == seed + low) fixedPoints_.push_back(low);
      }
    }
  }

  void clearCube(Cube cube) {
    if (cube.bits == kAllSeedBits) activeWordMask_ &= ~cube.words;
    for (std::uint64_t remaining = cube.words & activeWordMask_; remaining != 0;
         remaining &= remaining - 1) {
      blockBitmap_[std::countr_zero(remaining)] &= ~cube.bits;
    }
  }

  const OrbitRepresentativeEnumerator& enumerator_;
  std::uint64_t begin_;
  std::uint64_t end_;
  SeedBatch& batch_;
  std::vector<CandidatePermutation> candidates_;  ///< A stack of lists, one per recursion depth.
  std::array<std::uint64_t, 64> blockBitmap_{};
  std::uint64_t activeWordMask_ = 0;  ///< The words of blockBitmap_ not yet cleared as a whole.
  /// Assignments of the low bits, once for each candidate that maps that seed to itself.
  std::vector<std::uint64_t> fixedPoints_;
};

void OrbitRepresentativeEnumerator::enumerateSeeds(std::uint64_t begin, std::uint64_t end,
                                                   SeedBatch& batch) const {
  DepthFirstEnumerator(*this, begin, end, batch).enumerateRange();
}

}  // namespace lifesearch
