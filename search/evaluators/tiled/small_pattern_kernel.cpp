#include <bit>
#include <cstdlib>
#include <cstring>

#include "search/evaluators/tiled/small_pattern.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/evaluators/tiled/small_pattern_kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/simd/rule-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
namespace {
// NOLINTBEGIN(*-c-arrays): a standard container is compiled for the baseline CPU, not this one.

constexpr int kSide = SmallPattern::kSide;

/// All rows of a pattern. The compiler's own vector type has constant shuffles across a whole
/// register, which Highway 1.0 lacks. It is passed by reference, as a CPU may have no such
/// register.
using PatternRows = std::uint16_t __attribute__((vector_size(sizeof(SmallPattern)), may_alias));
using HalfRows = std::uint16_t __attribute__((vector_size(sizeof(SmallPattern) / 2), may_alias));
using PatternWords = std::uint64_t __attribute__((vector_size(sizeof(SmallPattern)), may_alias));

/// The rows that a circuit processes at once.
using CircuitLanes = hn::CappedTag<std::uint16_t, kSide>;
using CircuitRows = hn::Vec<CircuitLanes>;
constexpr int kCircuitRowCount = sizeof(CircuitRows) / sizeof(std::uint16_t);

HWY_INLINE const PatternRows& getRows(const SmallPattern& pattern) {
  return *reinterpret_cast<const PatternRows*>(&pattern);
}

HWY_INLINE CircuitRows loadCircuitRows(const PatternRows& rows, int y) {
  return hn::Load(CircuitLanes(), reinterpret_cast<const std::uint16_t*>(&rows) + y);
}

HWY_INLINE void storeCircuitRows(CircuitRows value, PatternRows& rows, int y) {
  hn::Store(value, CircuitLanes(), reinterpret_cast<std::uint16_t*>(&rows) + y);
}

HWY_INLINE int countBits(const PatternRows& rows) {
  const auto words = reinterpret_cast<PatternWords>(rows);
  return static_cast<int>(hwy::PopCount(words[0]) + hwy::PopCount(words[1]) +
                          hwy::PopCount(words[2]) + hwy::PopCount(words[3]));
}

HWY_INLINE bool isZero(const PatternRows& rows) {
  CircuitRows merged = loadCircuitRows(rows, 0);
  for (int y = kCircuitRowCount; y < kSide; y += kCircuitRowCount) {
    merged |= loadCircuitRows(rows, y);
  }
  return hn::AllTrue(CircuitLanes(), merged == hn::Zero(CircuitLanes()));
}

/// Returns the bitwise OR of all rows.
HWY_INLINE std::uint16_t mergeRows(const PatternRows& rows) {
  const auto words = reinterpret_cast<PatternWords>(rows);
  std::uint64_t merged = words[0] | words[1] | words[2] | words[3];
  merged |= merged >> 32;
  return merged | merged >> 16;
}

/// The columns whose index has no bit in common with `distance`, which is a power of two.
constexpr std::uint16_t getLowColumnMask(int distance) { return 0xFFFF / ((1 << distance) + 1); }

/// Swaps the two off-diagonal quarters of each square of side 2 * kDistance, and recurses.
template <int kDistance = kSide / 2>
HWY_INLINE void transposeRows(PatternRows& rows) {
  constexpr int k = kDistance;
  constexpr PatternRows kIndices = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const PatternRows partner =
      __builtin_shufflevector(rows, rows, 0 ^ k, 1 ^ k, 2 ^ k, 3 ^ k, 4 ^ k, 5 ^ k, 6 ^ k, 7 ^ k,
                              8 ^ k, 9 ^ k, 10 ^ k, 11 ^ k, 12 ^ k, 13 ^ k, 14 ^ k, 15 ^ k);
  const PatternRows isUpperRow = (kIndices / std::uint16_t{k} % 2) - 1;
  const PatternRows keptMask = ~isUpperRow ^ getLowColumnMask(k);
  rows = (rows & keptMask) | ((partner << k) & (isUpperRow & ~keptMask)) |
         ((partner >> k) & (~isUpperRow & ~keptMask));
  if constexpr (k > 1) transposeRows<k / 2>(rows);
}

/// The occupied rows of a pattern, and a number that only a vertical reflection negates.
struct RowExtent {
  int first;
  int count;
  int moment;

  /// Bit y of `occupiedRows` is set if row y has a live cell.
  HWY_INLINE RowExtent(const PatternRows& rows, std::uint16_t occupiedRows)
      : first(std::countr_zero(occupiedRows)), count(std::bit_width(occupiedRows) - first) {
    PatternRows counts;
    for (int y = 0; y < kSide; y += kCircuitRowCount) {
      storeCircuitRows(hn::PopulationCount(loadCircuitRows(rows, y)), counts, y);
    }
    constexpr PatternRows kCentres = {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31};
    const PatternRows offsets = kCentres - static_cast<std::uint16_t>((2 * first) + count);
    const PatternRows terms = offsets * ((offsets * offsets) + 5) * (counts * (counts + 3));
    std::uint16_t sum = 0;
    for (int y = 0; y < kSide; ++y) sum += terms[y];
    moment = static_cast<std::int16_t>(sum);
  }
};

template <class Circuit>
class SimdSmallPatternKernel final : public SmallPatternKernel {
 public:
  explicit SimdSmallPatternKernel(const Rule& rule) : circuit_(rule) {
    for (unsigned topRow = 1; topRow < 7; ++topRow) {
      if (rule.getNextState(topRow)) birthBesideFewerCells_ = 0xFFFF;
    }
  }

  [[nodiscard]] bool advance(SmallGame& game, const StopCondition& stop,
                             GenerationStats* stats) const override {
    // Baseline code stores a seed in halves, and a wider load would stall on store forwarding.
    const auto* const halves = reinterpret_cast<const volatile HalfRows*>(&game.current);
    PatternRows rows = __builtin_shufflevector(halves[0], halves[1], 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
                                               10, 11, 12, 13, 14, 15);
    PatternRows previousRows = getRows(game.previous);
    int generation = game.generation;
    if (generation == 0) stats[0] = {countBits(rows), 0};
    std::int64_t births = stats[generation].births;
    bool isInactive = game.isInactive;
    bool isStopped = false;
    for (PatternRows nextRows; !isStopped && tick(rows, nextRows);) {
      isInactive = ++generation >= 2 && isZero(nextRows ^ previousRows);
      births += countBits(nextRows & ~rows);
      const int population = countBits(nextRows);
      stats[generation] = {population, births};
      previousRows = rows;
      rows = nextRows;
      isStopped = stop.isMet(generation, population, isInactive);
    }
    std::memcpy(game.current.rows.data(), &rows, sizeof(rows));
    std::memcpy(game.previous.rows.data(), &previousRows, sizeof(rows));
    game.generation = generation;
    game.isInactive = isInactive;
    return isStopped;
  }

  void makeKey(const SmallPattern& pattern, CanonicalPatternKey& key) const override {
    const PatternRows original = getRows(pattern);
    PatternRows transposed = original;
    transposeRows(transposed);
    const RowExtent extents[] = {{original, mergeRows(transposed)},
                                 {transposed, mergeRows(original)}};
    const auto getSortKey = [](const RowExtent& extent) {
      return (extent.count << 16) + std::abs(extent.moment);
    };
    // The orientation is random, so it is applied without branches.
    const int transposes = getSortKey(extents[1]) > getSortKey(extents[0]) ? 1 : 0;
    const RowExtent& vertical = extents[transposes];
    const RowExtent& horizontal = extents[1 - transposes];
    PatternRows rows =
        original ^ ((original ^ transposed) & static_cast<std::uint16_t>(-transposes));

    PatternRows mirrored = rows;
    for (const int distance : {8, 4, 2, 1}) {
      const std::uint16_t mask = getLowColumnMask(distance);
      mirrored = ((mirrored & mask) << distance) | ((mirrored >> distance) & mask);
    }
    rows ^= (rows ^ mirrored) & static_cast<std::uint16_t>(horizontal.moment >> 16);
    rows >>= getCanonicalStart(horizontal);

    const PatternRows flipped =
        __builtin_shufflevector(rows, rows, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    const PatternRows padded[] = {
        rows ^ ((rows ^ flipped) & static_cast<std::uint16_t>(vertical.moment >> 16)), {}};
    std::memcpy(key.words.data(),
                reinterpret_cast<const std::uint16_t*>(padded) + getCanonicalStart(vertical),
                sizeof(rows));
    key.words.back() = ~0U;
  }

 private:
  /// The first occupied row, after the reflection that makes the moment positive.
  HWY_INLINE static int getCanonicalStart(const RowExtent& extent) {
    const int reflectedFirst = kSide - extent.first - extent.count;
    return (extent.first + ((reflectedFirst - extent.first) & (extent.moment >> 16))) % kSide;
  }

  /// Returns false if a cell may be born outside the square.
  HWY_INLINE bool tick(const PatternRows& rows, PatternRows& nextRows) const {
    const PatternRows zero{};
    const PatternRows above = __builtin_shufflevector(zero, rows, 15, 16, 17, 18, 19, 20, 21, 22,
                                                      23, 24, 25, 26, 27, 28, 29, 30);
    const PatternRows below =
        __builtin_shufflevector(rows, zero, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    for (int y = 0; y < kSide; y += kCircuitRowCount) {
      storeCircuitRows(computeNextRows(circuit_, loadCircuitRows(above, y),
                                       loadCircuitRows(rows, y), loadCircuitRows(below, y)),
                       nextRows, y);
    }
    // A cell outside the square has at most three neighbours inside, in a line along its edge.
    constexpr PatternRows kEdgeRows = {0xFFFF, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFFFF};
    return isZero(rows & (((((rows << 1) & (rows >> 1)) | birthBesideFewerCells_) & kEdgeRows) |
                          (((above & below) | birthBesideFewerCells_) & 0x8001)));
  }

  Circuit circuit_;
  /// All ones if the rule gives a birth beside one or two cells of a line of three.
  std::uint16_t birthBesideFewerCells_ = 0;
};

std::unique_ptr<SmallPatternKernel> makeSmallPatternKernelForTarget(const Rule& rule) {
  if (rule.isConway()) return std::make_unique<SimdSmallPatternKernel<RuleConwayCircuit>>(rule);
  if (rule.isTotalistic()) {
    return std::make_unique<SimdSmallPatternKernel<TotalisticCircuit<CircuitRows>>>(rule);
  }
  return std::make_unique<SimdSmallPatternKernel<NetlistCircuit<CircuitRows>>>(rule);
}

// NOLINTEND(*-c-arrays)
}  // namespace
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifesearch {

HWY_EXPORT(makeSmallPatternKernelForTarget);

std::unique_ptr<SmallPatternKernel> makeSmallPatternKernel(const Rule& rule) {
  return HWY_DYNAMIC_DISPATCH(makeSmallPatternKernelForTarget)(rule);
}

}  // namespace lifesearch
#endif
