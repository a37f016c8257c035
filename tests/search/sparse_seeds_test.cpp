#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "search/run.h"
#include "search/scheduler/ablation.h"
#include "search/seeds/cell_list.h"
#include "search/seeds/isolated_cells.h"
#include "search/seeds/seed_space.h"
#include "search/serialization/document.h"
#include "search/serialization/merge.h"
#include "support/errors.h"
#include "tests/support/brute_force.h"

namespace lifesearch {
namespace {

/// Maps each top-list entry to its multiplicity. Enumerates `step` chunks at a time.
std::map<Rows, int> countEnumeratedEntries(const SeedSpace& space, std::uint64_t step) {
  std::map<Rows, int> entries;
  for (std::uint64_t begin = 0; begin < space.getChunkCount(); begin += step) {
    space.enumerateSeeds({begin, std::min(begin + step, space.getChunkCount())})
        .forEach([&](std::uint64_t /*index*/, SeedBits seedBits, int multiplicity) {
          entries[space.getCanonicalSeeds(seedBits).front()] += multiplicity;
        });
  }
  return entries;
}

TEST(LevelsTest, HoldEverySeedOnceByAscendingCellCount) {
  for (Problem problem :
       std::initializer_list<Problem>{{.box = {4, 3}},
                                      {.box = {5, 4}, .symmetry = Symmetry::d2Plus},
                                      {.box = {5, 5}, .symmetry = Symmetry::c4},
                                      {.box = {3, 3}, .seedTemplate = {"*??", "?.?", "??*"}},
                                      {.box = {11, 6}, .grid = {11, 8}, .maxCells = 3}}) {
    const std::map<Rows, int> expected = countEnumeratedEntries(SeedSpace(problem), 1000);
    problem.objective = kFewestCells;
    const SeedSpace space(problem);
    EXPECT_TRUE(countEnumeratedEntries(space, 37) == expected) << problem;
    const ChunkPlan& plan = space.getPlan().chunks;
    ASSERT_FALSE(plan.levels.empty()) << problem;
    for (std::size_t level = 0; level < plan.levels.size(); ++level) {
      space.enumerateSeeds(plan.getSections()[level])
          .forEach([&](std::uint64_t /*index*/, SeedBits seedBits, int /*multiplicity*/) {
            ASSERT_EQ(space.getEncoding().countLiveCells(seedBits), plan.levels[level].cellCount);
          });
    }
  }
}

TEST(LevelsTest, SearchEndsAtTheCellCountOfItsLastWinner) {
  const Result result =
      run({.box = {7, 7}, .grid = {12, 12}, .objective = kFewestCells, .period = 2, .top = 40},
          {.threads = 2, .timeLimit = Seconds(20)});
  EXPECT_TRUE(result.isComplete());
  EXPECT_EQ(result.getBestScore(), 3);
  EXPECT_EQ(result.partial.coveredSeedCount, std::uint64_t{1} << 49);
}

TEST(LevelsTest, PreserveResultWhetherOrNotTheyFillTheTopList) {
  for (const int top : {1, 30, 3000}) {
    for (const Border border : {Border::dead, Border::torus}) {
      const Problem problem{.box = {5, 4},
                            .grid = {5, 6},
                            .border = border,
                            .objective = kFewestCells,
                            .fate = Fate::still,
                            .top = top};
      EXPECT_TRUE(haveSameAnswer(runAblation(problem, std::nullopt),
                                 runAblation(problem, Optimization::ascendingCells)))
          << problem;
    }
  }
}

/// Some shards find no winner with 4 cells, so they count unsettled seeds with more.
TEST(LevelsTest, MergedShardsCountOnlyUnsettledSeedsThatCouldWin) {
  const Problem problem{
      .box = {4, 3}, .objective = kFewestCells, .fate = Fate::oscillates, .top = 3, .maxTicks = 8};
  constexpr int kShardCount = 12;
  std::vector<NamedResult> shards;
  std::uint64_t unsettledCount = 0;
  for (int index = 1; index <= kShardCount; ++index) {
    const Result shard = run(problem, {.threads = 1, .shard = {index, kShardCount}});
    shards.push_back({"shard", parseResult(serializeResult(shard))});
    unsettledCount += shard.partial.unsettled.seedCount;
  }
  const Result merged = mergeResults(shards, {});
  EXPECT_THAT(merged.partial.unsettled.seedCount,
              testing::AllOf(testing::Gt(0), testing::Lt(unsettledCount)));
  EXPECT_EQ(makeComparableResult(merged), searchByBruteForce(problem));
  EXPECT_EQ(serializeResult(merged), serializeResult(run(problem, {.threads = 3})));
}

TEST(LevelsTest, RejectPlanThatOmitsALevel) {
  const Problem problem{.box = {5, 5}, .grid = {9, 9}, .objective = kFewestCells};
  SearchPlan plan = SeedSpace(problem).getPlan();
  plan.chunks.levels.erase(plan.chunks.levels.begin() + 2);
  EXPECT_THROW(SeedSpace(problem, plan), BadArgument);
}

TEST(CellListTest, HoldsTheShapesOfABitmap) {
  const Problem problem{.box = {17, 16}, .maxCells = 2};
  SearchPlan plan = SeedSpace(problem).getPlan();
  const SeedSpace bitmaps(problem, plan);
  plan.usesCellLists = true;
  const SeedSpace cellLists(problem, plan);
  EXPECT_EQ(cellLists.getEncoding().getWordCount(), 1);
  EXPECT_TRUE(countEnumeratedEntries(cellLists, 7) == countEnumeratedEntries(bitmaps, 1000));
}

TEST(CellListTest, FindsFewestCellsInALargeBox) {
  const Result result = parseResult(serializeResult(
      run({.box = {40, 30}, .objective = kFewestCells, .period = 2, .maxCells = 4})));
  EXPECT_TRUE(result.plan.usesCellLists && result.isComplete());
  EXPECT_THAT(result.winners.at(0).rows[0], testing::StartsWith("***."));
}

TEST(CellListTest, BreaksTiesLikeABitmap) {
  const Problem problem{.box = {40, 26}, .objective = kLifespan, .top = 50, .maxCells = 2};
  EXPECT_TRUE(haveSameAnswer(runAblation(problem, std::nullopt),
                             runAblation(problem, Optimization::cellLists)));
}

TEST(CellListTest, EnumeratesEachShapeOfAFrameOnce) {
  for (const Size frame : {Size{1, 7}, Size{4, 4}, Size{5, 3}}) {
    SeedBatch cellLists(2);
    for (std::uint64_t rank = 0; rank < 10'000; rank += 250) {
      enumerateCellLists(frame, {6}, {rank, rank + 250}, 1, cellLists);
    }
    const SeedEncoding encoding = makeBoxEncoding({.box = frame});
    SeedBatch bitmaps(1);
    Enumeration(encoding, {6}, Enumeration::Extent::touchingEverySide)
        .enumerateSeeds(0, 1 << 20, bitmaps);
    std::map<Rows, int> differences;
    bitmaps.forEach([&](std::uint64_t /*index*/, SeedBits seedBits, int multiplicity) {
      differences[encoding.getCanonicalRows(seedBits)] += multiplicity;
    });
    std::vector<Cell> cells;
    cellLists.forEach([&](std::uint64_t /*index*/, SeedBits words, int multiplicity) {
      decodeCellList(words, cells);
      std::array<std::uint64_t, 1> seedBits{};
      for (const Cell cell : cells) flipSeedBit(seedBits, encoding.getBitIndex(cell));
      differences[encoding.getCanonicalRows(seedBits)] -= multiplicity;
    });
    EXPECT_EQ(cellLists.size(), bitmaps.size());
    EXPECT_THAT(differences, testing::Each(testing::Pair(testing::_, 0)));
  }
}

TEST(IsolatedCellsTest, FilterKeepsExactlyTheSeedsWithoutOne) {
  for (const Problem& problem :
       std::initializer_list<Problem>{{.box = {7, 6}, .maxCells = 4},
                                      {.box = {14, 5}, .maxCells = 3},
                                      {.box = {8, 8}, .maxCells = 6, .symmetry = Symmetry::c2}}) {
    const SeedSpace space(problem);
    const SeedBatch seeds = space.enumerateSeeds({0, space.getChunkCount()});
    std::uint64_t expectedCount = 0;
    seeds.forEach([&](std::uint64_t /*index*/, SeedBits seedBits, int multiplicity) {
      if (!hasIsolatedCell(space.getEncoding().getLiveCells(seedBits))) {
        expectedCount += multiplicity;
      }
    });
    EXPECT_EQ(IsolatedCellFilter(space.getEncoding()).filterSeeds(seeds).getCoveredCount(),
              expectedCount);
    EXPECT_LT(2 * expectedCount, space.getSeedCount());
  }
}

TEST(IsolatedCellsTest, PreserveWinnerAndAreNotCountedAsUnsettled) {
  for (const Problem& problem : std::initializer_list<Problem>{
           {.box = {7, 2}, .objective = kLifespan, .maxCells = 5, .maxTicks = 9},
           {.box = {7, 2}, .objective = kLifespan, .fate = Fate::dies, .maxCells = 2},
           {.box = {7, 2}, .grid = {9, 7}, .objective = kPeriod, .maxCells = 4}}) {
    const Result result = run(problem);
    EXPECT_TRUE(result.plan.skipsIsolatedCells);
    EXPECT_EQ(makeComparableResult(result), searchByBruteForce(problem)) << problem;
  }
  EXPECT_FALSE(canSkipIsolatedCells(
      {.box = {7, 2}, .rule = Rule::parse("B3/S123"), .objective = kLifespan, .maxCells = 5}));
}

}  // namespace
}  // namespace lifesearch
