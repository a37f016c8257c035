#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

namespace lifesearch {

/// The maximum lane count of any kernel.
inline constexpr std::size_t kMaxLaneCount = 512;

/// Buffers up to two batches of games between kernel calls. Each record has its seed's index in the
/// SeedBatch and a payload: the seed bits, or a game in the format that Layout describes. Missing
/// bytes are zero. Storage is column-major, so that the kernel can load the same byte of many
/// records at once.
///
///     columns -4 to -1   the seed indices, lowest byte first
///     column 0           | game 0 | game 1 | game 2 | ...
///     column 1           | game 0 | game 1 | game 2 | ...
class LaneBuffer {
 public:
  static constexpr int kSeedIndexColumnCount = 4;

  /// Columns are padded because the kernel writes whole vectors. The padding also avoids a
  /// power-of-two stride, which would cause cache conflict misses.
  explicit LaneBuffer(std::size_t laneCount)
      : stride_((2 * laneCount) + 64), data_(kSeedIndexColumnCount * stride_) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int getColumnCount() const { return columnCount_; }
  [[nodiscard]] std::uint8_t* getColumn(int index) {
    return data_.data() + ((index + kSeedIndexColumnCount) * stride_);
  }
  /// The distance in bytes between consecutive columns.
  [[nodiscard]] std::size_t getStride() const { return stride_; }

  [[nodiscard]] std::uint32_t getSeedIndex(std::size_t index) const { return readUint32(0, index); }
  /// The first four payload bytes of record `index`, little-endian.
  [[nodiscard]] std::uint32_t getRecordPrefix(std::size_t index) const {
    return readUint32(kSeedIndexColumnCount, index);
  }

  /// Grows each payload to at least `columnCount` bytes. May invalidate column pointers.
  void ensureColumnCount(int columnCount) {
    if (columnCount <= columnCount_) return;
    data_.resize(
        std::max(data_.size(), (std::max(columnCount, 4) + kSeedIndexColumnCount) * stride_));
    for (; columnCount_ < columnCount; ++columnCount_) {
      std::fill_n(getColumn(columnCount_), size_, 0);
    }
  }

  /// Appends a record whose payload is the first `byteCount` bytes of `words`.
  void addRecord(std::uint32_t seedIndex, std::span<const std::uint64_t> words, int byteCount) {
    ensureColumnCount(byteCount);
    for (int byte = -kSeedIndexColumnCount; byte < byteCount; ++byte) {
      getColumn(byte)[size_] = byte < 0 ? seedIndex >> (8 * (byte + kSeedIndexColumnCount))
                                        : words[byte / 8] >> (8 * (byte % 8));
    }
    resize(size_ + 1);
  }

  /// Appends a record for each seed in `words`, with consecutive seed indices. A seed's payload is
  /// the first `byteCount` bytes of its words.
  void addRecords(std::uint32_t firstSeedIndex, std::span<const std::uint64_t> words,
                  int byteCount) {
    ensureColumnCount(byteCount);
    const int wordCount = (byteCount + 7) / 8;
    const std::size_t count = words.size() / wordCount;
    for (std::size_t first = 0; first < count; first += kTransposedCount) {
      const std::size_t groupSize = std::min(count - first, kTransposedCount);
      std::array<std::uint32_t, kTransposedCount> seedIndices{};
      std::ranges::iota(seedIndices, static_cast<std::uint32_t>(firstSeedIndex + first));
      writeTransposed(seedIndices, -kSeedIndexColumnCount, 0, size_ + first);
      for (int word = 0; word < wordCount; ++word) {
        std::array<std::uint64_t, kTransposedCount> group{};
        for (std::size_t i = 0; i < groupSize; ++i) {
          group[i] = words[((first + i) * wordCount) + word];
        }
        writeTransposed(group, 8 * word, byteCount, size_ + first);
      }
    }
    resize(size_ + count);
  }

  /// Appends all records of `other`, and leaves it empty.
  void moveRecordsFrom(LaneBuffer& other) {
    ensureColumnCount(other.columnCount_);
    for (int byte = -kSeedIndexColumnCount; byte < columnCount_; ++byte) {
      if (byte < other.columnCount_) {
        std::copy_n(other.getColumn(byte), other.size_, getColumn(byte) + size_);
      } else {
        std::fill_n(getColumn(byte) + size_, other.size_, 0);
      }
    }
    resize(size_ + other.size_);
    other.resize(0);
  }

  void resize(std::size_t size) {
    assert(size < stride_);
    size_ = size;
    if (size == 0) columnCount_ = 0;
  }

 private:
  static constexpr std::size_t kTransposedCount = 32;

  /// Writes the bytes of `values` to the columns in [firstColumn, endColumn), from record `index`.
  /// Loops of these fixed lengths compile to vector shuffles.
  template <class Value>
  void writeTransposed(const std::array<Value, kTransposedCount>& values, int firstColumn,
                       int endColumn, std::size_t index) {
    constexpr int kByteCount = sizeof(Value);
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    std::array<std::array<std::uint8_t, kTransposedCount>, kByteCount> columns{};
    for (std::size_t i = 0; i < kTransposedCount; ++i) {
      for (int byte = 0; byte < kByteCount; ++byte) {
        columns[byte][i] = bytes[(i * kByteCount) + byte];
      }
    }
    for (int byte = 0; byte < std::min(kByteCount, endColumn - firstColumn); ++byte) {
      std::memcpy(getColumn(firstColumn + byte) + index, columns[byte].data(), kTransposedCount);
    }
  }

  [[nodiscard]] std::uint32_t readUint32(int firstColumn, std::size_t index) const {
    const std::uint8_t* const address = &data_[(firstColumn * stride_) + index];
    return address[0] | (address[stride_] << 8) | (address[2 * stride_] << 16) |
           (std::uint32_t{address[3 * stride_]} << 24);
  }

  std::size_t stride_;
  std::vector<std::uint8_t> data_;
  std::size_t size_ = 0;
  int columnCount_ = 0;
};

}  // namespace lifesearch
