#ifdef LIFESEARCH_OPENCL_FAULTS

#include "search/evaluators/gpu/gpu_evaluator.h"

#include <gtest/gtest.h>

#include "search/evaluators/gpu/gpu_backend.h"
#include "search/results/replay.h"
#include "search/run.h"
#include "search/scheduler/scheduler.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"
#include "tests/support/reference_outcomes.h"

// These run on the first GPU, or else on device 0, which is PoCL in CI. With no device they fail.

namespace lifesearch {
namespace {

class GpuEvaluatorTest : public testing::Test {
 protected:
  void SetUp() override {
    const std::vector<DeviceInfo> devices = listDevices();
    ASSERT_FALSE(devices.empty()) << "install pocl-opencl-icd, or the driver of a GPU";
    const auto gpu = std::ranges::find_if(devices, &DeviceInfo::isGpu);
    deviceIndex = gpu == devices.end() ? 0 : static_cast<int>(gpu - devices.begin());
    tuning = chooseDeviceTuning(deviceIndex);
  }

  /// Selects the words and the circuit of a GPU, whatever the device.
  void useGpuKernels() {
    tuning.wordBitCount = 32;
    tuning.hasTernaryGates = true;
  }

  [[nodiscard]] ComparableResult searchOnDevice(const Problem& problem, std::int64_t maxTicks,
                                                GpuStatistics& statistics) const {
    const SeedSpace space(
        problem, usesLevels ? SeedSpace(problem).getPlan() : choosePlanWithoutLevels(problem));
    const EquivalencePruner equivalence(space);
    Result result(space);
    LocalWorkQueue queue(result, 1);
    const auto evaluator =
        makeGpuEvaluator(equivalence, {.maxTicks = maxTicks}, deviceIndex, tuning, &statistics);
    runWorkerLoop(*evaluator, {}, queue, {});
    result.updatePartialResult(queue.takePartialResult());
    replayTopSeeds(result, {.maxTicks = maxTicks});
    return makeComparableResult(result);
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): most tests need only the expectation.
  GpuStatistics expectMatchesCpu(const Problem& problem, EngineKind engine = EngineKind::fast,
                                 std::int64_t maxTicks = kDefaultMaxTicks) const {
    GpuStatistics statistics;
    EXPECT_EQ(searchOnDevice(problem, maxTicks, statistics),
              makeComparableResult(run(problem, {.engine = engine, .maxTicks = maxTicks})))
        << problem;
    return statistics;
  }

  void expectRandomProblemsMatchWorld(int problemCount, std::mt19937& random) {
    constexpr std::int64_t kMaxTicks = 1500;
    for (int finishedCount = 0; finishedCount < problemCount;) {
      Problem problem = makeRandomProblem(random, 13);
      if (random() % 5 == 0) problem.sample = 1 + (random() % 1500);
      try {
        static_cast<void>(run(problem, {.maxTicks = kMaxTicks}));
      } catch (const GameTooLong&) {
        continue;
      }
      expectMatchesCpu(problem, EngineKind::world, kMaxTicks);
      if (++finishedCount == problemCount / 3) useGpuKernels();
    }
  }

  int deviceIndex = 0;
  bool usesLevels = true;
  DeviceTuning tuning;
};

TEST_F(GpuEvaluatorTest, SLOW_MatchesWorldOnRandomProblems) {
  std::mt19937 random = makeRandomEngine();
  expectRandomProblemsMatchWorld(4, random);
}

TEST_F(GpuEvaluatorTest, CI_ONLY_MatchesWorldOnMoreRandomProblems) {
  std::mt19937 random(makeRandomEngine()() + 1);
  expectRandomProblemsMatchWorld(18, random);
}

/// Dense seeds that fill the grid have live cells at every edge of every word.
TEST_F(GpuEvaluatorTest, CI_ONLY_MatchesCpuInEveryBoardLayout) {
  std::mt19937 random = makeRandomEngine();
  const auto expectMatches = [&](Size grid, Border border, const Rule& rule = {}) {
    expectMatchesCpu({.box = grid,
                      .grid = grid,
                      .rule = rule,
                      .border = border,
                      .top = 2,
                      .census = true,
                      .sample = 40});
  };
  expectMatches({64, 64}, Border::torus);
  useGpuKernels();
  for (const Size grid : {Size{8, 8}, Size{10, 7}, Size{33, 5}, Size{64, 3}}) {
    expectMatches(grid, Border::dead);
    expectMatches(grid, Border::torus);
  }
  expectMatches({1, 40}, Border::torus, Rule::parse("B23/S2"));
  expectMatches({16, 3}, Border::torus, makeRuleNearLife(random));
  expectMatches({40, 20}, Border::dead, Rule::parse("B3/S2-i34q"));
}

TEST_F(GpuEvaluatorTest, CI_ONLY_PrunesAndFiltersUnderEveryObjective) {
  useGpuKernels();
  usesLevels = false;
  for (const Objective objective : kObjectives) {
    const Problem problem{.box = {5, 4},
                          .grid = {13, 12},
                          .objective = objective,
                          .period = objective == kFewestCells ? std::optional(2) : std::nullopt,
                          .top = 3};
    const SeedSpace space(problem);
    const GpuStatistics statistics = expectMatchesCpu(problem);
    EXPECT_LT(statistics.simulatedCount,
              space.enumerateSeeds({0, space.getChunkCount()}).size() * 3 / 4)
        << problem;
    EXPECT_LT(statistics.recheckedCount, statistics.simulatedCount / 100) << problem;
    EXPECT_GT(statistics.auditedCount, statistics.batchCount) << problem;
  }
}

TEST_F(GpuEvaluatorTest, SLOW_ContinuesOnTheDeviceAfterTheLevels) {
  // The levels hold the seeds of up to 4 cells, and the answer is 7.
  expectMatchesCpu({.box = {5, 4}, .grid = {9, 8}, .objective = kFewestCells, .period = 3});
}

TEST_F(GpuEvaluatorTest, SLOW_ReducesTorusShiftsAndCountsEverySeed) {
  const Problem problem{.box = {5, 4},
                        .grid = {5, 4},
                        .border = Border::torus,
                        .objective = kFinal,
                        .top = 30,
                        .census = true};
  const SeedSpace space(problem);
  EXPECT_EQ(expectMatchesCpu(problem).simulatedCount,
            space.enumerateSeeds({0, space.getChunkCount()}).size());
}

TEST_F(GpuEvaluatorTest, SLOW_FullBuffersAndShortLaunchesDropNoSeed) {
  useGpuKernels();
  const Problem problem{.box = {4, 4}, .grid = {9, 7}, .border = Border::torus, .top = 3000};
  const GpuStatistics ordinary = expectMatchesCpu(problem);
  tuning.workItemCount = 2 * tuning.groupSize;
  tuning.seedWordCapacity = 1;
  tuning.recordLimit = 1;
  const GpuStatistics withFullBuffers = expectMatchesCpu(problem);
  EXPECT_GT(withFullBuffers.overflowCount, 0);
  EXPECT_GT(withFullBuffers.launchCount, 2 * ordinary.launchCount);
  // Each launch now takes one step, so every game is saved and resumed many times.
  tuning.launchDuration = Seconds(1e-9);
  EXPECT_GT(
      expectMatchesCpu({.box = {3, 3}, .grid = {9, 7}, .border = Border::torus, .census = true})
          .launchCount,
      200);
}

TEST_F(GpuEvaluatorTest, SLOW_FailsExactlyWhenTheLongestGamePassesMaxTicks) {
  const Problem problem{.box = {3, 3}, .grid = {8, 8}, .border = Border::torus};
  std::int64_t longest = 0;
  for (const Rows& rows : enumerateAllSeeds(problem)) {
    longest = std::max(longest, playGame(problem.makeWorld(rows)).getTickCount());
  }
  GpuStatistics statistics;
  EXPECT_EQ(searchOnDevice(problem, longest, statistics), searchByBruteForce(problem, longest));
  EXPECT_THROW(static_cast<void>(searchOnDevice(problem, longest - 1, statistics)), GameTooLong);
}

}  // namespace
}  // namespace lifesearch

#endif
