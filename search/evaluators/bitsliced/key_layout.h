#pragma once

#include <span>
#include <vector>

#include "search/evaluators/bitsliced/layout.h"

namespace lifesearch {

/// A game's *key* is its accumulator followed by its cells in a region centred in the grid. A
/// rotation or reflection of the whole grid preserves the outcome, so the key uses the minimum of
/// those images.
class KeyLayout {
 public:
  /// The region covers at least `minRadius` around the box, and grows to fill the key's words.
  KeyLayout(const Layout& layout, int minRadius);

  /// A game with a live cell outside this region has no key.
  [[nodiscard]] Region getRegion() const { return region_; }
  /// One less than a power of two, so that a key plus its index word is cache-line aligned.
  [[nodiscard]] int getWordCount() const { return wordCount_; }
  [[nodiscard]] int getAccumulatorBitCount() const { return accumulatorBitCount_; }
  /// For each image, the slots of its cells from the centre outwards. Image 0 is the identity.
  [[nodiscard]] std::span<const std::vector<int>> getImageSlots() const { return imageSlots_; }

 private:
  int accumulatorBitCount_;
  Region region_;
  int wordCount_ = 0;
  std::vector<std::vector<int>> imageSlots_;
};

}  // namespace lifesearch
