#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace lifesearch {

static_assert(std::endian::native == std::endian::little);

/// Multiplying a byte by this broadcasts it to all eight bytes of a word.
inline constexpr std::uint64_t kByteLowBits = 0x0101010101010101;

/// Writes `base` + i for each set bit i of `bits`, lowest first, and returns the end of the output.
/// No value may exceed 255. Branchless: may write eight bytes however few bits are set.
inline std::uint8_t* writeSetBitIndices(std::uint8_t bits, std::uint8_t base, std::uint8_t* out) {
  struct Table {
    std::array<std::uint64_t, 256> indices{};
    std::array<std::uint8_t, 256> counts{};
  };
  static constexpr Table kTable = [] {
    Table table;
    for (unsigned mask = 1; mask < 256; ++mask) {
      table.indices[mask] = (table.indices[mask & (mask - 1)] << 8) | std::countr_zero(mask);
      table.counts[mask] = std::popcount(mask);
    }
    return table;
  }();
  const std::uint64_t indices = kTable.indices[bits] + (base * kByteLowBits);
  std::memcpy(out, &indices, sizeof indices);
  return out + kTable.counts[bits];
}

}  // namespace lifesearch
