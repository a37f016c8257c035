#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/evaluators/tiled/small_pattern.h"
#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// Draws the seeds of a small box on the plane. Consecutive seeds differ in few bits, so it flips
/// only the cells of those bits.
class SeedRasterizer {
 public:
  /// The box of `encoding` must fit a SmallPattern.
  explicit SeedRasterizer(const SeedEncoding& encoding) : seedBits_(encoding.getWordCount()) {
    const auto drawSeedBits = [&] {
      const Size box = encoding.getBox();
      return SmallPattern::drawCells(encoding.getLiveCells(seedBits_),
                                     {0, 0, box.width, box.height})
          .value_or(SmallPattern{});
    };
    pattern_ = drawSeedBits();
    for (int bitIndex = 0; bitIndex < encoding.getBitCount(); ++bitIndex) {
      flipSeedBit(seedBits_, bitIndex);
      flipCells(cellsByBit_.emplace_back(drawSeedBits()), pattern_);
      flipSeedBit(seedBits_, bitIndex);
    }
  }

  /// The result is valid until the next call.
  [[nodiscard]] const SmallPattern& drawSeed(SeedBits seedBits) {
    SmallPattern pattern = pattern_;
    for (std::size_t word = 0; word < seedBits.size(); ++word) {
      for (std::uint64_t changedBits =
               std::exchange(seedBits_[word], seedBits[word]) ^ seedBits[word];
           changedBits != 0; changedBits &= changedBits - 1) {
        flipCells(pattern, cellsByBit_[(64 * word) + std::countr_zero(changedBits)]);
      }
    }
    return pattern_ = pattern;
  }

 private:
  static void flipCells(SmallPattern& pattern, const SmallPattern& cells) {
    for (int y = 0; y < SmallPattern::kSide; ++y) pattern.rows[y] ^= cells.rows[y];
  }

  SmallPattern pattern_;  ///< Of `seedBits_`.
  std::vector<std::uint64_t> seedBits_;
  std::vector<SmallPattern> cellsByBit_;
};

}  // namespace lifesearch
