#include <algorithm>
#include <cassert>

#include "search/pruning/window.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/pruning/window_kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/simd/rule-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(*-c-arrays): a standard container is compiled for the baseline CPU, not this one.

/// Vectors of windows, with one bitboard per word. They are ticked `vectorCount` at a time.
using Windows = Slice[NetlistCircuit<Slice>::kBatchSize];

template <int kRow, class Circuit>
HWY_INLINE void tickWindows(const Circuit& circuit, Windows& windows, int vectorCount) {
  for (int i = 0; i < vectorCount; ++i) {
    Slice& cells = windows[i];
    const Sum2Bit<Slice> row = fullAdd(hn::ShiftLeft<1>(cells), hn::ShiftRight<1>(cells), cells);
    const Sum2Bit<Slice> above{hn::ShiftLeft<kRow>(row.ones), hn::ShiftLeft<kRow>(row.twos)};
    const Sum2Bit<Slice> below{hn::ShiftRight<kRow>(row.ones), hn::ShiftRight<kRow>(row.twos)};
    cells = circuit.computeNextState(Circuit::addSums(above, row), below, cells);
  }
}

template <int kRow>
HWY_INLINE void tickWindows(const NetlistCircuit<Slice>& circuit, Windows& windows,
                            int vectorCount) {
  for (int i = 0; i < vectorCount; ++i) {
    const Slice left = hn::ShiftLeft<1>(windows[i]);
    const Slice right = hn::ShiftRight<1>(windows[i]);
    circuit.setBlock(
        i, {hn::ShiftLeft<kRow>(left), hn::ShiftLeft<kRow>(windows[i]), hn::ShiftLeft<kRow>(right),
            left, windows[i], right, hn::ShiftRight<kRow>(left), hn::ShiftRight<kRow>(windows[i]),
            hn::ShiftRight<kRow>(right)});
  }
  circuit.evaluateGates();
  for (int i = 0; i < vectorCount; ++i) windows[i] = circuit.getNextState(i);
}

class BitSlicedWindowKernel final : public WindowKernel {
 public:
  explicit BitSlicedWindowKernel(const Rule& rule) : circuit_(rule) {}

  void computeSuccessorKeys(Window window, std::uint64_t fixedCells,
                            std::span<const std::uint64_t> variableBoards,
                            std::span<std::uint64_t> successorKeys) override {
    assert(variableBoards.size() % 16 == 0 && successorKeys.size() == variableBoards.size());
    constexpr int kMaxVectorCount = NetlistCircuit<Slice>::kBatchSize;
    circuit_.visit([&](const auto& circuit) {
      if (variableBoards.size() % (kMaxVectorCount * kWordsPerSlice) == 0) {
        simulateWindows<kMaxVectorCount>(circuit, window, fixedCells, variableBoards,
                                         successorKeys);
      } else {
        simulateWindows<std::min<int>(16 / kWordsPerSlice, kMaxVectorCount)>(
            circuit, window, fixedCells, variableBoards, successorKeys);
      }
    });
  }

  void computeStripKeys(StripBoard strip, std::span<const std::uint64_t> outerRows,
                        std::span<std::uint64_t> successorKeys) override {
    assert(outerRows.size() % 16 == 0 && successorKeys.size() >= outerRows.size());
    circuit_.visit(
        [&](const auto& circuit) { simulateStrips(circuit, strip, outerRows, successorKeys); });
  }

 private:
  template <class Circuit>
  static void simulateStrips(const Circuit& circuit, StripBoard strip,
                             std::span<const std::uint64_t> outerRows,
                             std::span<std::uint64_t> successorKeys) {
    constexpr int kVectorCount =
        std::min<int>(16 / kWordsPerSlice, NetlistCircuit<Slice>::kBatchSize);
    constexpr std::uint64_t kFromRow2 = ~std::uint64_t{0} << StripBoard::getRowShift(2);
    constexpr std::uint64_t kFromRow3 = ~std::uint64_t{0} << StripBoard::getRowShift(3);
    for (std::size_t first = 0; first < outerRows.size(); first += kVectorCount * kWordsPerSlice) {
      const auto loadOuterRows = [&](int i) {
        return hn::LoadU(Words(), &outerRows[first + (i * kWordsPerSlice)]);
      };
      Windows cells;
      for (int i = 0; i < kVectorCount; ++i) {
        cells[i] = loadOuterRows(i) | broadcastWord(strip.innerRows);
      }
      tickWindows<StripBoard::kPitch>(circuit, cells, kVectorCount);
      for (int i = 0; i < kVectorCount; ++i) {
        cells[i] = (cells[i] & broadcastWord(strip.gridMask & ~kFromRow2)) |
                   broadcastWord(strip.nextInnerRows);
      }
      tickWindows<StripBoard::kPitch>(circuit, cells, kVectorCount);
      for (int i = 0; i < kVectorCount; ++i) {
        hn::StoreU((cells[i] & broadcastWord(strip.gridMask)) |
                       (loadOuterRows(i) & broadcastWord(kFromRow3)),
                   Words(), &successorKeys[first + (i * kWordsPerSlice)]);
      }
    }
  }

  template <int kVectorCount, class Circuit>
  static void simulateWindows(const Circuit& circuit, Window window, std::uint64_t fixedCells,
                              std::span<const std::uint64_t> variableBoards,
                              std::span<std::uint64_t> successorKeys) {
    for (std::size_t first = 0; first < variableBoards.size();
         first += kVectorCount * kWordsPerSlice) {
      Windows cells;
      Windows shiftedGeneration1;
      for (int i = 0; i < kVectorCount; ++i) {
        cells[i] = hn::LoadU(Words(), &variableBoards[first + (i * kWordsPerSlice)]) |
                   broadcastWord(fixedCells);
      }
      tickWindows<Window::kPitch>(circuit, cells, kVectorCount);
      for (int i = 0; i < kVectorCount; ++i) {
        cells[i] = cells[i] & broadcastWord(window.gridMask);
        shiftedGeneration1[i] =
            hn::ShiftLeft<Window::kPitch + 1>(cells[i] & broadcastWord(window.generation1Mask));
      }
      tickWindows<Window::kPitch>(circuit, cells, kVectorCount);
      for (int i = 0; i < kVectorCount; ++i) {
        const Slice generation2 =
            cells[i] & broadcastWord(window.gridMask & window.generation2Mask);
        hn::StoreU(generation2 | shiftedGeneration1[i], Words(),
                   &successorKeys[first + (i * kWordsPerSlice)]);
      }
    }
  }

  CircuitVariant<Slice> circuit_;
};

// NOLINTEND(*-c-arrays)

std::unique_ptr<WindowKernel> makeWindowKernelForTarget(const Rule& rule) {
  return std::make_unique<BitSlicedWindowKernel>(rule);
}

}  // namespace
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifesearch {

HWY_EXPORT(makeWindowKernelForTarget);

std::unique_ptr<WindowKernel> makeWindowKernel(const Rule& rule) {
  return HWY_DYNAMIC_DISPATCH(makeWindowKernelForTarget)(rule);
}

}  // namespace lifesearch
#endif
