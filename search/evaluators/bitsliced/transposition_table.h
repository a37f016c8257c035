#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/evaluators/bitsliced/key_layout.h"
#include "search/evaluators/bitsliced/lane_buffer.h"
#include "support/huge_page_array.h"

namespace lifesearch {

/// A game that was removed from its batch because its cells equal those of another game, its
/// *representative*, or a symmetric image of them. Both evolve identically from then on, so the
/// representative's result determines the duplicate's.
struct DuplicateLane {
  std::uint64_t representative = 0;   ///< Global seed index, which counts on across seed batches.
  std::uint32_t seedIndex = 0;        ///< Index in the SeedBatch.
  std::int32_t accumulatorDelta = 0;  ///< This accumulator minus the representative's.
};

/// Stores the keys of games that have completed one stage, and removes later games with an equal
/// key. It is a cache: an evicted entry only costs time, and a hit compares all cells.
class TranspositionTable {
 public:
  /// The allowed values of DuplicateLane::accumulatorDelta.
  enum class DeltaConstraint : std::uint8_t { zero, nonPositive, any };

  /// Allocates `byteCount` bytes, which must be a power of two.
  TranspositionTable(KeyLayout keyLayout, std::size_t byteCount, DeltaConstraint deltaConstraint);

  [[nodiscard]] const KeyLayout& getKeyLayout() const { return keyLayout_; }

  /// Maps seed index 0 to `firstGlobalIndex`, and clears the duplicates. Entries with a global
  /// index below `minRepresentativeIndex`, which must be positive, no longer match.
  void beginSeedBatch(std::uint64_t firstGlobalIndex, std::uint64_t minRepresentativeIndex);

  /// Probes the lanes whose flag is 1, and leaves the flag set only for duplicates. `flags` and
  /// `seedIndices` have one element per lane. `keys` has word 0 of each lane, then word 1, etc.
  void probeAndInsert(const std::uint64_t* seedIndices, const std::uint64_t* keys,
                      std::span<std::uint8_t> flags);

  [[nodiscard]] std::span<const DuplicateLane> getDuplicates() const {
    return {duplicates_.data(), duplicateCount_};
  }
  /// Totals since construction: games probed, and games found to be duplicates.
  [[nodiscard]] std::uint64_t getProbeCount() const { return probeCount_; }
  [[nodiscard]] std::uint64_t getHitCount() const { return hitCount_; }

 private:
  /// Prefetch distance in lanes. A CPU drops prefetches when too many are outstanding.
  static constexpr std::size_t kPrefetchDistance = 16;

  template <int kStaticWordCount>
  void findEntries(const std::uint64_t* keys, std::span<const std::uint8_t> flags);
  template <int kStaticWordCount>
  void compareAndStore(const std::uint64_t* seedIndices, const std::uint64_t* keys,
                       std::span<std::uint8_t> flags);

  KeyLayout keyLayout_;
  std::uint64_t cellMask_;  ///< The bits of a key's first word that must match.
  std::int32_t minDelta_;
  std::int32_t maxDelta_;
  /// Each entry is a representative's global index followed by its key. Entry 0 is a dummy for
  /// unused lanes, and never matches.
  HugePageArray<std::uint64_t> table_;
  std::uint64_t firstGlobalIndex_ = 1;
  std::uint64_t minRepresentativeIndex_ = 1;
  std::vector<DuplicateLane> duplicates_;
  std::size_t duplicateCount_ = 0;  ///< Elements of duplicates_ in use.
  std::uint64_t probeCount_ = 0;
  std::uint64_t hitCount_ = 0;
  /// The offset in table_ of each probed lane's entry.
  std::array<std::uint64_t, kMaxLaneCount + kPrefetchDistance> entryOffsets_{};
};

}  // namespace lifesearch
