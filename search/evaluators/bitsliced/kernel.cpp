#include "search/evaluators/bitsliced/kernel.h"

#include <algorithm>
#include <cassert>

#include "support/errors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/evaluators/bitsliced/kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "search/evaluators/bitsliced/compactor-inl.h"
#include "search/evaluators/bitsliced/key_builder-inl.h"
#include "search/evaluators/bitsliced/policies-inl.h"
#include "search/evaluators/bitsliced/seed_records-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
namespace {

static_assert(kLaneCount <= kMaxLaneCount);

class BitSlicedKernel final : public Kernel {
 public:
  explicit BitSlicedKernel(const Layout& layout)
      : layout_(layout),
        policy_(findPolicyFactory(layout.getProblem().objective)(layout)),
        circuit_(layout.getProblem().rule, layout.isEnabled(Optimization::conwayCircuit),
                 layout.isEnabled(Optimization::totalisticCircuit)),
        board_(layout, circuit_),
        secondBoard_(layout, circuit_),
        accumulator_(board_.getAccumulatorSlices(), layout.getAccumulatorBitCount(),
                     layout.getPitch()),
        wideAccumulator_(wideAccumulatorSlices_.get(), kWideAccumulatorBitCount,
                         layout.getPitch()) {}

  [[nodiscard]] std::size_t getLaneCount() const override { return kLaneCount; }
  [[nodiscard]] const ObjectivePolicy& getPolicy() const override { return *policy_; }

  void addSeeds(const SeedBatch::Block& block, LaneBuffer& seeds) const override {
    addSeedRecords(block, layout_.getEncoding().getByteCount(), seeds);
  }

  std::span<const TerminatedLane> runStage(const Stage& stage, AccumulatorMode mode,
                                           Threshold threshold, LaneBuffer& games,
                                           TranspositionTable* transpositionTable,
                                           std::span<RadiusBucket> survivors,
                                           const std::stop_token& stop) override {
    assert(!stage.alignsPhase ||
           (mode == AccumulatorMode::upperBound && !stage.detectsLongPeriods));
    assert(stage.tickCount > 0 && stage.tickCount % 2 == 0);
    isExact_ = mode == AccumulatorMode::exact;
    threshold_ = threshold;
    games_ = &games;
    firstRecord_ = games.size() - std::min(games.size(), kLaneCount);
    const Slice usedLanes = makePrefixMask(games.size() - firstRecord_);
    loadBatch(stage, usedLanes);
    const Slice changingLanes =
        isExact_ ? runExactStage(stage, usedLanes, stop) : runBoundStage(stage, usedLanes, stop);
    accumulator_.propagateCarries();

    terminatedCount_ = 0;
    hasSeedIndices_ = false;
    terminateShortCycles(stage, usedLanes & ~changingLanes);
    const Slice cyclingLanes = terminateLongCycles(stage, changingLanes);
    if (!isExact_) policy_->saturateAccumulator(accumulator_, threshold);
    Slice survivingLanes = changingLanes & ~cyclingLanes;
    if (stage.alignsPhase) board_.copyLanes(secondBoard_, syncedLanes_);
    if (transpositionTable != nullptr) {
      survivingLanes = survivingLanes & ~findDuplicateLanes(*transpositionTable, survivingLanes);
    }
    storeSurvivors(survivingLanes, survivors);
    games.resize(firstRecord_);
    return std::span(terminatedLanes_).first(terminatedCount_);
  }

  /// A second board runs one period behind, so the two first match when the cycle completes.
  void computeExactValues(LaneBuffer& seeds, std::span<const std::int64_t> periods,
                          std::span<std::int64_t> values, const std::stop_token& stop) override {
    const std::size_t seedCount = seeds.size();
    assert(seedCount <= kLaneCount && periods.size() == seedCount);
    Slice activeLanes = makePrefixMask(seedCount);
    // The board compares itself with two ticks ago at no cost. Detecting a still life one tick late
    // does not change its value: that tick has no births and the same population.
    const Slice longPeriodLanes =
        makeLaneMask(seedCount, [&](std::size_t lane) { return periods[lane] > 2; });
    board_.unpackSeeds(seeds, 0);
    board_.loadSeeds(activeLanes);
    if (hasAnyLane(longPeriodLanes)) secondBoard_.unpackSeeds(seeds, 0);
    wideAccumulator_.clear();
    policy_->initializeAccumulator(board_, wideAccumulator_, true);

    std::int64_t nextPeriod = 3;
    for (std::int64_t tick = 1; hasAnyLane(activeLanes); ++tick) {
      if (stop.stop_requested()) throw Stopped{};
      Slice differingLanes = policy_->tickWithExactValue(board_, wideAccumulator_, activeLanes) |
                             broadcastBit(tick < 2);
      if (hasAnyLane(activeLanes & longPeriodLanes)) {
        secondBoard_.tick<CountMode::none>(wideAccumulator_, false);
        if (tick == nextPeriod) nextPeriod = startSecondBoard(periods, tick);
        differingLanes =
            selectBits(longPeriodLanes, board_.findDifferingLanes(secondBoard_), differingLanes);
      }
      policy_->finalizeLanes(board_, wideAccumulator_, activeLanes & ~differingLanes);
      activeLanes = activeLanes & differingLanes;
    }
    wideAccumulator_.propagateCarries();
    readCounter(wideAccumulator_);
    for (std::size_t lane = 0; lane < seedCount; ++lane) {
      values[lane] =
          policy_->getBaseValue(periods[lane]) + static_cast<std::int64_t>(counterValues_[lane]);
    }
  }

 private:
  /// Wide enough that no game can overflow it.
  static constexpr int kWideAccumulatorBitCount = 49;

  void loadBatch(const Stage& stage, Slice lanes) {
    if (stage.generation > 0) {
      board_.unpackRecords(*games_, firstRecord_);
    } else {
      board_.unpackSeeds(*games_, firstRecord_);
      board_.loadSeeds(lanes);
      accumulator_.clear();
      policy_->initializeAccumulator(board_, accumulator_, isExact_);
    }
    longCycleCount_ = 0;
    syncedLanes_ = makeZeroSlice();
    if (stage.detectsLongPeriods || stage.alignsPhase) secondBoard_.copyCells(board_);
  }

  /// Returns the lanes that differ from two ticks ago. In the other lanes, the accumulator covers
  /// at least the whole game.
  Slice runBoundStage(const Stage& stage, Slice usedLanes, const std::stop_token& stop) {
    Slice unmatchedLanes = usedLanes;
    Slice changingLanes = usedLanes;
    for (int tick = 1; tick <= stage.tickCount; ++tick) {
      if (stop.stop_requested()) throw Stopped{};
      changingLanes = policy_->tickWithBound(board_, accumulator_, stage, tick, threshold_);
      if (stage.detectsLongPeriods) unmatchedLanes = detectCycles(unmatchedLanes, tick);
      if (stage.alignsPhase) saveSyncGenerations();
    }
    return changingLanes & usedLanes;
  }

  /// Like runBoundStage(), but each accumulator stops when its game ends. No repeat is detectable
  /// on tick 1, which has no generation before last, so the previous stage also counts that tick.
  Slice runExactStage(const Stage& stage, Slice usedLanes, const std::stop_token& stop) {
    Slice unmatchedLanes = usedLanes;
    Slice activeLanes = usedLanes;
    for (int tick = 1; tick <= stage.tickCount + 1; ++tick) {
      if (stop.stop_requested()) throw Stopped{};
      if (tick == 1 && stage.generation > 0) {
        board_.tick<CountMode::none>(accumulator_, false);
      } else {
        const Slice differingLanes =
            policy_->tickWithExactValue(board_, accumulator_, activeLanes) |
            broadcastBit(tick == 1);
        policy_->finalizeLanes(board_, accumulator_, activeLanes & ~differingLanes);
        activeLanes = activeLanes & differingLanes;
      }
      if (stage.detectsLongPeriods) unmatchedLanes = detectCycles(unmatchedLanes, tick);
    }
    return activeLanes;
  }

  /// Records the lanes that first return to the stage's initial state at `tick`. Returns the rest.
  Slice detectCycles(Slice unmatchedLanes, int tick) {
    const Slice repeatedLanes = unmatchedLanes & ~board_.findDifferingLanes(secondBoard_);
    if (tick > 2 && hasAnyLane(repeatedLanes)) {
      cycleLanes_[longCycleCount_] = repeatedLanes;
      cyclePeriods_[longCycleCount_++] = tick;
    }
    return unmatchedLanes & ~repeatedLanes;
  }

  void saveSyncGenerations() {
    const Counter& population = board_.computePopulation();
    const Slice syncLanes = ~(population.getBit(0) | population.getBit(1));
    secondBoard_.copyLanes(board_, syncLanes);
    syncedLanes_ = syncedLanes_ | syncLanes;
  }

  void terminateShortCycles(const Stage& stage, Slice lanes) {
    const DetectedCycle period1Cycle{stage.generation + stage.tickCount - (isExact_ ? 1 : 2), 1};
    const DetectedCycle period2Cycle{period1Cycle.maxLifespan, 2};
    if (!hasAnyLane(selectCandidateLanes(lanes, period1Cycle) |
                    selectCandidateLanes(lanes, period2Cycle))) {
      return;
    }
    const Problem& problem = layout_.getProblem();
    const Slice changedLanes = board_.findChangedLanes();
    const Slice emptyLanes = problem.fate ? ~board_.findOccupiedLanes() : makeZeroSlice();
    const Slice qualifyingLanes =
        selectBits(emptyLanes, broadcastBit(problem.passesFilters(Fate::dies, 1)),
                   broadcastBit(problem.passesFilters(Fate::still, 1)));
    readCounter(accumulator_);
    terminateLanes(lanes & ~changedLanes & qualifyingLanes, period1Cycle);
    if (problem.passesFilters(Fate::oscillates, 2)) {
      terminateLanes(lanes & changedLanes, period2Cycle);
    }
  }

  /// Returns the lanes in which detectCycles() found a period above 2.
  Slice terminateLongCycles(const Stage& stage, Slice lanes) {
    Slice cyclingLanes = makeZeroSlice();
    if (longCycleCount_ > 0) readCounter(accumulator_);
    for (int i = 0; i < longCycleCount_; ++i) {
      cyclingLanes = cyclingLanes | cycleLanes_[i];
      if (!layout_.getProblem().passesFilters(Fate::oscillates, cyclePeriods_[i])) continue;
      terminateLanes(lanes & cycleLanes_[i], {stage.generation, cyclePeriods_[i]});
    }
    return cyclingLanes;
  }

  [[nodiscard]] Slice selectCandidateLanes(Slice lanes, DetectedCycle cycle) const {
    return isExact_ ? lanes : lanes & policy_->findCandidateLanes(accumulator_, cycle, threshold_);
  }

  /// Requires that counterValues_ holds the accumulators.
  void terminateLanes(Slice lanes, DetectedCycle cycle) {
    const bool isFullyCounted = isExact_ && cycle.period <= 2;
    const bool hasExactBounds = policy_->hasExactBounds();
    const std::int64_t baseValue = policy_->getBaseValue(cycle.period);
    readSeedIndices();
    TerminatedLane* terminatedLane = terminatedLanes_.data() + terminatedCount_;
    forEachLane(selectCandidateLanes(lanes, cycle), [&](std::size_t lane) {
      const std::int64_t accumulator = layout_.decodeAccumulator(counterValues_[lane]);
      const bool isExactValue = isFullyCounted && accumulator != kUnbounded;
      *terminatedLane++ = {
          seedIndices_[lane],
          isExactValue ? baseValue + accumulator : policy_->computeBound(accumulator, cycle),
          cycle.period, isExactValue || hasExactBounds};
    });
    terminatedCount_ = terminatedLane - terminatedLanes_.data();
  }

  void readSeedIndices() {
    if (std::exchange(hasSeedIndices_, true)) return;
    writeWords(
        LaneBuffer::kSeedIndexColumnCount,
        [&](int byte, Column& seedIndices) { loadSeedIndexColumn(byte, seedIndices); },
        seedIndices_.data());
  }

  Slice findDuplicateLanes(TranspositionTable& transpositionTable, Slice lanes) {
    std::array<std::uint8_t, kLaneCount> flags{};
    writeFlags(
        lanes & ~board_.findLanesOccupiedOutside(transpositionTable.getKeyLayout().getRegion()),
        flags.data());
    readSeedIndices();
    transpositionTable.probeAndInsert(
        seedIndices_.data(), keyBuilder_.buildKeys(board_, transpositionTable.getKeyLayout()),
        flags);
    return readFlags(flags.data());
  }

  HWY_INLINE void loadSeedIndexColumn(int byte, Column& seedIndices) const {
    loadColumn(games_->getColumn(byte - LaneBuffer::kSeedIndexColumnCount) + firstRecord_,
               seedIndices);
  }

  void storeSurvivors(Slice lanes, std::span<RadiusBucket> buckets) {
    for (std::size_t i = buckets.size() - 1; i > 0 && hasAnyLane(lanes); --i) {
      const Slice overflowingLanes =
          lanes & board_.findLanesOccupiedOutside(layout_.getRegion(buckets[i - 1].maxRadius));
      storeSurvivors(overflowingLanes, buckets[i]);
      lanes = lanes & ~overflowingLanes;
    }
    storeSurvivors(lanes, buckets.front());
  }

  void storeSurvivors(Slice lanes, RadiusBucket& bucket) {
    if (!hasAnyLane(lanes)) return;
    LaneBuffer& survivors = bucket.games;
    assert(survivors.size() < kLaneCount);
    const std::size_t keptCount = compactor_.selectLanes(lanes);
    const int byteCount =
        layout_.getByteCountWithin(std::min(board_.getActiveRadius(), bucket.maxRadius));
    survivors.ensureColumnCount(byteCount);
    const std::size_t stride = survivors.getStride();
    std::uint8_t* out = survivors.getColumn(-LaneBuffer::kSeedIndexColumnCount) + survivors.size();
    const auto write = [&](const Column& column) {
      compactor_.storeColumn(column, out);
      out += stride;
    };
    for (int byte = 0; byte < LaneBuffer::kSeedIndexColumnCount; ++byte) {
      Column seedIndices;
      loadSeedIndexColumn(byte, seedIndices);
      write(seedIndices);
    }
    board_.packRecords(byteCount, write);
    for (int byte = byteCount; byte < survivors.getColumnCount(); ++byte) {
      std::fill_n(survivors.getColumn(byte) + survivors.size(), keptCount, 0);
    }
    survivors.resize(survivors.size() + keptCount);
  }

  /// Loads the lanes whose period is `tick`, and returns the next larger value in `periods`.
  std::int64_t startSecondBoard(std::span<const std::int64_t> periods, std::int64_t tick) {
    secondBoard_.loadSeeds(
        makeLaneMask(periods.size(), [&](std::size_t lane) { return periods[lane] == tick; }));
    std::int64_t next = kUnbounded;
    for (const std::int64_t period : periods) next = period > tick ? std::min(next, period) : next;
    return next;
  }

  HWY_NOINLINE void readCounter(const Counter& counter) {
    writeWordsFromSlices(
        counter.getBitCount(), [&](int bit) { return counter.getBit(bit); }, counterValues_.data());
  }

  const Layout& layout_;
  std::unique_ptr<BitSlicedObjectivePolicy> policy_;
  CircuitVariant<Slice> circuit_;
  Board board_;
  Board secondBoard_;  ///< The comparison or sync state of a stage, or a copy one period behind.
  Counter accumulator_;
  Slices wideAccumulatorSlices_ = allocateZeroedSlices(kWideAccumulatorBitCount);
  Counter wideAccumulator_;
  Compactor compactor_;
  KeyBuilder keyBuilder_;

  // State of the current batch.
  bool isExact_ = false;
  Threshold threshold_;
  LaneBuffer* games_ = nullptr;
  std::size_t firstRecord_ = 0;
  Slice syncedLanes_ = makeZeroSlice();
  Slices cycleLanes_ = allocateZeroedSlices(kLaneCount);
  std::array<int, kLaneCount> cyclePeriods_{};
  int longCycleCount_ = 0;
  std::array<std::uint64_t, kLaneCount> counterValues_{};
  bool hasSeedIndices_ = false;
  std::array<std::uint64_t, kLaneCount> seedIndices_{};
  std::array<TerminatedLane, kLaneCount> terminatedLanes_{};
  std::size_t terminatedCount_ = 0;
};

bool hasPolicyForTarget(Objective objective) { return findPolicyFactory(objective) != nullptr; }

std::unique_ptr<Kernel> makeKernelForTarget(const Layout& layout) {
  return std::make_unique<BitSlicedKernel>(layout);
}

}  // namespace
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifesearch {

HWY_EXPORT(hasPolicyForTarget);
HWY_EXPORT(makeKernelForTarget);

bool hasPolicy(Objective objective) { return HWY_DYNAMIC_DISPATCH(hasPolicyForTarget)(objective); }

std::unique_ptr<Kernel> makeKernel(const Layout& layout) {
  assert(hasPolicy(layout.getProblem().objective));
  return HWY_DYNAMIC_DISPATCH(makeKernelForTarget)(layout);
}

}  // namespace lifesearch
#endif
