#include "search/evaluators/bitsliced/bit_sliced_evaluator.h"

#include <gtest/gtest.h>

#include <numeric>

#include "search/evaluators/bitsliced/kernel.h"
#include "search/run.h"
#include "tests/support/brute_force.h"
#include "tests/support/reference_outcomes.h"

namespace lifesearch {
namespace {

BitSlicedStatistics expectMatchesReference(const Problem& problem,
                                           const ReferenceOutcomes& reference) {
  const SeedSpace space(problem, choosePlanWithoutLevels(problem));
  BitSlicedStatistics statistics;
  const PartialResult expected = reference.computeExpectedResult(space);
  EXPECT_FALSE(expected.topSeeds.getEntries().empty()) << problem;
  EXPECT_TRUE(haveSameTopSeedsAndCensus(
      evaluateSeedSpace(*makeBitSlicedEvaluator(space, &statistics), space), expected))
      << problem;
  return statistics;
}

BitSlicedStatistics evaluateAsOneBatch(const SeedSpace& space, PartialResult& partialResult) {
  BitSlicedStatistics statistics;
  evaluateSeeds(*makeBitSlicedEvaluator(space, &statistics), space,
                space.enumerateSeeds({0, space.getChunkCount()}), partialResult);
  return statistics;
}

/// The grid is large enough for several transposition tables, and has long cycles as a torus.
class BitSlicedEvaluatorTest : public testing::TestWithParam<Border> {
 protected:
  Problem problem{.box = {4, 4}, .grid = {31, 31}, .border = GetParam()};
};

TEST_P(BitSlicedEvaluatorTest, DuplicateLanesAndScalarFallbackPreserveResults) {
  const ReferenceOutcomes games(problem);
  for (const Objective objective : kObjectives) {
    problem.objective = objective;
    problem.top = 12;
    const BitSlicedStatistics upperBoundStatistics = expectMatchesReference(problem, games);
    EXPECT_GT(upperBoundStatistics.crossBatchDuplicateCount, 100) << problem;
    EXPECT_GT(upperBoundStatistics.scalarFinishCount, 0) << problem;

    problem.top = 2000;
    EXPECT_GT(expectMatchesReference(problem, games).duplicateCount, 100) << problem;
    problem.census = true;
    EXPECT_GT(expectMatchesReference(problem, games).duplicateCount, 100) << problem;
    problem.census = false;
  }
}

INSTANTIATE_TEST_SUITE_P(Borders, BitSlicedEvaluatorTest,
                         testing::Values(Border::dead, Border::torus));

TEST(RadiusBucketTest, NarrowBucketsPreserveObjectiveValues) {
  const Problem problem{.box = {4, 4}, .grid = {65, 23}, .census = true};
  const SeedSpace space(problem);
  PartialResult partialResult;
  const BitSlicedStatistics statistics = evaluateAsOneBatch(space, partialResult);
  EXPECT_GT(statistics.narrowBatchCount, 5);
  EXPECT_TRUE(haveSameTopSeedsAndCensus(partialResult,
                                        ReferenceOutcomes(problem).computeExpectedResult(space)));
}

/// Each seed is an R-pentomino and an isolated cell, which dies.
TEST(CandidateQueueTest, SimulatesSharedSuccessorOnce) {
  const SeedSpace space({.box = {8, 3}, .grid = {60, 40}, .top = 9});
  SeedBatch seeds(1);
  for (int isolatedCell = 0; isolatedCell < 9; ++isolatedCell) {
    Rows rows = {".**.....", "**......", ".*......"};
    rows[isolatedCell / 3][5 + (isolatedCell % 3)] = '*';
    seeds.addRange(space.getEncoding().encodeRows(rows).value_or(std::vector<std::uint64_t>{0}), 1,
                   1);
  }
  PartialResult partialResult{TopK(9)};
  BitSlicedStatistics statistics;
  evaluateSeeds(*makeBitSlicedEvaluator(space, &statistics), space, seeds, partialResult);
  EXPECT_EQ(partialResult.topSeeds.getEntries().size(), 9);
  EXPECT_EQ(statistics.reevaluatedCount, 1);
}

TEST(ObjectivePolicyTest, UpperBoundsExcludeMostSeedsAndNoWinner) {
  Problem problem{.box = {4, 4}, .grid = {13, 11}, .top = 5};
  const ReferenceOutcomes games(problem);
  for (const Objective objective : kObjectives) {
    problem.objective = objective;
    for (const std::optional<Fate> fate : {std::optional<Fate>(), std::optional(Fate::still)}) {
      problem.fate = fate;
      const BitSlicedStatistics statistics = expectMatchesReference(problem, games);
      EXPECT_LT(statistics.boundedCount, statistics.seedCount / 4) << problem;
    }
  }
}

TEST(ObjectivePolicyTest, UpperBoundsExcludeMostSeedsUnderLongLivedRule) {
  const Problem problem{.box = {3, 3}, .grid = {14, 13}, .rule = Rule::parse("B3/S1c23-q4qkn")};
  const SeedSpace space(problem);
  const PartialResult expected = ReferenceOutcomes(problem).computeExpectedResult(space);
  const RankedSeed best = *expected.topSeeds.getEntries().begin();
  PartialResult partialResult{TopK(1, makeThresholdBelow(best))};
  const BitSlicedStatistics statistics = evaluateAsOneBatch(space, partialResult);
  EXPECT_TRUE(haveSameTopSeedsAndCensus(partialResult, expected));
  EXPECT_LT(statistics.boundedCount, 10);
}

TEST(ObjectivePolicyTest, ReportsFullOutcomeWhenValueDependsOnPhase) {
  struct RecordingListener : CandidateListener {
    [[nodiscard]] Threshold getThreshold(Threshold /*topSeeds*/) const override { return {10}; }
    void onObjectiveValue(SeedBits seed, std::int64_t /*value*/) override {
      seedsWithValue.insert(seed[0]);
    }
    void onOutcome(SeedBits seed, const Outcome& /*game*/) override {
      seedsWithOutcome.insert(seed[0]);
    }

    std::set<std::uint64_t> seedsWithValue;
    std::set<std::uint64_t> seedsWithOutcome;
  } listener;
  const SeedSpace space({.box = {4, 3}, .grid = {13, 12}, .objective = kFinal, .top = 100});
  const SeedBatch seeds = space.enumerateSeeds({0, space.getChunkCount()});
  PartialResult partialResult{TopK(100)};
  ResultCollector results(space, partialResult, kDefaultMaxTicks, &listener);
  makeBitSlicedEvaluator(space)->evaluateBatch({seeds, results});
  EXPECT_GT(listener.seedsWithValue.size(), 100);
  EXPECT_TRUE(std::ranges::includes(listener.seedsWithOutcome, listener.seedsWithValue));
}

TEST(ObjectivePolicyTest, SearchesObjectiveWithoutPolicy) {
  const Objective ticks{"ticks", "most ticks",
                        [](const Outcome& game) { return game.getTickCount(); }};
  const Problem problem{.box = {3, 3}, .grid = {9, 8}, .objective = ticks, .top = 3};
  EXPECT_FALSE(supportsBitSlicing(problem));
  EXPECT_EQ(makeComparableResult(run(problem)), searchByBruteForce(problem));
}

TEST(TranspositionTableTest, ClearsCacheWhenThresholdDecreases) {
  const SeedSpace space({.box = {4, 4},
                         .grid = {21, 21},
                         .objective = kFewestCells,
                         .fate = Fate::oscillates,
                         .top = 50});
  BitSlicedStatistics statistics;
  const std::unique_ptr<BatchEvaluator> evaluator = makeBitSlicedEvaluator(space, &statistics);
  PartialResult unreachableThresholdResult{TopK(50, RankedSeed{1'000'000, 1, {}})};
  evaluateSeeds(*evaluator, space, space.enumerateSeeds({0, space.getChunkCount()}),
                unreachableThresholdResult);
  ASSERT_GT(statistics.duplicateCount, 0);
  EXPECT_TRUE(haveSameTopSeedsAndCensus(
      evaluateSeedSpace(*evaluator, space),
      ReferenceOutcomes(space.getProblem()).computeExpectedResult(space)));
}

/// Seeds are sorted by decreasing cell count, so dense seeds would be the representatives of the
/// sparse seeds that win ties.
TEST(TranspositionTableTest, SkipsRepresentativeWithStricterThreshold) {
  const SeedSpace space({.box = {4, 4},
                         .grid = {21, 21},
                         .objective = kFewestCells,
                         .fate = Fate::oscillates,
                         .top = 50});
  const PartialResult expected = ReferenceOutcomes(space.getProblem()).computeExpectedResult(space);
  std::vector<std::uint64_t> all;
  space.enumerateSeeds({0, space.getChunkCount()}).forEach([&](auto, SeedBits seedBits, int) {
    all.push_back(seedBits[0]);
  });
  std::ranges::sort(all, std::greater{},
                    [](std::uint64_t seedBits) { return std::popcount(seedBits); });
  SeedBatch densestFirst(1);
  for (const std::uint64_t& seedBits : all) densestFirst.addRange({&seedBits, 1}, 1, 1);

  PartialResult partialResult{
      TopK(50, makeThresholdBelow(*expected.topSeeds.getEntries().rbegin()))};
  BitSlicedStatistics statistics;
  evaluateSeeds(*makeBitSlicedEvaluator(space, &statistics), space, densestFirst, partialResult);
  EXPECT_GT(statistics.duplicateCount, 100);
  EXPECT_TRUE(haveSameTopSeedsAndCensus(partialResult, expected));
}

/// Returns the seed indices of the lanes that are not duplicates. Each element of `games` is the
/// three words of a key.
std::vector<std::uint64_t> findAdmittedSeedIndices(
    TranspositionTable::DeltaConstraint constraint,
    const std::vector<std::array<std::uint64_t, 3>>& games) {
  const SeedSpace space({.box = {3, 3}, .grid = {13, 13}});
  std::vector<std::uint64_t> seedIndices(games.size());
  std::ranges::iota(seedIndices, 1);
  std::vector<std::uint64_t> keys;
  for (int word = 0; word < 3; ++word) {
    for (const auto& game : games) keys.push_back(game[word]);
  }
  std::vector<std::uint8_t> flags(games.size(), 1);
  TranspositionTable table(KeyLayout(Layout(space), 5), 1 << 12, constraint);
  table.probeAndInsert(seedIndices.data(), keys.data(), flags);
  std::erase_if(seedIndices, [&](std::uint64_t seedIndex) { return flags[seedIndex - 1] != 0; });
  return seedIndices;
}

TEST(TranspositionTableTest, HitRequiresEqualKeyAndAllowedAccumulatorDelta) {
  using DeltaConstraint = TranspositionTable::DeltaConstraint;
  using SeedIndices = std::vector<std::uint64_t>;
  const std::vector<std::array<std::uint64_t, 3>> keysByAccumulator = {
      {0x10005, 7, 0}, {0x10005, 7, 0}, {0x10004, 7, 0}, {0x10006, 7, 0}};
  EXPECT_EQ(findAdmittedSeedIndices(DeltaConstraint::any, keysByAccumulator), SeedIndices({1}));
  EXPECT_EQ(findAdmittedSeedIndices(DeltaConstraint::nonPositive, keysByAccumulator),
            SeedIndices({1, 4}));
  EXPECT_EQ(findAdmittedSeedIndices(DeltaConstraint::zero, keysByAccumulator),
            SeedIndices({1, 3, 4}));

  // There are more keys than table entries, so many keys collide.
  std::vector<std::array<std::uint64_t, 3>> distinct;
  for (std::uint64_t i = 1; i <= 160; ++i) {
    distinct.insert(distinct.end(), {{i << 16, 0, 0}, {0, i, 0}, {0, 0, i}});
  }
  EXPECT_EQ(findAdmittedSeedIndices(DeltaConstraint::any, distinct).size(), distinct.size());
}

/// Appends `seedBits` to `seeds` with the next seed index.
void addSeed(const SeedSpace& space, std::uint64_t seedBits, LaneBuffer& seeds) {
  seeds.addRecord(seeds.size(), {&seedBits, 1}, space.getEncoding().getByteCount());
}

/// Returns how many of `seeds` are still active after `stage` runs with a transposition table.
std::size_t countSurvivingLanes(const std::vector<Rows>& seeds, Size grid, const Stage& stage) {
  const Size box{static_cast<int>(seeds[0][0].size()), static_cast<int>(seeds[0].size())};
  const SeedSpace space({.box = box, .grid = grid, .objective = kLifespan});
  const Layout layout(space);
  const std::unique_ptr<Kernel> kernel = makeKernel(layout);
  LaneBuffer laneBuffer(kernel->getLaneCount());
  for (const Rows& rows : seeds) {
    addSeed(space, space.getEncoding().encodeRows(rows).value_or(std::vector<std::uint64_t>{0})[0],
            laneBuffer);
  }
  RadiusBucket survivors{layout.getMaxRadius(), LaneBuffer(kernel->getLaneCount())};
  TranspositionTable table(KeyLayout(layout, 2), 1 << 16,
                           TranspositionTable::DeltaConstraint::nonPositive);
  kernel->runStage(stage, AccumulatorMode::upperBound, {}, laneBuffer, &table, {&survivors, 1}, {});
  return survivors.games.size();
}

TEST(TranspositionTableTest, MatchesImagesOnlyUnderGridSymmetries) {
  const Rows pentomino = {".**", "**.", ".*."};
  const Rows flipped = {"**.", ".**", ".*."};
  const Rows transposed = {".*.", "***", "*.."};
  EXPECT_EQ(countSurvivingLanes({pentomino, flipped, transposed}, {21, 21}, {.tickCount = 2}), 1);
  EXPECT_EQ(countSurvivingLanes({pentomino, flipped, transposed}, {21, 23}, {.tickCount = 2}), 2);
  EXPECT_EQ(countSurvivingLanes({pentomino, flipped, transposed}, {22, 23}, {.tickCount = 2}), 3);
}

TEST(TranspositionTableTest, NeverMatchesStateWithCellsOutsideKeyLayout) {
  const Rows glider = {".*.", "..*", "***"};
  EXPECT_EQ(countSurvivingLanes({glider, glider}, {61, 61}, {.tickCount = 8}), 1);
  EXPECT_EQ(countSurvivingLanes({glider, glider}, {61, 61}, {.tickCount = 24}), 2);
}

/// The second seed is generation 1 of the first.
TEST(TranspositionTableTest, PhaseAlignmentMatchesStatesOneTickApart) {
  const std::vector<Rows> seeds = {{"....", "..**", ".**.", "..*."},
                                   {"....", ".***", ".*..", ".**."}};
  EXPECT_EQ(countSurvivingLanes(seeds, {22, 22}, {.tickCount = 8}), 2);
  EXPECT_EQ(countSurvivingLanes(seeds, {22, 22}, {.tickCount = 8, .alignsPhase = true}), 1);
}

TEST(LaneBufferTest, PreservesSeedIndicesAndBitsAcrossEveryCarry) {
  const SeedSpace space({.box = {9, 8}, .grid = {9, 8}, .maxCells = 1});
  const Layout layout(space);
  const std::unique_ptr<Kernel> kernel = makeKernel(layout);
  const std::array<std::uint64_t, 2> seedBits = {0x0123456789ABCDC0, 0x5A};
  for (const std::uint64_t start : {0x0, 0xF0, 0xFFE9, 0xFFFFFF, 0x12345678}) {
    for (const std::uint64_t seedMask : {0xFFFFFFFFFFFFFFF0, 0xF0F0F0F0F0F0F0F0}) {
      const SeedBatch::Block block{start, seedBits, seedMask};
      LaneBuffer seeds(64);
      kernel->addSeeds(block, seeds);
      std::size_t index = 0;
      for (std::uint64_t remaining = seedMask; remaining != 0; remaining &= remaining - 1) {
        EXPECT_EQ(seeds.getSeedIndex(index), start + index);
        EXPECT_EQ(seeds.getRecordPrefix(index),
                  static_cast<std::uint32_t>(seedBits[0] + std::countr_zero(remaining)));
        EXPECT_EQ(seeds.getColumn(8)[index++], 0x5A);
      }
      EXPECT_EQ(seeds.size(), index);
    }
  }
}

/// The boards are cleared only within the active radius, so an error there leaves stale cells.
TEST(KernelTest, ObjectiveValuesAreIndependentOfEarlierBatches) {
  const SeedSpace space({.box = {3, 3}, .grid = {8, 8}, .border = Border::torus});
  const Layout layout(space);
  const std::unique_ptr<Kernel> kernel = makeKernel(layout);
  const auto makeSingleSeedBatch = [&](std::uint64_t seedBits) {
    LaneBuffer batch(kernel->getLaneCount());
    addSeed(space, seedBits, batch);
    return batch;
  };

  int longCycleCount = 0;
  for (std::uint64_t seedBits = 0; seedBits < 512; ++seedBits) {
    const Outcome outcome = playGame(
        space.getProblem().makeWorld(space.getEncoding().getCanonicalRows({&seedBits, 1})));
    if (outcome.period <= 2) continue;
    ++longCycleCount;
    LaneBuffer seed = makeSingleSeedBatch(seedBits);
    RadiusBucket firstStage{layout.getMaxRadius(), LaneBuffer(kernel->getLaneCount())};
    RadiusBucket secondStage = firstStage;
    kernel->runStage({.tickCount = 2}, AccumulatorMode::upperBound, {}, seed, nullptr,
                     {&firstStage, 1}, {});
    kernel->runStage({.generation = 2, .tickCount = 4, .detectsLongPeriods = true},
                     AccumulatorMode::upperBound, {}, firstStage.games, nullptr, {&secondStage, 1},
                     {});
    seed = makeSingleSeedBatch(seedBits);
    std::int64_t births = 0;
    kernel->computeExactValues(seed, {&outcome.period, 1}, {&births, 1}, {});
    EXPECT_EQ(births, outcome.births) << "seed bits " << seedBits;
  }
  EXPECT_GT(longCycleCount, 10);
}

}  // namespace
}  // namespace lifesearch
