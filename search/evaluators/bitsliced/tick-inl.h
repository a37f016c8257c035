// One tick of every lane, over a region of the grid.

#if defined(LIFESEARCH_TICK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_TICK_INL_H
#undef LIFESEARCH_TICK_INL_H
#else
#define LIFESEARCH_TICK_INL_H
#endif

#include "engine/simd/rule-inl.h"
#include "engine/size.h"
#include "search/evaluators/bitsliced/counter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
// NOLINTBEGIN(*-c-arrays)

/// What a tick counts while it has the cells in registers.
enum class CountMode : std::uint8_t {
  none,
  births,         ///< Of this tick, in `countedLanes`.
  twoTickBirths,  ///< Of this tick and the last. They are disjoint, so one slice holds both.
  population,
};

/// Overwrites the generation before last. With `kCompare`, records the lanes that differ from it in
/// `differingLanes`.
template <CountMode kCount, bool kCompare>
struct CellWriter {
  static constexpr bool kCounts = kCount != CountMode::none;

  Slice countedLanes;
  Slice differingLanes = makeZeroSlice();

  /// Returns the lanes to count for this cell.
  HWY_INLINE Slice writeCell(Slice& cell, Slice next, Slice self) {
    const Slice before = cell;
    cell = next;
    if constexpr (kCompare) {
      differingLanes = applyTernaryLogic<0>(
          differingLanes, before, next,
          [](auto accumulated, auto a, auto b) { return accumulated | (a ^ b); });
    }
    if constexpr (kCount == CountMode::births) {
      return applyTernaryLogic<1>(next, self, countedLanes,
                                  [](auto b, auto a, auto lanes) { return b & ~a & lanes; });
    }
    if constexpr (kCount == CountMode::population) return next;
    return applyTernaryLogic<0>(next, self, before,
                                [](auto c, auto b, auto a) { return (b & ~a) | (c & ~b); });
  }
};

/// The rows that are ticked together. Two share some gates, but need more than 16 registers.
constexpr int kStripRowCount = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 1 : 2;

/// A region of a board. If it `wraps` it is a torus, and otherwise the cells around it are dead.
struct TickRegion {
  int cornerSlot = 0;  ///< The slot of its top-left cell.
  Size size;
  std::ptrdiff_t pitch = 0;
  bool wraps = false;

  /// The slot offset to add or subtract when a step wraps around the edge.
  [[nodiscard]] std::ptrdiff_t getWrapOffsetX() const { return wraps ? size.width : 0; }
  [[nodiscard]] std::ptrdiff_t getWrapOffsetY() const { return wraps ? size.height * pitch : 0; }
};

/// One or two rows of a region, and the slot offsets from their top-left cell to adjacent cells.
struct RowStrip {
  const Slice* in;
  Slice* out;
  std::ptrdiff_t pitch;
  std::ptrdiff_t above;
  std::ptrdiff_t below;
  std::ptrdiff_t wrapOffsetX;
};

/// Ticks a strip from left to right. Dead border columns are not summed.
template <int kRowCount, class Circuit, class Writer>
class StripTicker : private RowStrip {
 public:
  HWY_INLINE StripTicker(const Circuit& circuit, Writer& writer, const RowStrip& strip)
      : RowStrip(strip), circuit_(circuit), writer_(writer) {
    readBorderSums(wrapOffsetX - 1, left_);
    readColumnSums(0, center_);
  }

  /// The counter takes four cells at a time.
  HWY_INLINE void tick(int width, Counter& counter) {
    constexpr int kColumnCount = 4 / kRowCount;
    // NOLINTNEXTLINE(*-const-correctness): it is modified only if Writer::kCounts.
    Counter::Adder adder = counter.beginAddition();
    for (; width > kColumnCount; width -= kColumnCount) {
      Slice counts[4];
      tickTwoColumns(counts, false);
      if constexpr (kRowCount == 1) tickTwoColumns(counts + 2, false);
      if constexpr (Writer::kCounts) adder.add(counts[0], counts[1], counts[2], counts[3]);
    }
    Slice counts[4] = {makeZeroSlice(), makeZeroSlice(), makeZeroSlice(), makeZeroSlice()};
    if (kRowCount == 1 && width > 2) tickTwoColumns(counts + 2, false);
    if (width % 2 == 0) {
      tickTwoColumns(counts, true);
    } else {
      tickLastColumn(counts);
    }
    if constexpr (Writer::kCounts) {
      adder.add(counts[0], counts[1], counts[2], counts[3]);
      counter.endAddition(adder);
    }
  }

 private:
  /// For each cell of one column of the strip, its sum with those above and below it.
  /// Always brace-initialize: GCC compiles an implicit constructor without NEON, and rejects it.
  using Sums = Sum2Bit<Slice>[kRowCount];

  HWY_INLINE void readColumnSums(std::ptrdiff_t x, Sums& sums) const {
    const Slice* const top = in + x;
    const Slice other = top[kRowCount == 2 ? pitch : below];
    // In a strip of two rows, both use these gates.
    const Slice exactlyOne = top[0] ^ other;
    const Slice both = top[0] & other;
    const auto addCell = [&](Slice cell) {
      return Sum2Bit<Slice>{exactlyOne ^ cell, both | (exactlyOne & cell)};
    };
    sums[0] = addCell(top[above]);
    if constexpr (kRowCount == 2) sums[1] = addCell(top[below]);
  }

  HWY_INLINE void readBorderSums(std::ptrdiff_t x, Sums& sums) const {
    for (Sum2Bit<Slice>& sum : sums) sum = {makeZeroSlice(), makeZeroSlice()};
    if (wrapOffsetX != 0) readColumnSums(x, sums);
  }

  template <int kClobberedOperand, class TwoColumnSum>
  HWY_INLINE Slice computeCell(std::ptrdiff_t offset, const TwoColumnSum& twoColumnSum,
                               Sum2Bit<Slice> columnSum) {
    const Slice self = in[offset];
    return writer_.writeCell(
        out[offset],
        circuit_.template computeNextState<kClobberedOperand>(twoColumnSum, columnSum, self), self);
  }

  HWY_INLINE void tickTwoColumns(Slice* counts, bool areLast) {
    Sums right{};
    readColumnSums(1, right);
    decltype(Circuit::addSums(right[0], right[0])) twoColumnSums[kRowCount]{};
    for (int y = 0; y < kRowCount; ++y) {
      twoColumnSums[y] = Circuit::addSums(center_[y], right[y]);
      counts[2 * y] = computeCell<1>(y * pitch, twoColumnSums[y], left_[y]);
      left_[y] = right[y];
    }
    if (areLast) {
      readBorderSums(2 - wrapOffsetX, center_);
    } else {
      readColumnSums(2, center_);
    }
    for (int y = 0; y < kRowCount; ++y) {
      counts[(2 * y) + 1] = computeCell<0>((y * pitch) + 1, twoColumnSums[y], center_[y]);
    }
    in += 2;
    out += 2;
  }

  HWY_INLINE void tickLastColumn(Slice* counts) {
    Sums right{};
    readBorderSums(1 - wrapOffsetX, right);
    for (int y = 0; y < kRowCount; ++y) {
      counts[y] = computeCell<0>(y * pitch, Circuit::addSums(center_[y], right[y]), left_[y]);
    }
  }

  const Circuit& circuit_;
  Writer& writer_;
  Sums left_{};
  Sums center_{};
};

/// Ticks a region with a circuit that sums neighbours. `in` and `out` point at its top-left cell.
/// Returns the writer's `differingLanes`.
template <class Circuit, class Writer>
HWY_NOINLINE Slice tickRegion(const Circuit& circuit, const Slice* HWY_RESTRICT in,
                              Slice* HWY_RESTRICT out, const TickRegion& region,
                              const Writer& initialWriter, Counter& counter) {
  Writer writer = initialWriter;
  const int width = region.size.width;
  const std::ptrdiff_t pitch = region.pitch;
  const std::ptrdiff_t wrapOffsetY = region.getWrapOffsetY();
  RowStrip strip{in, out, pitch, wrapOffsetY - pitch, 0, region.getWrapOffsetX()};
  int remainingRowCount = region.size.height;
  for (; remainingRowCount >= kStripRowCount; remainingRowCount -= kStripRowCount) {
    strip.below =
        (kStripRowCount * pitch) - (remainingRowCount == kStripRowCount ? wrapOffsetY : 0);
    StripTicker<kStripRowCount, Circuit, Writer>(circuit, writer, strip).tick(width, counter);
    strip.in += kStripRowCount * pitch;
    strip.out += kStripRowCount * pitch;
    strip.above = -pitch;
  }
  if (remainingRowCount == 1) {
    strip.below = pitch - wrapOffsetY;
    StripTicker<1, Circuit, Writer>(circuit, writer, strip).tick(width, counter);
  }
  return writer.differingLanes;
}

/// Sets input `i` of `circuit` to the 3x3 block around `center`, the cell (x, y) of `region`.
HWY_INLINE void setBlock(const NetlistCircuit<Slice>& circuit, int i, const Slice* center,
                         const TickRegion& region, int x, int y) {
  const auto [width, height] = region.size;
  const Slice* const above = center - region.pitch + (y == 0 ? region.getWrapOffsetY() : 0);
  const Slice* const below =
      center + region.pitch - (y + 1 == height ? region.getWrapOffsetY() : 0);
  const std::ptrdiff_t west = (x == 0 ? region.getWrapOffsetX() : 0) - 1;
  const std::ptrdiff_t east = 1 - (x + 1 == width ? region.getWrapOffsetX() : 0);
  circuit.setBlock(i, {above[west], above[0], above[east], center[west], center[0], center[east],
                       below[west], below[0], below[east]});
}

/// Ticks a region with a netlist circuit, which takes its cells in row-major order.
template <class Writer>
HWY_NOINLINE Slice tickRegion(const NetlistCircuit<Slice>& circuit, const Slice* in, Slice* out,
                              const TickRegion region, const Writer& initialWriter,
                              Counter& counter) {
  constexpr int kBatchSize = NetlistCircuit<Slice>::kBatchSize;
  Writer writer = initialWriter;
  int x = 0;
  int y = 0;
  for (int remainingCount = region.size.getArea(); remainingCount > 0;
       remainingCount -= kBatchSize) {
    const int cellCount = std::min(remainingCount, kBatchSize);
    std::ptrdiff_t offsets[kBatchSize]{};
    for (int i = 0; i < cellCount; ++i) {
      offsets[i] = (y * region.pitch) + x;
      setBlock(circuit, i, in + offsets[i], region, x, y);
      if (++x < region.size.width) continue;
      x = 0;
      ++y;
    }
    circuit.evaluateGates();
    const auto writeCellAt = [&](int i) {
      return i < cellCount
                 ? writer.writeCell(out[offsets[i]], circuit.getNextState(i), in[offsets[i]])
                 : makeZeroSlice();
    };
    for (int i = 0; i < cellCount; i += 4) {
      const Slice counts[4] = {writeCellAt(i), writeCellAt(i + 1), writeCellAt(i + 2),
                               writeCellAt(i + 3)};
      if constexpr (Writer::kCounts) counter.add(counts[0], counts[1], counts[2], counts[3]);
    }
  }
  return writer.differingLanes;
}

// NOLINTEND(*-c-arrays)
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
