#include "search/evaluators/bitsliced/transposition_table.h"

#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace lifesearch {

TranspositionTable::TranspositionTable(KeyLayout keyLayout, std::size_t byteCount,
                                       DeltaConstraint deltaConstraint)
    : keyLayout_(std::move(keyLayout)),
      cellMask_(~std::uint64_t{0} << (keyLayout_.getAccumulatorBitCount() - 1)),
      minDelta_(
          deltaConstraint == DeltaConstraint::zero ? 0 : std::numeric_limits<std::int32_t>::min()),
      maxDelta_(deltaConstraint == DeltaConstraint::any ? std::numeric_limits<std::int32_t>::max()
                                                        : 0),
      table_(byteCount / sizeof(std::uint64_t)) {
  assert(std::has_single_bit(byteCount) &&
         std::cmp_greater(table_.size(), keyLayout_.getWordCount()));
}

void TranspositionTable::beginSeedBatch(std::uint64_t firstGlobalIndex,
                                        std::uint64_t minRepresentativeIndex) {
  assert(minRepresentativeIndex > 0);
  firstGlobalIndex_ = firstGlobalIndex;
  minRepresentativeIndex_ = minRepresentativeIndex;
  duplicateCount_ = 0;
}

// Hashing and comparison are separate passes so that entries can be prefetched.
void TranspositionTable::probeAndInsert(const std::uint64_t* seedIndices, const std::uint64_t* keys,
                                        std::span<std::uint8_t> flags) {
  const std::size_t laneCount = flags.size();
  assert(laneCount <= kMaxLaneCount);
  if (duplicates_.size() < duplicateCount_ + laneCount) {
    duplicates_.resize(2 * (duplicateCount_ + laneCount));
  }
  const std::size_t previousCount = duplicateCount_;
  probeCount_ += std::accumulate(flags.begin(), flags.end(), std::uint16_t{0});
  const auto match = [&]<int kWords>(std::integral_constant<int, kWords>) {
    findEntries<kWords>(keys, flags);
    compareAndStore<kWords>(seedIndices, keys, flags);
  };
  // Specialize the common word counts, where loop overhead would exceed the loop body.
  if (keyLayout_.getWordCount() == 3) {
    match(std::integral_constant<int, 3>());
  } else if (keyLayout_.getWordCount() == 7) {
    match(std::integral_constant<int, 7>());
  } else {
    match(std::integral_constant<int, 0>());
  }
  hitCount_ += duplicateCount_ - previousCount;
}

template <int kStaticWordCount>
void TranspositionTable::findEntries(const std::uint64_t* keys,
                                     std::span<const std::uint8_t> flags) {
  const int wordCount = kStaticWordCount > 0 ? kStaticWordCount : keyLayout_.getWordCount();
  const std::size_t laneCount = flags.size();
  const std::uint64_t cellMask = cellMask_;
  const std::uint64_t offsetMask = table_.size() - (wordCount + 1);
  for (std::size_t lane = 0; lane < laneCount; ++lane) {
    std::uint64_t hash = keys[lane] & cellMask;
    for (int word = 1; word < wordCount; ++word) {
      hash = std::rotr(hash, 27) + keys[(word * laneCount) + lane];
    }
    hash = (hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15;
    entryOffsets_[lane] = (hash >> 32) & offsetMask & -std::uint64_t{flags[lane]};
  }
  for (std::size_t i = 0; i < kPrefetchDistance; ++i) {
    __builtin_prefetch(table_.data() + entryOffsets_[i]);
  }
}

/// On a miss, the game replaces the entry.
template <int kStaticWordCount>
void TranspositionTable::compareAndStore(const std::uint64_t* seedIndices,
                                         const std::uint64_t* keys, std::span<std::uint8_t> flags) {
  const int wordCount = kStaticWordCount > 0 ? kStaticWordCount : keyLayout_.getWordCount();
  const std::size_t laneCount = flags.size();
  std::uint64_t* const table = table_.data();
  const std::uint64_t cellMask = cellMask_;
  DuplicateLane* duplicate = duplicates_.data() + duplicateCount_;
  for (std::size_t lane = 0; lane < laneCount; ++lane) {
    __builtin_prefetch(table + entryOffsets_[lane + kPrefetchDistance]);
    std::uint64_t* const entry = table + entryOffsets_[lane];
    std::uint64_t differences = (keys[lane] ^ entry[1]) & cellMask;
    for (int word = 1; word < wordCount; ++word) {
      const std::uint64_t cells = keys[(word * laneCount) + lane];
      differences |= std::exchange(entry[word + 1], cells) ^ cells;
    }
    const auto delta = static_cast<std::int32_t>(keys[lane] - entry[1]);
    if (differences == 0 && entry != table && entry[0] >= minRepresentativeIndex_ &&
        delta >= minDelta_ && delta <= maxDelta_) {
      *duplicate++ = {entry[0], static_cast<std::uint32_t>(seedIndices[lane]), delta};
    } else {
      entry[0] = firstGlobalIndex_ + seedIndices[lane];
      entry[1] = keys[lane];
      flags[lane] = 0;
    }
  }
  duplicateCount_ = duplicate - duplicates_.data();
}

}  // namespace lifesearch
