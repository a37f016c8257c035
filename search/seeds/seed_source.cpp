#include "search/seeds/seed_source.h"

#include <bit>

#include "search/seeds/canonical_form.h"

namespace lifesearch {

bool SeedSource::contains(SeedBits seedBits) const {
  return encoding_.countLiveCells(seedBits) <=
         problem_.maxCells.value_or(problem_.getMaxSeedSize().getArea());
}

std::vector<Rows> SeedSource::getCanonicalSeeds(SeedBits seedBits) const {
  return {problem_.isOnPlane() && encoding_.isPlainBox() ? canonicalizePattern(seedBits, encoding_)
                                                         : encoding_.getCanonicalRows(seedBits)};
}

std::uint64_t SeedSource::getBatchRankCount() const {
  // Larger batches let more simulations be deduplicated, and use more memory.
  constexpr std::uint64_t kWordsPerBatch = 1 << 17;
  return std::bit_floor(kWordsPerBatch / encoding_.getWordCount());
}

}  // namespace lifesearch
