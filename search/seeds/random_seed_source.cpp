#include <vector>

#include "search/seeds/seed_source.h"

namespace lifesearch {
namespace {

/// The SplitMix64 generator. Unlike those of <random>, it costs nothing to start one for each seed.
class SplitMix64 {
 public:
  explicit SplitMix64(std::uint64_t state) : state_(state) {}

  std::uint64_t generateWord() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  /// Returns a value in [0, bound). Requires `bound` < 2^32.
  std::uint64_t generateBelow(std::uint64_t bound) { return (generateWord() >> 32) * bound >> 32; }

 private:
  std::uint64_t state_;
};

/// Clears random bits of `seedBits` until the seed has at most `maxCells` live cells.
void limitPopulation(const SeedEncoding& encoding, int maxCells, SplitMix64& random,
                     std::vector<std::uint64_t>& seedBits) {
  std::vector<int> setBits;
  setBits.reserve(encoding.getBitCount());
  for (int bitIndex = 0; bitIndex < encoding.getBitCount(); ++bitIndex) {
    if (testSeedBit(seedBits, bitIndex)) setBits.push_back(bitIndex);
  }
  for (int cellCount = encoding.countLiveCells(seedBits); cellCount > maxCells;
       setBits.pop_back()) {
    std::swap(setBits[random.generateBelow(setBits.size())], setBits.back());
    flipSeedBit(seedBits, setBits.back());
    cellCount -= encoding.getCellCountForBit(setBits.back());
  }
}

/// Random seeds, with each bit set with probability 1/2. A seed depends on its rank and on
/// `randomSeed`, not on the sample size, so a smaller sample is a prefix of a larger one.
class RandomSeedSource final : public SeedSource {
 public:
  RandomSeedSource(const Problem& problem, std::uint64_t seedCount)
      : SeedSource(problem, makeBoxEncoding(problem)),
        seedCount_(seedCount),
        key_(SplitMix64(problem.randomSeed).generateWord()) {}

  [[nodiscard]] std::uint64_t getSeedCount() const override { return seedCount_; }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    const std::optional<int> maxCells = getProblem().maxCells;
    std::vector<std::uint64_t> seedBits(getEncoding().getWordCount());
    for (std::uint64_t rank = begin; rank < end; ++rank) {
      SplitMix64 random(SplitMix64(key_ + rank).generateWord());
      for (std::uint64_t& word : seedBits) word = random.generateWord();
      seedBits.back() >>= (64 * getEncoding().getWordCount()) - getEncoding().getBitCount();
      if (maxCells) limitPopulation(getEncoding(), *maxCells, random, seedBits);
      batch.addRange(seedBits, 1, 1);
    }
  }

  [[nodiscard]] Ranking getRanking() const override {
    if (getProblem().maxCells) return {};
    return RandomRanking{key_};
  }

  [[nodiscard]] std::uint64_t getMaxBlockSize() const override { return 0; }

 private:
  std::uint64_t seedCount_;
  std::uint64_t key_;
};

}  // namespace

std::unique_ptr<SeedSource> makeRandomSeedSource(const Problem& problem, int /*format*/) {
  if (!problem.sample) return nullptr;
  return std::make_unique<RandomSeedSource>(problem, *problem.sample);
}

}  // namespace lifesearch
