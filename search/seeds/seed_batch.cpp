#include "search/seeds/seed_batch.h"

namespace lifesearch {
namespace {

std::uint64_t clearLowestSetBits(std::uint64_t bits, std::uint64_t count) {
  for (; count > 0; --count) bits &= bits - 1;
  return bits;
}

}  // namespace

std::size_t SeedBatch::findRun(std::uint64_t seedIndex) const {
  assert(seedIndex < size_);
  const auto first = runs_.begin() + runIndex_[seedIndex / kRunIndexStride];
  // A run holds at least one seed. If each holds exactly one, `last` is the run: no search needed.
  const auto last =
      first + std::min<std::uint64_t>(seedIndex - first->start, runs_.end() - first - 1);
  if (last->start <= seedIndex) return last - runs_.begin();
  return std::ranges::find_if(first, last + 1,
                              [seedIndex](const Run& run) { return run.start > seedIndex; }) -
         runs_.begin() - 1;
}

std::span<std::uint64_t> SeedBatch::addList(std::uint64_t length, int multiplicity) {
  assert(length > 0);
  if (runs_.empty() || !runs_.back().isList || runs_.back().multiplicity != multiplicity) {
    runs_.emplace_back() = {size_, 0, 0, multiplicity, storedCount_, 1};
    hasLists_ = true;
  }
  runs_.back().length += length;
  extendLastRun(length, multiplicity);
  storedCount_ += length;
  storedSeeds_.resize(storedCount_ * wordCount_);
  return std::span(storedSeeds_).last(length * wordCount_);
}

void SeedBatch::ensureWordCount(std::size_t minWordCount) {
  if (minWordCount <= wordCount_) return;
  std::vector<std::uint64_t> padded(storedCount_ * minWordCount);
  for (std::size_t index = 0; index < storedCount_; ++index) {
    std::copy_n(&storedSeeds_[index * wordCount_], wordCount_, &padded[index * minWordCount]);
  }
  storedSeeds_ = std::move(padded);
  wordCount_ = minWordCount;
}

void SeedBatch::readSeed(std::uint64_t seedIndex, std::vector<std::uint64_t>& seedBits) const {
  const std::size_t index = findRun(seedIndex);
  const Run& run = runs_[index];
  const std::uint64_t offset = seedIndex - run.start;
  if (run.isList) {
    seedBits.assign_range(
        SeedBits(&storedSeeds_[(run.storageIndex + offset) * wordCount_], wordCount_));
    return;
  }
  seedBits.assign(getFirstSeed(index).begin(), getFirstSeed(index).end());
  seedBits[0] +=
      run.seedMask == 0 ? offset : std::countr_zero(clearLowestSetBits(run.seedMask, offset));
}

}  // namespace lifesearch
