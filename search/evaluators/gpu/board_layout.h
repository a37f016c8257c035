#pragma once

#include <cstdint>
#include <vector>

#include "search/seeds/seed_space.h"

namespace lifesearch {

/// How a kernel stores a grid in words. A word holds several rows, each in a *field*:
///
/// - Row y is in row word y % rowWordCount, field y / rowWordCount. So the rows above and below a
///   word's rows are in the adjacent words, and only the first and last word need a shift.
/// - If a row is wider than a word, column x is in column word x % columnWordCount, at bit
///   x / columnWordCount of the field.
/// - A zero bit separates fields where that costs no word, which saves two masks a word.
struct BoardLayout {
  int wordBitCount;
  int columnWordCount;
  int rowWordCount;
  int fieldStride;  ///< In bits.
  bool hasSeparators;
  /// The words that the box overlaps, which wrap at getWordCount().
  int firstBoxWord;
  int boxWordCount;
  /// A seed becomes a board by one table lookup for each digit of this many bits.
  int digitBitCount;
  int digitCount;

  BoardLayout(const SeedSpace& space, int bitsPerWord);

  [[nodiscard]] int getWordCount() const { return columnWordCount * rowWordCount; }
  [[nodiscard]] std::size_t getBoardByteCount() const { return getWordCount() * wordBitCount / 8; }

  /// The lowest bit of each field, and of the partial field above them.
  [[nodiscard]] std::uint64_t getFieldStarts() const;

  /// The bytes of loadSeed()'s `digitTable`.
  [[nodiscard]] std::vector<std::uint8_t> makeDigitTable(const SeedEncoding& encoding) const;
};

}  // namespace lifesearch
