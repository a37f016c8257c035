// Converts the blocks of a SeedBatch to LaneBuffer records, one vector at a time.

#if defined(LIFESEARCH_SEED_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_SEED_RECORDS_INL_H
#undef LIFESEARCH_SEED_RECORDS_INL_H
#else
#define LIFESEARCH_SEED_RECORDS_INL_H
#endif

#include <limits>
#include <numeric>

#include "search/evaluators/bitsliced/compactor-inl.h"
#include "search/evaluators/bitsliced/lane_buffer.h"
#include "search/seeds/seed_batch.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

/// Writes the bytes of `base` + each of kSliceBytes `offsets` to four columns. Loops of this fixed
/// length compile to single vector instructions.
HWY_INLINE void writeSeedIndices(std::uint32_t base, const std::uint8_t* HWY_RESTRICT offsets,
                                 std::uint8_t* HWY_RESTRICT out, std::size_t stride) {
  std::array<std::uint8_t, kSliceBytes> carries{};
  for (std::size_t i = 0; i < kSliceBytes; ++i) {
    out[i] = base + offsets[i];
    carries[i] = out[i] < static_cast<std::uint8_t>(base) ? 0xFF : 0;
  }
  const Slice carried = loadBytes(carries.data());
  const auto broadcastByte = [](std::uint32_t seedIndex, int byte) {
    return (seedIndex >> (8 * byte) & 0xFF) * kByteLowBits;
  };
  for (int byte = 1; byte < LaneBuffer::kSeedIndexColumnCount; ++byte) {
    storeBytes(selectBits(carried, broadcastWord(broadcastByte(base + 256, byte)),
                          broadcastWord(broadcastByte(base, byte))),
               out + (byte * stride));
  }
}

/// Appends the seeds of `block`, with their indices. Seed bits take `columnCount` bytes.
HWY_INLINE void addSeedRecords(const SeedBatch::Block& block, int columnCount, LaneBuffer& seeds) {
  static constexpr auto kConsecutiveOffsets = [] {
    std::array<std::uint8_t, 64> offsets{};
    std::ranges::iota(offsets, 0);
    return offsets;
  }();
  assert(block.start < std::numeric_limits<std::uint32_t>::max() - 64);
  seeds.ensureColumnCount(columnCount);
  const std::size_t stride = seeds.getStride();
  std::uint8_t* const out = seeds.getColumn(0) + seeds.size();
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(block.seedBits.data());

  const std::size_t count = writeWordSetBitIndices(block.seedMask, bytes[0], out);
  for (std::size_t writtenCount = 0; writtenCount < count; writtenCount += kSliceBytes) {
    writeSeedIndices(block.start, kConsecutiveOffsets.data() + writtenCount,
                     out + writtenCount - (LaneBuffer::kSeedIndexColumnCount * stride), stride);
    for (int byte = 1; byte < columnCount; ++byte) {
      storeBytes(broadcastWord(bytes[byte] * kByteLowBits), out + writtenCount + (byte * stride));
    }
  }
  seeds.resize(seeds.size() + count);
}

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
