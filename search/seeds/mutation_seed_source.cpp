#include <algorithm>
#include <bit>
#include <format>

#include "search/seeds/enumeration.h"
#include "search/seeds/seed_source.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

Enumeration makeChangeEnumeration(const SeedEncoding& encoding, int maxChangeCount) try {
  return {encoding, {maxChangeCount}};
} catch (const BadArgument&) {
  throw BadArgument(std::format("{} changes in {} cells give 2^64 seeds or more; use fewer changes",
                                maxChangeCount, encoding.getBitCount()));
}

/// Every pattern within `maxChangeCount` flipped cells of a base pattern. A seed bit is set if its
/// cell is flipped. The ranks of seeds with over `maxCells` cells are empty.
class MutationSeedSource final : public SeedSource {
 public:
  MutationSeedSource(const Problem& problem, int maxChangeCount)
      : SeedSource(problem, makeBoxEncoding(problem)),
        maxChangeCount_(maxChangeCount),
        enumeration_(makeChangeEnumeration(getEncoding(), maxChangeCount)),
        seedCount_(countSeeds()) {}

  [[nodiscard]] std::uint64_t getSeedCount() const override { return seedCount_; }
  [[nodiscard]] std::uint64_t getRankCount() const override { return enumeration_.getSeedCount(); }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    if (seedCount_ == getRankCount()) {
      enumeration_.enumerateSeeds(begin, end, batch);
      return;
    }
    SeedBatch unfiltered(batch.getWordCount());
    enumeration_.enumerateSeeds(begin, end, unfiltered);
    unfiltered.forEach([&](std::uint64_t /*seedIndex*/, SeedBits seedBits, int multiplicity) {
      if (SeedSource::contains(seedBits)) batch.addSeed(seedBits, multiplicity);
    });
  }

  [[nodiscard]] bool contains(SeedBits seedBits) const override {
    int changeCount = 0;
    for (const std::uint64_t word : seedBits) changeCount += std::popcount(word);
    return changeCount <= maxChangeCount_ && SeedSource::contains(seedBits);
  }

  [[nodiscard]] std::uint64_t getMaxBlockSize() const override { return 1 << 17; }

 private:
  /// Sums over the numbers of removed and added cells. No term exceeds getRankCount().
  [[nodiscard]] std::uint64_t countSeeds() const {
    const int liveCount = static_cast<int>(getEncoding().getBaseCells().size());
    const int bitCount = getEncoding().getBitCount();
    const int maxCells = getProblem().maxCells.value_or(bitCount);
    const std::vector<std::uint64_t> removals = computeBinomials(liveCount, maxChangeCount_);
    const std::vector<std::uint64_t> additions =
        computeBinomials(bitCount - liveCount, maxChangeCount_);
    std::uint64_t count = 0;
    for (int removed = 0; removed < std::ssize(removals); ++removed) {
      for (int added = 0; added < std::ssize(additions); ++added) {
        if (removed + added <= maxChangeCount_ && liveCount - removed + added <= maxCells) {
          count += removals[removed] * additions[added];
        }
      }
    }
    return count;
  }

  int maxChangeCount_;
  Enumeration enumeration_;
  std::uint64_t seedCount_;
};

}  // namespace

std::unique_ptr<SeedSource> makeMutationSeedSource(const Problem& problem, int /*format*/) {
  if (!problem.mutation) return nullptr;
  return std::make_unique<MutationSeedSource>(problem, problem.mutation->maxChangeCount);
}

}  // namespace lifesearch
