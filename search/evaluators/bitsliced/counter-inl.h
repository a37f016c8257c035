// A bit-sliced counter: one integer per lane, stored as one slice per bit.

#if defined(LIFESEARCH_COUNTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_COUNTER_INL_H
#undef LIFESEARCH_COUNTER_INL_H
#else
#define LIFESEARCH_COUNTER_INL_H
#endif

#include <algorithm>

#include "engine/simd/slice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

/// The top bit is a sticky overflow flag.
class Counter {
 public:
  /// A carry-save adder of four slices at a time. It keeps the two lowest bits in registers and
  /// buffers the carries, so addition costs two gates per slice whatever the counter's width.
  class Adder {
   public:
    explicit Adder(Slice* bits, Slice* carries) : ones_(bits[0]), twos_(bits[1]), end_(carries) {}

    HWY_INLINE void add(Slice a, Slice b, Slice c, Slice d) {
      const auto [partialSum, firstTwos] = fullAdd(a, b, ones_);
      const auto [ones, secondTwos] = fullAdd(c, d, partialSum);
      const auto [twos, fours] = fullAdd(firstTwos, secondTwos, twos_);
      ones_ = ones;
      twos_ = twos;
      *end_++ = fours;
    }

    /// Writes the two low bits back to `bits`, and returns the end of the carries.
    HWY_INLINE Slice* storeBits(Slice* bits) const {
      bits[0] = ones_;
      bits[1] = twos_;
      return end_;
    }

   private:
    Slice ones_;
    Slice twos_;
    Slice* end_;
  };

  /// `bitCount` must be odd, and `slices` must outlive this. An Adder allows `maxAddCount` adds.
  Counter(Slice* slices, int bitCount, int maxAddCount)
      : slices_(slices),
        bitCount_(bitCount),
        carries_(allocateZeroedSlices(kCarryFlushThreshold + maxAddCount + 4)),
        end_(carries_.get()) {}

  [[nodiscard]] HWY_INLINE Adder beginAddition() { return Adder(slices_, end_); }

  HWY_INLINE void endAddition(const Adder& adder) {
    end_ = adder.storeBits(slices_);
    if (end_ - carries_.get() >= kCarryFlushThreshold) propagateCarries();
  }

  /// Adds four slices through a temporary Adder.
  HWY_INLINE void add(Slice a, Slice b, Slice c, Slice d) {
    Adder adder = beginAddition();
    adder.add(a, b, c, d);
    endAddition(adder);
  }

  /// Adds the buffered carries. Call it after adding slices and before any method below.
  HWY_NOINLINE void propagateCarries() {
    Slice* const carries = carries_.get();
    Slice* const overflowBit = slices_ + bitCount_ - 1;
    Slice* bit = slices_ + 2;
    for (; bit < overflowBit && end_ > carries + 1; bit += 2) {
      end_[0] = end_[1] = end_[2] = makeZeroSlice();
      Adder adder(bit, carries);
      for (const Slice* in = carries; in < end_; in += 4) adder.add(in[0], in[1], in[2], in[3]);
      end_ = adder.storeBits(bit);
    }
    Slice carry = makeZeroSlice();
    while (end_ > carries) carry = carry | *--end_;
    for (; bit < overflowBit; ++bit) {
      const Slice before = *bit;
      *bit = before ^ carry;
      carry = before & carry;
    }
    *overflowBit = *overflowBit | carry;
  }

  /// Adds the same number in every lane.
  void add(std::int64_t number) {
    const std::int64_t value = std::min(number, getOverflowValue());
    Slice carry = makeZeroSlice();
    for (int i = 0; i + 1 < bitCount_; ++i) {
      const Sum2Bit<Slice> sum = fullAdd(slices_[i], broadcastBit((value >> i & 1) != 0), carry);
      slices_[i] = sum.ones;
      carry = sum.twos;
    }
    slices_[bitCount_ - 1] =
        slices_[bitCount_ - 1] | carry | broadcastBit(value == getOverflowValue());
  }

  void clear() {
    for (int i = 0; i < bitCount_; ++i) slices_[i] = makeZeroSlice();
  }

  /// Sets the counter to `number` in `lanes`. `number` must be below the overflow value.
  void setValue(std::int64_t number, Slice lanes) {
    for (int i = 0; i < bitCount_; ++i) {
      slices_[i] = (number >> i & 1) != 0 ? slices_[i] | lanes : slices_[i] & ~lanes;
    }
  }

  [[nodiscard]] int getBitCount() const { return bitCount_; }
  [[nodiscard]] Slice getBit(int i) const { return i < bitCount_ ? slices_[i] : makeZeroSlice(); }

  [[nodiscard]] Slice findLanesAtLeast(std::int64_t minValue) const {
    const std::int64_t value = std::clamp<std::int64_t>(minValue, 0, getOverflowValue());
    Slice matchingLanes = broadcastBit(true);
    for (int i = 0; i < bitCount_; ++i) {
      matchingLanes =
          (value >> i & 1) != 0 ? slices_[i] & matchingLanes : slices_[i] | matchingLanes;
    }
    return matchingLanes;
  }

  /// Sets the counter to the maximum of itself and `other` in `lanes`. `other` must be no wider.
  void updateMax(const Counter& other, Slice lanes) {
    Slice less = makeZeroSlice();
    for (int i = 0; i < other.bitCount_; ++i) {
      less = selectBits(slices_[i] ^ other.slices_[i], other.slices_[i], less);
    }
    less = less & lanes;
    for (int i = 0; i < other.bitCount_; ++i) {
      slices_[i] = selectBits(less, other.slices_[i], slices_[i]);
    }
  }

 private:
  /// A lower threshold spends more time on the high bits; a higher one exceeds the CPU cache.
  static constexpr int kCarryFlushThreshold = 64;

  [[nodiscard]] std::int64_t getOverflowValue() const { return std::int64_t{1} << (bitCount_ - 1); }

  Slice* slices_;
  int bitCount_;
  Slices carries_;
  Slice* end_;
};

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
