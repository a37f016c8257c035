// Conversions between slices, which have one bit per lane, and per-lane bytes or words.
// Lane i is bit i / kSliceBytes of a slice's byte i % kSliceBytes, as transpose() requires.

#if defined(LIFESEARCH_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_LANES_INL_H
#undef LIFESEARCH_LANES_INL_H
#else
#define LIFESEARCH_LANES_INL_H
#endif

#include <algorithm>

#include "engine/simd/slice-inl.h"
#include "search/evaluators/bitsliced/bit_indices.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
// NOLINTBEGIN(*-c-arrays)

constexpr std::size_t kSliceBytes = sizeof(Slice);
constexpr std::size_t kLaneCount = 8 * kSliceBytes;

/// A byte for each lane, in order.
using Column = Slice[8];

// Highway's fallback for CPUs with no vectors cannot treat a word as eight bytes.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Slice loadBytes(const std::uint8_t* from) {
  std::uint64_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return broadcastWord(word);
}
HWY_INLINE void storeBytes(Slice slice, std::uint8_t* to) { std::memcpy(to, &slice, kSliceBytes); }
#else
HWY_INLINE Slice loadBytes(const std::uint8_t* from) {
  return hn::BitCast(Words(), hn::LoadU(hn::Repartition<std::uint8_t, Words>(), from));
}
template <class V>
HWY_INLINE void storeBytes(V vector, std::uint8_t* to) {
  const hn::Repartition<std::uint8_t, hn::DFromV<V> > bytes;
  hn::StoreU(hn::BitCast(bytes, vector), bytes, to);
}
#endif

HWY_INLINE void loadColumn(const std::uint8_t* from, Column& column) {
#pragma GCC unroll 8
  for (std::size_t row = 0; row < 8; ++row) column[row] = loadBytes(from + (row * kSliceBytes));
}

/// Converts eight slices to a column, where bit i of each byte is from slice i. Self-inverse.
template <int kStep = 4>
HWY_INLINE void transpose(Column& rows) {
  const Slice low = broadcastWord(~0ULL / ((1ULL << kStep) + 1));  // kStep ones, kStep zeros, ...
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) {
    if ((i & kStep) != 0) continue;
    const Slice upper = rows[i];
    const Slice lower = rows[i + kStep];
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    rows[i] = selectBits<2>(low, upper, hn::ShiftLeft<kStep>(lower));
    rows[i + kStep] = selectBits(low, hn::ShiftRight<kStep>(upper), lower);
#else
    const Slice change = (hn::ShiftRight<kStep>(upper) ^ lower) & low;
    rows[i] = upper ^ hn::ShiftLeft<kStep>(change);
    rows[i + kStep] = lower ^ change;
#endif
  }
  if constexpr (kStep > 1) transpose<kStep / 2>(rows);
}

/// Transposes `getSlice(0)` to `getSlice(7)` into `column`.
template <class GetSlice>
HWY_INLINE void makeColumn(GetSlice getSlice, Column& column) {
#pragma GCC unroll 8
  for (int bit = 0; bit < 8; ++bit) column[bit] = getSlice(bit);
  transpose(column);
}

/// Writes one word per lane. `fill(i, column)` supplies byte i of every word, for i below
/// `byteCount`. The other bytes are zero.
template <class Fill>
HWY_INLINE void writeWords(int byteCount, Fill fill, std::uint64_t* words) {
  std::uint8_t columns[8][kLaneCount];
  for (int byte = 0; byte < 8; ++byte) {
    Column column;
    for (Slice& row : column) row = makeZeroSlice();  // Braces would not clear a NEON vector.
    if (byte < byteCount) fill(byte, column);
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 8; ++row) {
      storeBytes(column[row], &columns[byte][row * kSliceBytes]);
    }
  }
  auto* const out = reinterpret_cast<std::uint8_t*>(words);
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < 8; ++byte) out[(8 * lane) + byte] = columns[byte][lane];
  }
}

/// Like writeWords(), but bit i of each word comes from `getSlice(i)`.
template <class GetSlice>
HWY_INLINE void writeWordsFromSlices(int bitCount, GetSlice getSlice, std::uint64_t* words) {
  const auto fill = [&](int byte, Column& column) {
    makeColumn([&](int bit) { return getSlice((8 * byte) + bit); }, column);
  };
  writeWords((bitCount + 7) / 8, fill, words);
}

/// Writes one byte per lane to `flags`: 1 if the lane is in `lanes`, otherwise 0.
HWY_INLINE void writeFlags(Slice lanes, std::uint8_t* flags) {
  for (std::size_t row = 0; row < 8; ++row, lanes = hn::ShiftRight<1>(lanes)) {
    storeBytes(lanes & broadcastWord(kByteLowBits), flags + (row * kSliceBytes));
  }
}

HWY_INLINE Slice readFlags(const std::uint8_t* flags) {
  Slice lanes = makeZeroSlice();
  for (int row = 7; row >= 0; --row) {
    lanes = (lanes + lanes) | loadBytes(flags + (row * kSliceBytes));
  }
  return lanes;
}

/// The mask of the lanes below `count` for which `predicate(lane)` is true.
template <class Predicate>
Slice makeLaneMask(std::size_t count, Predicate predicate) {
  std::array<std::uint8_t, kLaneCount> flags{};
  for (std::size_t lane = 0; lane < count; ++lane) flags[lane] = predicate(lane) ? 1 : 0;
  return readFlags(flags.data());
}

inline Slice makePrefixMask(std::size_t count) {
  return count == kLaneCount ? broadcastBit(true)
                             : makeLaneMask(count, [](std::size_t) { return true; });
}

/// Lane i is bit i % 8 of byte i / 8 of the result.
HWY_INLINE std::array<std::uint8_t, kLaneCount / 8> makeLaneBitmap(Slice lanes) {
  std::array<std::uint64_t, kWordsPerSlice> words{};
  hn::StoreU(lanes, Words(), words.data());
  std::array<std::uint8_t, kLaneCount / 8> bits{};
  for (std::size_t row = 0; row < 8; ++row) {
    for (std::size_t word = 0; word < kWordsPerSlice; ++word) {
      // The product brings the lowest bit of each byte to the top byte.
      bits[(row * kWordsPerSlice) + word] =
          (words[word] >> row & kByteLowBits) * 0x0102040810204080 >> 56;
    }
  }
  return bits;
}

template <class Visit>
HWY_INLINE void forEachLane(Slice lanes, Visit visit) {
  std::array<std::uint64_t, kWordsPerSlice> words{};
  hn::StoreU(lanes, Words(), words.data());
  for (std::size_t word = 0; word < kWordsPerSlice; ++word) {
    for (std::uint64_t remainingBits = words[word]; remainingBits != 0;
         remainingBits &= remainingBits - 1) {
      const std::size_t bit = std::countr_zero(remainingBits);
      visit((bit % 8 * kSliceBytes) + (8 * word) + (bit / 8));
    }
  }
}

// NOLINTEND(*-c-arrays)
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
