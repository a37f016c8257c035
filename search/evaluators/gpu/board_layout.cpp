#include "search/evaluators/gpu/board_layout.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace lifesearch {
namespace {

int divideRoundingUp(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

}  // namespace

BoardLayout::BoardLayout(const SeedSpace& space, int bitsPerWord) : wordBitCount(bitsPerWord) {
  const Problem& problem = space.getProblem();
  const auto [width, height] = problem.grid;
  columnWordCount = divideRoundingUp(width, wordBitCount);
  const int fieldWidth = divideRoundingUp(width, columnWordCount);
  rowWordCount = divideRoundingUp(height, wordBitCount / fieldWidth);
  // The last field needs no separator after it.
  const int separatedFieldCount = (wordBitCount + 1) / (fieldWidth + 1);
  hasSeparators = problem.border == Border::dead &&
                  divideRoundingUp(height, separatedFieldCount) == rowWordCount;
  fieldStride = fieldWidth + (hasSeparators ? 1 : 0);

  firstBoxWord = problem.box.getCentredOrigin(problem.grid).getY() % rowWordCount * columnWordCount;
  boxWordCount = std::min(problem.box.height, rowWordCount) * columnWordCount;
  digitBitCount = space.getEncoding().getWordCount() == 1 ? 8 : 4;
  digitCount = divideRoundingUp(space.getEncoding().getBitCount(), digitBitCount);
}

std::uint64_t BoardLayout::getFieldStarts() const {
  std::uint64_t starts = 0;
  for (int bit = 0; bit < wordBitCount; bit += fieldStride) starts |= std::uint64_t{1} << bit;
  return starts;
}

std::vector<std::uint8_t> BoardLayout::makeDigitTable(const SeedEncoding& encoding) const {
  const int entrySize = 16 * divideRoundingUp(boxWordCount * wordBitCount / 8, 16);
  std::vector<std::uint8_t> table((std::size_t{1} * digitCount * entrySize) << digitBitCount);
  const auto getEntry = [&](int digit, unsigned value) {
    return std::span(table).subspan(((digit << digitBitCount) + value) * entrySize, entrySize);
  };
  std::vector<std::uint64_t> seedBits(encoding.getWordCount());
  const auto flipSeedCells = [&](std::span<std::uint8_t> entry) {
    for (const Cell cell : encoding.getLiveCells(seedBits)) {
      const int word =
          (cell.getY() % rowWordCount * columnWordCount) + (cell.getX() % columnWordCount);
      const int bit = (cell.getY() / rowWordCount * fieldStride) + (cell.getX() / columnWordCount);
      const int boxWord = (word - firstBoxWord + getWordCount()) % getWordCount();
      entry[((boxWord * wordBitCount) + bit) / 8] ^= 1U << (bit % 8);
    }
  };
  // Digit 0 also has the cells of the seed without any bit set.
  flipSeedCells(getEntry(0, 0));
  for (int bitIndex = 0; bitIndex < encoding.getBitCount(); ++bitIndex) {
    std::vector<std::uint8_t> change(entrySize);
    for (int i = 0; i < 2; ++i) {
      flipSeedBit(seedBits, bitIndex);
      flipSeedCells(change);
    }
    const int digit = bitIndex / digitBitCount;
    const unsigned bit = 1U << (bitIndex % digitBitCount);
    for (unsigned value = 0; value < bit; ++value) {
      std::ranges::transform(getEntry(digit, value), change, getEntry(digit, bit | value).begin(),
                             std::bit_xor<std::uint8_t>{});
    }
  }
  return table;
}

}  // namespace lifesearch
