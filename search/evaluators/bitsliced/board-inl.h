// kLaneCount boards, simulated in lockstep.

#if defined(LIFESEARCH_BOARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_BOARD_INL_H
#undef LIFESEARCH_BOARD_INL_H
#else
#define LIFESEARCH_BOARD_INL_H
#endif

#include <utility>
#include <vector>

#include "search/evaluators/bitsliced/lane_buffer.h"
#include "search/evaluators/bitsliced/lanes-inl.h"
#include "search/evaluators/bitsliced/layout.h"
#include "search/evaluators/bitsliced/tick-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

/// Holds the current and previous generations. Cells beyond the active radius are dead in both.
class Board {
 public:
  /// `layout` and `circuit` must outlive the board.
  Board(const Layout& layout, const CircuitVariant<Slice>& circuit)
      : layout_(layout),
        circuit_(circuit),
        even_(allocateZeroedSlices(layout.getSlotCount())),
        odd_(allocateZeroedSlices(layout.getSlotCount())),
        seedBits_(allocateZeroedSlices(layout.getEncoding().getWordCount() * std::size_t{64})),
        cellCounterSlices_(allocateZeroedSlices(getCounterBitCount(layout.getCellCount()))),
        cellCounter_(cellCounterSlices_.get(), getCounterBitCount(layout.getCellCount()),
                     layout.getPitch()) {
    for (int radius = 0; radius <= layout.getMaxRadius(); ++radius) {
      const Region region = layout.getRegion(radius);
      // A region that does not span the torus has dead borders when ticked, so it can wrap too.
      regions_.push_back({layout.getSlot(region.left, region.top), region.size(), layout.getPitch(),
                          layout.getProblem().border == Border::torus});
    }
  }

  /// The accumulator's bit slices, which are packed into records with the cells.
  [[nodiscard]] Slice* getAccumulatorSlices() const {
    return even_.get() + layout_.getAccumulatorSlot();
  }

  /// The cells after the last even tick, indexed by slot.
  [[nodiscard]] const Slice* getCells() const { return even_.get(); }

  /// Reads the seed bits of the records starting at index `first`, and clears the boards.
  void unpackSeeds(LaneBuffer& seeds, std::size_t first) {
    resetCurrent(layout_.getAccumulatorBitCount());
    initializeActiveRadius(0);
    for (int byte = 0; byte < seeds.getColumnCount(); ++byte) {
      Slice* const seedBits = seedBits_.get() + (8 * byte);
      readColumn(seeds.getColumn(byte) + first,
                 [seedBits](int bit, Slice seedBit) { seedBits[bit] = seedBit; });
    }
  }

  /// Loads the seeds from unpackSeeds() into `lanes`, which must be empty.
  void loadSeeds(Slice lanes) {
    for (const Layout::SeedBitMapping mapping : layout_.getSeedBitMap()) {
      current_[mapping.slot] = current_[mapping.slot] | (seedBits_[mapping.bitIndex] & lanes);
    }
    for (const int slot : layout_.getBaseSlots()) current_[slot] = current_[slot] ^ lanes;
  }

  /// Reads cells and accumulators from the records starting at `first`. Clears unused lanes.
  void unpackRecords(LaneBuffer& records, std::size_t first) {
    const std::size_t recordCount = records.size() - first;
    int byteCount = records.getColumnCount();
    for (int byte = 0; recordCount < kLaneCount && byte < byteCount; ++byte) {
      std::fill_n(records.getColumn(byte) + first + recordCount, kLaneCount - recordCount, 0);
    }
    while (byteCount > layout_.getByteCountWithin(0) &&
           isColumnZero(records.getColumn(byteCount - 1) + first)) {
      --byteCount;
    }
    resetCurrent(8 * byteCount);
    Slice* const cells = current_;
    const int* slots = layout_.getPackedSlots().data();
    const std::uint8_t* column = records.getColumn(0) + first;
    const std::size_t stride = records.getStride();
    for (int byte = 0; byte < byteCount; ++byte, slots += 8, column += stride) {
      readColumn(column, [=](int bit, Slice cell) { cells[slots[bit]] = cell; });
    }
    int radius = 0;
    while (radius < layout_.getMaxRadius() && layout_.getBitCountWithin(radius) < 8 * byteCount) {
      ++radius;
    }
    while (radius > 0 && !hasAnyLane(findOccupiedLanes(radius))) --radius;
    initializeActiveRadius(radius);
  }

  [[nodiscard]] int getActiveRadius() const { return activeRadius_; }

  /// Calls `write(column)` for the first `byteCount` record bytes, as of the last even tick.
  template <class Write>
  HWY_INLINE void packRecords(int byteCount, Write write) const {
    const Slice* const cells = even_.get();
    const int* slots = layout_.getPackedSlots().data();
    for (int remainingCount = byteCount; remainingCount > 0; --remainingCount, slots += 8) {
      Column column;
      makeColumn([=](int bit) { return cells[slots[bit]]; }, column);
      write(column);
    }
  }

  /// With `kCompare`, returns the lanes that differ from the generation before last.
  template <CountMode kCount, bool kCompare>
  Slice tick(Counter& counter, Slice countedLanes) {
    const int radius = std::min(activeRadius_ + 1, layout_.getMaxRadius());
    const TickRegion& region = regions_[radius];
    const Slice differingLanes = circuit_.visit([&](const auto& circuit) {
      return tickRegion(circuit, current_ + region.cornerSlot, previous_ + region.cornerSlot,
                        region, CellWriter<kCount, kCompare>{countedLanes}, counter);
    });
    std::swap(current_, previous_);
    if (radius > activeRadius_ && hasAnyLane(findOccupiedLanes(radius))) activeRadius_ = radius;
    return differingLanes;
  }

  template <CountMode kCount>
  Slice tick(Counter& counter, bool shouldCompare) {
    return shouldCompare ? tick<kCount, true>(counter, makeZeroSlice())
                         : tick<kCount, false>(counter, makeZeroSlice());
  }

  /// Ticks, then sets `counter` to the maximum of itself and the new population in `lanes`.
  Slice tickAndUpdateMax(Counter& counter, Slice lanes, bool shouldCompare) {
    cellCounter_.clear();
    const Slice differingLanes = tick<CountMode::population>(cellCounter_, shouldCompare);
    cellCounter_.propagateCarries();
    counter.updateMax(cellCounter_, lanes);
    return differingLanes;
  }

  void copyCells(const Board& other) {
    resetCurrent(layout_.getBitCountWithin(other.activeRadius_));
    initializeActiveRadius(other.activeRadius_);
    forEachRow(activeRadius_, [&](int begin, int end) {
      for (int slot = begin; slot < end; ++slot) current_[slot] = other.current_[slot];
    });
  }

  /// Copies the cells of `other` in `lanes` only.
  void copyLanes(const Board& other, Slice lanes) {
    activeRadius_ = std::max(activeRadius_, other.activeRadius_);
    Slice* const to = current_;
    const Slice* const from = other.current_;
    forEachRow(activeRadius_, [&](int begin, int end) {
      for (int slot = begin; slot < end; ++slot) to[slot] = selectBits(lanes, from[slot], to[slot]);
    });
  }

  /// The lanes with a live cell outside `inner`, as of the last even tick.
  [[nodiscard]] Slice findLanesOccupiedOutside(Region inner) const {
    const Region outer = layout_.getRegion(activeRadius_);
    Slice lanes = makeZeroSlice();
    for (int y = outer.top; y < outer.bottom; ++y) {
      const Slice* const row = even_.get() + layout_.getSlot(0, y);
      const bool crossesInner = y >= inner.top && y < inner.bottom;
      for (int x = outer.left; x < (crossesInner ? inner.left : outer.right); ++x) {
        lanes = lanes | row[x];
      }
      for (int x = inner.right; crossesInner && x < outer.right; ++x) lanes = lanes | row[x];
    }
    return lanes;
  }

  [[nodiscard]] Slice findDifferingLanes(const Board& other) const {
    return compareCells(other.current_, std::max(activeRadius_, other.activeRadius_));
  }
  [[nodiscard]] Slice findChangedLanes() const { return compareCells(previous_, activeRadius_); }

  /// The lanes with a live cell.
  [[nodiscard]] Slice findOccupiedLanes() const {
    Slice lanes = makeZeroSlice();
    for (int shell = 0; shell <= activeRadius_; ++shell) lanes = lanes | findOccupiedLanes(shell);
    return lanes;
  }

  /// The returned counter is valid until the next call that counts cells.
  [[nodiscard]] const Counter& computePopulation() {
    return countCellsWithin(activeRadius_, makeZeroSlice());
  }
  [[nodiscard]] const Counter& countDeadCellsInBox() {
    return countCellsWithin(0, broadcastBit(true));
  }

 private:
  /// Counts the cells within `radius`: dead cells in `invertedLanes`, live cells in the others.
  const Counter& countCellsWithin(int radius, Slice invertedLanes) {
    cellCounter_.clear();
    forEachRow(radius, [&](int begin, int end) {
      const Slice* const cells = current_;
      const auto loadCell = [=](int slot) {
        return slot < end ? cells[slot] ^ invertedLanes : makeZeroSlice();
      };
      Counter::Adder adder = cellCounter_.beginAddition();
      for (int i = begin; i < end; i += 4) {
        adder.add(loadCell(i), loadCell(i + 1), loadCell(i + 2), loadCell(i + 3));
      }
      cellCounter_.endAddition(adder);
    });
    cellCounter_.propagateCarries();
    return cellCounter_;
  }

  /// Clears the current generation, except the first `keptBitCount` bits, which the caller fills.
  void resetCurrent(int keptBitCount) {
    current_ = even_.get();
    previous_ = odd_.get();
    clearSlotsFrom(keptBitCount, current_);
  }

  void initializeActiveRadius(int radius) {
    clearSlotsFrom(layout_.getBitCountWithin(radius), previous_);
    activeRadius_ = radius;
  }

  void clearSlotsFrom(int bit, Slice* cells) const {
    const int* const slots = layout_.getPackedSlots().data();
    for (const int end = layout_.getBitCountWithin(activeRadius_); bit < end; ++bit) {
      cells[slots[bit]] = makeZeroSlice();
    }
  }

  /// Calls `consume(bit, slice)` for each of the eight bit positions of the column at `bytes`.
  template <class Consume>
  HWY_INLINE static void readColumn(const std::uint8_t* bytes, Consume consume) {
    Column column;
    loadColumn(bytes, column);
    transpose(column);
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) consume(bit, column[bit]);
  }

  static bool isColumnZero(const std::uint8_t* bytes) {
    Slice bits = makeZeroSlice();
    for (std::size_t i = 0; i < kLaneCount; i += kSliceBytes) bits = bits | loadBytes(bytes + i);
    return !hasAnyLane(bits);
  }

  [[nodiscard]] Slice findOccupiedLanes(int shell) const {
    Slice lanes = makeZeroSlice();
    for (const int slot : layout_.getShellSlots(shell)) lanes = lanes | current_[slot];
    return lanes;
  }

  [[nodiscard]] Slice compareCells(const Slice* other, int radius) const {
    Slice lanes = makeZeroSlice();
    forEachRow(radius, [&](int begin, int end) {
      Slice row = makeZeroSlice();
      for (int slot = begin; slot < end; ++slot) row = row | (current_[slot] ^ other[slot]);
      lanes = lanes | row;
    });
    return lanes;
  }

  template <class Visit>
  HWY_INLINE void forEachRow(int radius, Visit visit) const {
    const Region region = layout_.getRegion(radius);
    for (int y = region.top; y < region.bottom; ++y) {
      visit(layout_.getSlot(region.left, y), layout_.getSlot(region.right, y));
    }
  }

  const Layout& layout_;
  const CircuitVariant<Slice>& circuit_;
  std::vector<TickRegion> regions_;  ///< Indexed by radius.
  Slices even_;
  Slices odd_;
  Slices seedBits_;
  Slice* current_ = even_.get();
  Slice* previous_ = odd_.get();
  int activeRadius_ = 0;
  Slices cellCounterSlices_;
  Counter cellCounter_;
};

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
