#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// Element i is the mask of the 64 assignments of seed bits 0 to 5 that have bit i set.
inline constexpr std::array<std::uint64_t, 6> kSeedMasksByBit = {
    0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
    0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

/// The seeds to evaluate, indexed from 0. Each has a multiplicity: the number of seeds in the seed
/// space that it represents, including itself.
class SeedBatch {
 public:
  /// Seeds of equal multiplicity. They differ only in their first word, unless the run is a list.
  struct Run {
    std::uint64_t start = 0;  ///< The index of its first seed in the batch.
    std::uint64_t length = 0;
    /// If 0, the seeds are consecutive from getFirstSeed(). Otherwise, that + i for each set bit i.
    std::uint64_t seedMask = 0;
    int multiplicity = 0;
    std::uint32_t storageIndex : 31 = 0;  ///< Of its first seed among the stored seeds.
    std::uint32_t isList : 1 = 0;         ///< If set, all its seeds are stored.
  };

  /// Unrelated seeds of equal multiplicity.
  struct List {
    std::uint64_t start = 0;               ///< The index of its first seed in the batch.
    std::span<const std::uint64_t> words;  ///< getWordCount() for each seed.
  };

  /// Up to 64 seeds of a run that differ only in their lowest six bits.
  struct Block {
    std::uint64_t start = 0;     ///< The index of its first seed in the batch.
    SeedBits seedBits;           ///< With the lowest six bits cleared.
    std::uint64_t seedMask = 0;  ///< Bit i selects the seed whose lowest six bits equal i.
    int multiplicity = 0;
  };

  explicit SeedBatch(int words) : wordCount_(words) {}

  /// Adds `length` consecutive seeds, starting at `first`.
  void addRange(SeedBits first, std::uint64_t length, int multiplicity) {
    addRun(first, length, 0, multiplicity);
  }

  /// Adds the seed `seedBits` + i for each set bit i of `seedMask`.
  void addMaskedBlock(SeedBits seedBits, std::uint64_t seedMask, int multiplicity) {
    assert(seedBits[0] % 64 == 0 && seedMask != 0);
    addRun(seedBits, std::popcount(seedMask), seedMask, multiplicity);
  }

  /// Adds `length` unrelated seeds. The caller must write their words to the returned span.
  [[nodiscard]] std::span<std::uint64_t> addList(std::uint64_t length, int multiplicity);

  void addSeed(SeedBits seedBits, int multiplicity) {
    std::ranges::copy(seedBits, addList(1, multiplicity).begin());
  }

  /// Counts a seed as covered that needs no evaluation, because it cannot pass the filters.
  void addExcludedSeed() { ++coveredCount_; }

  /// Pads every seed with zeros to at least `minWordCount` words.
  void ensureWordCount(std::size_t minWordCount);

  void clear() {
    runs_.clear();
    storedSeeds_.clear();
    runIndex_.clear();
    size_ = coveredCount_ = storedCount_ = 0;
    hasLists_ = false;
  }

  [[nodiscard]] int getWordCount() const { return static_cast<int>(wordCount_); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Returns the sum of the multiplicities.
  [[nodiscard]] std::uint64_t getCoveredCount() const { return coveredCount_; }
  /// True if some run is a list. Only a sparse enumeration adds lists.
  [[nodiscard]] bool hasLists() const { return hasLists_; }
  [[nodiscard]] const std::vector<Run>& getRuns() const { return runs_; }
  [[nodiscard]] SeedBits getFirstSeed(std::size_t run) const {
    return {&storedSeeds_[runs_[run].storageIndex * wordCount_], wordCount_};
  }

  /// Overwrites `seedBits` with seed `seedIndex`. This searches, so prefer forEach() for many.
  void readSeed(std::uint64_t seedIndex, std::vector<std::uint64_t>& seedBits) const;

  /// Searches for the run, like readSeed().
  [[nodiscard]] int getMultiplicity(std::uint64_t seedIndex) const {
    return runs_[findRun(seedIndex)].multiplicity;
  }

  /// Calls `visitBlock(block)` or `visitList(list, multiplicity)` for all the seeds, in order.
  template <class VisitBlock, class VisitList>
  void forEachBlock(VisitBlock visitBlock, VisitList visitList) const {
    std::vector<std::uint64_t> seedBits(wordCount_);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const Run& run = runs_[i];
      const SeedBits first = getFirstSeed(i);
      if (run.isList) {
        visitList(List{run.start, {first.data(), run.length * wordCount_}}, run.multiplicity);
        continue;
      }
      for (std::size_t word = 1; word < wordCount_; ++word) seedBits[word] = first[word];
      for (std::uint64_t visitedCount = 0; visitedCount < run.length;) {
        const std::uint64_t offset = (first[0] + visitedCount) % 64;
        const std::uint64_t count = std::min(run.length - visitedCount, 64 - offset);
        const std::uint64_t contiguousMask = ~std::uint64_t{0} >> (64 - count) << offset;
        seedBits[0] = first[0] + visitedCount - offset;
        visitBlock(Block{run.start + visitedCount, seedBits,
                         run.seedMask != 0 ? run.seedMask : contiguousMask, run.multiplicity});
        visitedCount += count;
      }
    }
  }

  /// The overload for a batch without lists.
  template <class Visit>
  void forEachBlock(Visit visit) const {
    assert(!hasLists_);
    forEachBlock(visit, [](const List& /*list*/, int /*multiplicity*/) {});
  }

  /// Calls `visit(seedIndex, seedBits, multiplicity)` for each seed, in order.
  template <class Visit>
  void forEach(Visit visit) const {
    std::vector<std::uint64_t> seedBits(wordCount_);
    const auto visitBlock = [&](const Block& block) {
      for (std::size_t word = 1; word < wordCount_; ++word) seedBits[word] = block.seedBits[word];
      std::uint64_t seedIndex = block.start;
      for (std::uint64_t remaining = block.seedMask; remaining != 0; remaining &= remaining - 1) {
        seedBits[0] = block.seedBits[0] + std::countr_zero(remaining);
        visit(seedIndex++, SeedBits(seedBits), block.multiplicity);
      }
    };
    forEachBlock(visitBlock, [&](const List& list, int multiplicity) {
      std::uint64_t seedIndex = list.start;
      for (std::size_t offset = 0; offset < list.words.size(); offset += wordCount_) {
        visit(seedIndex++, list.words.subspan(offset, wordCount_), multiplicity);
      }
    });
  }

 private:
  /// A smaller stride makes findRun() faster, and adding long runs slower.
  static constexpr std::uint64_t kRunIndexStride = 128;

  [[nodiscard]] std::size_t findRun(std::uint64_t seedIndex) const;

  void addRun(SeedBits first, std::uint64_t length, std::uint64_t seedMask, int multiplicity) {
    assert(length > 0);
    // Built in place: copying a struct straight after writing its members stalls the CPU.
    runs_.emplace_back() = {size_, length, seedMask, multiplicity, storedCount_++};
    for (const std::uint64_t word : first) storedSeeds_.push_back(word);
    extendLastRun(length, multiplicity);
  }

  /// Updates the totals and `runIndex_` after the last run has gained `length` seeds.
  void extendLastRun(std::uint64_t length, int multiplicity) {
    size_ += length;
    while (runIndex_.size() * kRunIndexStride < size_) runIndex_.push_back(runs_.size() - 1);
    coveredCount_ += length * multiplicity;
  }

  std::size_t wordCount_;
  std::vector<Run> runs_;
  std::vector<std::uint64_t> storedSeeds_;  ///< The first seed of each run, or all of a list.
  std::uint32_t storedCount_ = 0;
  bool hasLists_ = false;
  std::vector<std::size_t> runIndex_;  ///< The run of every kRunIndexStride-th seed.
  std::uint64_t size_ = 0;
  std::uint64_t coveredCount_ = 0;
};

/// A seed of a batch, whose bits are looked up only if they are needed.
struct SeedRef {
  const SeedBatch& batch;
  std::uint64_t index;

  [[nodiscard]] int getMultiplicity() const { return batch.getMultiplicity(index); }
};

}  // namespace lifesearch
