#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/region.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

inline constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();

/// Maps each grid cell to a board slot during a stage, and to a record bit between stages. Each
/// game also has an *accumulator*, an integer that its ObjectivePolicy maintains.
///
/// Shell 0 is the box, and shell r is the cells at Chebyshev distance r from it. A board's *active
/// radius* is its outermost shell with a live cell in any lane: cells beyond it need no tick and no
/// record bits.
///
///     a record, lowest bit first:  | accumulator | overflow | shell 0 | shell 1 | ... | zeros |
class Layout {
 public:
  explicit Layout(const SeedSpace& space);

  [[nodiscard]] const SeedSpace& getSpace() const { return space_; }
  [[nodiscard]] const Problem& getProblem() const { return space_.getProblem(); }
  [[nodiscard]] bool isEnabled(Optimization optimization) const {
    return space_.isEnabled(optimization);
  }
  [[nodiscard]] const SeedEncoding& getEncoding() const { return space_.getEncoding(); }

  /// Slots index a board's slices: the cells in row-major order with a halo, then the accumulator.
  [[nodiscard]] int getSlotCount() const { return getAccumulatorSlot() + accumulatorBitCount_ + 1; }
  [[nodiscard]] int getPitch() const { return grid_.width + 2; }
  [[nodiscard]] int getSlot(int x, int y) const { return ((y + 1) * getPitch()) + x + 1; }
  [[nodiscard]] Cell getCell(int slot) const {
    return {(slot % getPitch()) - 1, (slot / getPitch()) - 1};
  }
  [[nodiscard]] int getAccumulatorSlot() const { return getPitch() * (grid_.height + 2); }
  [[nodiscard]] int getAccumulatorBitCount() const { return accumulatorBitCount_; }

  [[nodiscard]] int getCellCount() const { return grid_.getArea(); }
  [[nodiscard]] int getMaxRadius() const { return maxRadius_; }
  /// The region of shells 0 to `radius`, which may exceed getMaxRadius().
  [[nodiscard]] const Region& getRegion(std::int64_t radius) const {
    return regions_[std::min<std::int64_t>(radius, maxRadius_)];
  }
  [[nodiscard]] std::span<const int> getShellSlots(int radius) const;

  /// The slot of each bit of a record, padded to whole bytes with a slot that is always empty.
  [[nodiscard]] std::span<const int> getPackedSlots() const { return packedSlots_; }
  [[nodiscard]] int getBitCountWithin(int radius) const { return shellEnds_[radius]; }
  [[nodiscard]] int getByteCountWithin(int radius) const {
    return (getBitCountWithin(radius) + 7) / 8;
  }

  /// The accumulator in the low bits of `recordPrefix`, or kUnbounded if it has overflowed.
  [[nodiscard]] std::int64_t decodeAccumulator(std::uint64_t recordPrefix) const {
    const std::uint64_t overflowBit = std::uint64_t{1} << (accumulatorBitCount_ - 1);
    return (recordPrefix & overflowBit) != 0
               ? kUnbounded
               : static_cast<std::int64_t>(recordPrefix & (overflowBit - 1));
  }

  struct SeedBitMapping {
    int bitIndex;
    int slot;
  };
  /// Maps each seed bit to the slots of its cells.
  [[nodiscard]] std::span<const SeedBitMapping> getSeedBitMap() const { return seedBitMap_; }
  /// The slots of the encoding's base pattern.
  [[nodiscard]] std::span<const int> getBaseSlots() const { return baseSlots_; }

 private:
  void packShells();

  const SeedSpace& space_;
  Size grid_;
  Region box_;
  int accumulatorBitCount_;
  std::vector<int> packedSlots_;
  std::vector<int> shellEnds_;
  std::vector<Region> regions_;
  int maxRadius_ = -1;
  std::vector<SeedBitMapping> seedBitMap_;
  std::vector<int> baseSlots_;
};

/// The bit count of a Counter that can count to `maxValue`.
[[nodiscard]] int getCounterBitCount(std::uint64_t maxValue);

}  // namespace lifesearch
