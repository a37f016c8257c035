#include "search/seeds/seed_space.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/support/brute_force.h"
#include "tests/support/random_problem.h"

namespace lifesearch {
namespace {

using SeedsWithMultiplicity = std::vector<std::pair<std::vector<std::uint64_t>, int>>;

SeedsWithMultiplicity collectSeeds(const SeedBatch& batch) {
  SeedsWithMultiplicity seeds;
  batch.forEach([&](std::uint64_t number, SeedBits seedBits, int multiplicity) {
    EXPECT_EQ(number, seeds.size());
    seeds.push_back({{seedBits.begin(), seedBits.end()}, multiplicity});
  });
  return seeds;
}

SeedBatch enumerateWholeSpace(const SeedSpace& space) {
  return space.enumerateSeeds({0, space.getChunkCount()});
}

/// Maps each entry that a top list could show to the number of seeds that it represents.
std::map<Rows, int> countEntriesByBruteForce(const Problem& problem) {
  std::map<Rows, Rows> firstSeedByKey;
  std::map<Rows, int> entries;
  for (const Rows& seed : enumerateAllSeeds(problem)) {
    ++entries[firstSeedByKey.try_emplace(computeEquivalenceKey(seed, problem), seed).first->second];
  }
  return entries;
}

/// Enumerates the space in chunk ranges of random length. Each entry must occur once, and each
/// seed's multiplicity must equal the total seed count of the entries that it represents.
void expectEachSeedRepresentedOnce(const Problem& problem, std::mt19937& random) {
  SCOPED_TRACE(problem);
  std::map<Rows, int> entries = countEntriesByBruteForce(problem);
  const SeedSpace space(problem);
  EXPECT_EQ(space.countCoveredSeeds(ChunkSet({0, space.getChunkCount()})), space.getSeedCount());
  for (ChunkRange range; range.end < space.getChunkCount();) {
    range = {range.end, std::min(range.end + 1 + (random() % 40), space.getChunkCount())};
    for (auto [seedBits, multiplicity] : collectSeeds(space.enumerateSeeds(range))) {
      for (const Rows& entry : space.getCanonicalSeeds(seedBits)) {
        const auto found = entries.extract(entry);
        ASSERT_FALSE(found.empty()) << testing::PrintToString(entry);
        multiplicity -= found.mapped();
      }
      ASSERT_EQ(multiplicity, 0) << testing::PrintToString(space.getCanonicalSeeds(seedBits));
    }
  }
  EXPECT_THAT(entries, testing::IsEmpty());
}

Problem makeFilledTorusProblem(Size box) {
  return {.box = box, .grid = box, .border = Border::torus};
}

TEST(SeedSpaceTest, EnumeratesEachOrbitOnceWithMultiplicity) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 40; ++trial) {
    expectEachSeedRepresentedOnce(makeRandomProblem(random, 8), random);
  }
}

TEST(SeedSpaceTest, EnumeratesEachPlanePatternOnceWithMultiplicity) {
  std::mt19937 random = makeRandomEngine();
  for (const Problem& problem :
       std::initializer_list<Problem>{{.box = {1, 1}},
                                      {.box = {1, 7}},
                                      {.box = {3, 3}},
                                      {.box = {5, 2}},
                                      {.box = {3, 4}},
                                      {.box = {4, 4}, .maxCells = 0},
                                      {.box = {4, 5}, .maxCells = 3},
                                      {.box = {11, 6}, .maxCells = 2},
                                      {.box = {4, 4}, .symmetry = Symmetry::c2},
                                      {.box = {5, 5}, .symmetry = Symmetry::c4},
                                      {.box = {5, 5}, .symmetry = Symmetry::d8}}) {
    expectEachSeedRepresentedOnce(problem, random);
  }
}

TEST(SeedSpaceTest, SymmetricPatternEnumeratedInTwoOrientationsHasOneEntry) {
  for (const Problem& problem :
       std::initializer_list<Problem>{{.box = {5, 3}, .symmetry = Symmetry::d2Plus},
                                      {.box = {4, 5}, .maxCells = 7, .symmetry = Symmetry::d2Plus},
                                      {.box = {4, 4}, .symmetry = Symmetry::d2Cross},
                                      {.box = {6, 6}, .maxCells = 3, .symmetry = Symmetry::d2Cross},
                                      {.box = {3, 5}, .symmetry = Symmetry::c2},
                                      {.box = {6, 4}, .symmetry = Symmetry::d4Plus}}) {
    const SeedSpace space(problem);
    std::map<Rows, int> entries;
    for (const auto& [seedBits, multiplicity] : collectSeeds(enumerateWholeSpace(space))) {
      entries[space.getCanonicalSeeds(seedBits).front()] += multiplicity;
    }
    EXPECT_EQ(entries, countEntriesByBruteForce(problem)) << problem;
  }
}

TEST(SeedSpaceTest, SkipsTranslationsAlongSymmetryAxis) {
  for (const Symmetry symmetry : {Symmetry::d2Plus, Symmetry::d2Cross}) {
    const SeedBatch batch =
        enumerateWholeSpace(SeedSpace({.box = {9, 9}, .maxCells = 1, .symmetry = symmetry}));
    EXPECT_EQ(batch.size(), 2);  // The empty seed and a single cell.
    EXPECT_EQ(batch.getCoveredCount(), 10);
  }
}

TEST(SeedSpaceTest, EnumeratesEachTorusTranslationOrbitOnceWithMultiplicity) {
  std::mt19937 random = makeRandomEngine();
  for (const Size box : {Size{3, 1}, Size{3, 3}, Size{2, 5}, Size{13, 1}}) {
    expectEachSeedRepresentedOnce(makeFilledTorusProblem(box), random);
  }
  expectEachSeedRepresentedOnce({.box = {3, 4}, .grid = {6, 4}, .border = Border::torus}, random);
}

TEST(SeedSpaceTest, EnumeratesOneSeedPerOrbit) {
  // By Burnside's lemma: the seeds that each of the square's eight symmetries fixes, averaged.
  constexpr std::uint64_t kOrbitCount = (65536 + (2 * 16) + (3 * 256) + (2 * 1024)) / 8;
  EXPECT_EQ(enumerateWholeSpace(SeedSpace({.box = {4, 4}, .grid = {10, 10}})).size(), kOrbitCount);
}

/// By Burnside's lemma, the orbit count is the mean number of seeds that a permutation fixes.
std::uint64_t countOrbitsOnFilledTorus(Size box) {
  std::uint64_t fixedSeedCount = 0;
  const std::vector<Transform> transforms = getOutcomePreservingTransforms(box, box, Border::torus);
  for (std::size_t permutation = 0; permutation < transforms.size() * box.getArea();
       ++permutation) {
    const int shift = static_cast<int>(permutation / transforms.size());
    std::vector<bool> isSeen(box.getArea());
    int cycleCount = 0;
    for (int first = 0; first < box.getArea(); ++first) {
      cycleCount += isSeen[first] ? 0 : 1;
      for (int cellIndex = first; !isSeen[cellIndex];) {
        isSeen[cellIndex] = true;
        const Cell to = transforms[permutation % transforms.size()](
            {cellIndex % box.width, cellIndex / box.width}, box);
        cellIndex = ((to.getX() + shift) % box.width) +
                    ((to.getY() + (shift / box.width)) % box.height * box.width);
      }
    }
    fixedSeedCount += std::uint64_t{1} << cycleCount;
  }
  return fixedSeedCount / (transforms.size() * box.getArea());
}

TEST(SeedSpaceTest, EnumeratesOneSeedPerOrbitOnFilledTorus) {
  for (const Size box : {Size{4, 4}, Size{5, 4}, Size{5, 5}, Size{3, 8}, Size{11, 2}}) {
    const SeedBatch batch = enumerateWholeSpace(SeedSpace(makeFilledTorusProblem(box)));
    EXPECT_EQ(batch.size(), countOrbitsOnFilledTorus(box)) << box.toString();
    EXPECT_EQ(batch.getCoveredCount(), std::uint64_t{1} << box.getArea()) << box.toString();
  }
}

TEST(SeedSpaceTest, ALargerSampleBeginsWithASmallerOne) {
  Problem problem{.box = {9, 9}, .grid = {30, 30}, .sample = 1'000'000'000'000'000};
  const SeedSpace hugeSample(problem);
  problem.sample = 5 * hugeSample.getChunkSize();
  EXPECT_EQ(collectSeeds(hugeSample.enumerateSeeds({0, 5})),
            collectSeeds(enumerateWholeSpace(SeedSpace(problem))));
}

TEST(SeedSpaceTest, AllowsEquivalencePruningOnlyForExhaustiveGridEnumeration) {
  const Problem baseProblem{.box = {4, 4}, .grid = {9, 9}};
  EXPECT_TRUE(
      SeedSpace(baseProblem).getSource().getPruningCapabilities().supportsEquivalencePruning);
  for (const Problem& problem :
       {Problem{.box = baseProblem.box, .grid = baseProblem.grid, .maxCells = 5},
        {.box = baseProblem.box, .grid = baseProblem.grid, .symmetry = Symmetry::c2},
        {.box = baseProblem.box, .grid = baseProblem.grid, .sample = 5},
        {.box = baseProblem.box},
        makeFilledTorusProblem(baseProblem.box)}) {
    EXPECT_FALSE(SeedSpace(problem).getSource().getPruningCapabilities().supportsEquivalencePruning)
        << problem;
  }
}

TEST(SeedSpaceTest, OnlyFirstSeedOfPatternWithinSpaceIsCanonical) {
  const SeedSpace space({.box = {3, 2}, .maxCells = 3});
  EXPECT_TRUE(space.isCanonicalSeed({"**.", "*.."}));
  EXPECT_FALSE(space.isCanonicalSeed({".**", ".*."}));
  EXPECT_FALSE(space.isCanonicalSeed({"**.", "**."}));
  EXPECT_FALSE(space.isCanonicalSeed({"**", "*."}));
  EXPECT_FALSE(
      SeedSpace({.box = {3, 2}, .symmetry = Symmetry::c2}).isCanonicalSeed({"**.", "*.."}));
}

TEST(SeedBatchTest, FindsEachSeedByIndex) {
  for (const Problem& problem : {makeFilledTorusProblem({5, 3}),
                                 {.box = {3, 4}, .grid = {8, 8}},
                                 {.box = {12, 9}, .maxCells = 2}}) {
    const SeedBatch batch = enumerateWholeSpace(SeedSpace(problem));
    const SeedsWithMultiplicity seeds = collectSeeds(batch);
    SeedsWithMultiplicity found(batch.size());

    for (std::uint64_t number = 0; number < batch.size(); ++number) {
      batch.readSeed(number, found[number].first);
      found[number].second = batch.getMultiplicity(number);
    }
    EXPECT_EQ(found, seeds) << problem;
  }
}

}  // namespace
}  // namespace lifesearch
