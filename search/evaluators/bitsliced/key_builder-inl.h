// Computes the keys of a TranspositionTable.

#if defined(LIFESEARCH_KEY_BUILDER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_KEY_BUILDER_INL_H
#undef LIFESEARCH_KEY_BUILDER_INL_H
#else
#define LIFESEARCH_KEY_BUILDER_INL_H
#endif

#include <vector>

#include "search/evaluators/bitsliced/board-inl.h"
#include "search/evaluators/bitsliced/key_layout.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

/// Builds the keys of a batch, in the format that KeyLayout describes.
class KeyBuilder {
 public:
  /// Word w of a lane's key is at index `w * kLaneCount + lane`. Valid until the next call.
  const std::uint64_t* buildKeys(const Board& board, const KeyLayout& keyLayout) {
    if (words_.size() < keyLayout.getWordCount() * kLaneCount) {
      words_.resize(keyLayout.getWordCount() * kLaneCount);
      bits_ = allocateZeroedSlices(keyLayout.getWordCount() * std::size_t{64});
    }
    Slice* const bits = bits_.get();
    Slice* const cells =
        std::copy_n(board.getAccumulatorSlices(), keyLayout.getAccumulatorBitCount(), bits);
    selectMinImage(board.getCells(), keyLayout, cells);
    std::fill(cells + keyLayout.getRegion().size().getArea(),
              bits + (64 * keyLayout.getWordCount()), makeZeroSlice());
    for (int word = 0; word < keyLayout.getWordCount(); ++word) {
      writeWordsFromSlices(
          64, [=](int bit) { return bits[(64 * word) + bit]; }, &words_[word * kLaneCount]);
    }
    return words_.data();
  }

 private:
  /// Images that agree in this many cells compare equal. This rarely causes a missed duplicate.
  static constexpr int kMaxComparedCells = 48;

  static void selectMinImage(const Slice* HWY_RESTRICT board, const KeyLayout& keyLayout,
                             Slice* HWY_RESTRICT minImage) {
    const int cellCount = keyLayout.getRegion().size().getArea();
    const int comparedCount = std::min(cellCount, kMaxComparedCells);
    const int* const identitySlots = keyLayout.getImageSlots().front().data();
    for (int i = 0; i < cellCount; ++i) minImage[i] = board[identitySlots[i]];
    for (const std::vector<int>& image : keyLayout.getImageSlots().subspan(1)) {
      const int* const slots = image.data();
      Slice isLess = makeZeroSlice();
      Slice differingLanes = makeZeroSlice();
#pragma GCC unroll 4
      for (int i = 0; i < comparedCount; ++i) {
        const Slice cell = board[slots[i]];
        isLess = isLess | (minImage[i] & ~cell & ~differingLanes);
        differingLanes = differingLanes | (minImage[i] ^ cell);
      }
#pragma GCC unroll 4
      for (int i = 0; i < cellCount; ++i) {
        minImage[i] = selectBits(isLess, board[slots[i]], minImage[i]);
      }
    }
  }

  Slices bits_;
  std::vector<std::uint64_t> words_;
};

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
