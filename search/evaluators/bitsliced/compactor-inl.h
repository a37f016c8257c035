// Stream compaction: stores the bytes of the selected lanes contiguously.

#if defined(LIFESEARCH_COMPACTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_COMPACTOR_INL_H
#undef LIFESEARCH_COMPACTOR_INL_H
#else
#define LIFESEARCH_COMPACTOR_INL_H
#endif

#include <algorithm>

#include "search/evaluators/bitsliced/bit_indices.h"
#include "search/evaluators/bitsliced/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL

/// Writes `base` + i for each set bit i of `bits`, lowest first, and returns the number of set
/// bits. May write 64 bytes.
HWY_INLINE std::size_t writeWordSetBitIndices(std::uint64_t bits, std::uint8_t base,
                                              std::uint8_t* out) {
  const hn::Repartition<std::uint8_t, Words> bytes;
  const auto indices = hn::Iota(bytes, 0) + hn::Set(bytes, base);
  _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(bits, indices.raw));
  return hwy::PopCount(bits);
}

/// ShufflingCompactor's equivalent for CPUs with VBMI2, which compress bytes in one instruction.
class CompressingCompactor {
 public:
  std::size_t selectLanes(Slice lanes) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < 8; ++row) {
      masks_[row] = _mm512_test_epi8_mask(lanes.raw, broadcastWord(kByteLowBits << row).raw);
      outputOffsets_[row] = count;
      count += hwy::PopCount(masks_[row]);
    }
    return count;
  }

  /// May write up to one vector past the selected bytes.
  HWY_INLINE void storeColumn(const Column& column, std::uint8_t* HWY_RESTRICT out) const {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 8; ++row) {
      storeBytes(Slice{_mm512_maskz_compress_epi8(masks_[row], column[row].raw)},
                 out + outputOffsets_[row]);
    }
  }

 private:
  std::array<std::uint64_t, 8> masks_{};
  std::array<std::size_t, 8> outputOffsets_{};
};
using Compactor = CompressingCompactor;

#else

HWY_INLINE std::size_t writeWordSetBitIndices(std::uint64_t bits, std::uint8_t base,
                                              std::uint8_t* out) {
  std::uint8_t* end = out;
  for (int bit = 0; bit < 64; bit += 8) end = writeSetBitIndices(bits >> bit, base + bit, end);
  return end - out;
}

/// Avoids hn::Compress, which for bytes recomputes its shuffle on every call.
class ShufflingCompactor {
 public:
  /// Selects the lanes that storeColumn() keeps, and returns their count.
  std::size_t selectLanes(Slice lanes) {
    const std::array<std::uint8_t, kLaneCount / 8> bits = makeLaneBitmap(lanes);
    std::size_t count = 0;
    for (std::size_t block = 0; block < kBlockCount; ++block) {
      std::uint8_t* const shuffle = &shuffleIndices_[block * kBlockBytes];
      std::uint8_t* end = shuffle;
      for (std::size_t i = 0; i < kBlockBytes; i += 8) {
        end = writeSetBitIndices(bits[((block * kBlockBytes) + i) / 8], i, end);
      }
      outputOffsets_[block] = count;
      count += end - shuffle;
    }
    return count;
  }

  /// May write up to kBlockBytes past the selected bytes.
  HWY_INLINE void storeColumn(const Column& column, std::uint8_t* HWY_RESTRICT out) const {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 8; ++row) {
      const Slice kept =
          hn::TableLookupBytes(column[row], loadBytes(&shuffleIndices_[row * kSliceBytes]));
      storeBlocks(kept, &outputOffsets_[row * kSliceBytes / kBlockBytes], out);
    }
  }

 private:
  /// A shuffle moves bytes only within a block.
  static constexpr std::size_t kBlockBytes = std::min<std::size_t>(kSliceBytes, 16);
  static constexpr std::size_t kBlockCount = kLaneCount / kBlockBytes;

  template <class V>
  HWY_INLINE static void storeBlocks(V blocks, const std::size_t* outputOffsets,
                                     std::uint8_t* out) {
#if HWY_MAX_BYTES > 16
    if constexpr (sizeof(V) > kBlockBytes) {
      const hn::Half<hn::DFromV<V> > half;
      storeBlocks(hn::LowerHalf(half, blocks), outputOffsets, out);
      storeBlocks(hn::UpperHalf(half, blocks), outputOffsets + (sizeof(V) / 2 / kBlockBytes), out);
      return;
    }
#endif
    storeBytes(blocks, out + *outputOffsets);
  }

  std::array<std::uint8_t, kLaneCount> shuffleIndices_{};
  std::array<std::size_t, kBlockCount> outputOffsets_{};
};
using Compactor = ShufflingCompactor;

#endif

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
