#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <thread>

#include "search/run.h"
#include "search/scheduler/work_queue.h"
#include "search/seeds/seed_space.h"
#include "search/serialization/document.h"
#include "support/errors.h"
#include "support/files.h"
#include "tests/support/brute_force.h"
#include "tests/support/process.h"

namespace lifesearch {
namespace {

const Problem kPlannedProblem{.box = {5, 4}, .grid = {10, 10}, .top = 3};

TEST(SearchPlanTest, CheckpointFinishesWithItsStoredPlan) {
  SearchPlan plan = SeedSpace(kPlannedProblem).getPlan();
  plan.chunks = {
      .rankCount = 1 << 20, .chunkSize = 32, .chunksPerBlock = 8, .shuffledBlockCount = 99};
  plan.pruning = {.rowWindowWidth = 5, .splitsRows = true, .minThreshold = 300};
  const TemporaryDirectory directory;
  const std::filesystem::path path = directory.getPath() / "run.json";
  writeFileAtomically(path, serializeResult(Result(SeedSpace(kPlannedProblem, plan))));

  const Result result = run(kPlannedProblem, {.checkpoint = path});
  EXPECT_EQ(loadResult(path).plan, plan);
  EXPECT_EQ(makeComparableResult(result), makeComparableResult(run(kPlannedProblem)));
}

TEST(SearchPlanTest, RejectsPlanThatCouldLoseSeeds) {
  const auto expectRejected = [](const Problem& problem, const std::string& cause,
                                 const std::function<void(SearchPlan&)>& change) {
    SearchPlan plan = SeedSpace(problem).getPlan();
    change(plan);
    EXPECT_THAT([&] { const SeedSpace space(problem, plan); },
                testing::ThrowsMessage<BadArgument>(testing::HasSubstr(cause)));
  };
  const Problem& problem = kPlannedProblem;
  expectRejected(problem, "rank count 5", [](auto& plan) { plan.chunks.rankCount = 5; });
  expectRejected(problem, "chunk size 0", [](auto& plan) { plan.chunks.chunkSize = 0; });
  expectRejected(problem, "count 129", [](auto& plan) { plan.chunks.shuffledBlockCount = 129; });
  expectRejected(problem, "width 6", [](auto& plan) { plan.pruning.rowWindowWidth = 6; });
  expectRejected(problem, "edge of 5", [](auto& plan) { plan.pruning.hasRowStrips = true; });
  expectRejected(problem, "strips with a block of 64", [](auto& plan) {
    plan.chunks.chunksPerBlock = 1;
    plan.pruning = {.hasColumnStrips = true, .minThreshold = 300};
  });
  expectRejected({.box = {5, 4}, .grid = {12, 12}, .objective = kPeak}, "threshold 1",
                 [](auto& plan) { plan.pruning.minThreshold = 1; });
  expectRejected({.box = {5, 4}, .grid = {12, 12}, .maxCells = 5}, "cannot prune",
                 [](auto& plan) { plan.pruning.rowWindowWidth = 4; });
}

TEST(WorkQueueTest, EvaluationTimeStartsAtFirstAcquisition) {
  LocalWorkQueue queue(Result{SeedSpace({.box = {4, 4}, .grid = {9, 9}})}, 1);
  EXPECT_EQ(queue.getProgress().evaluationTime, Seconds(0));
  ASSERT_TRUE(queue.acquireChunks(1));
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_GT(queue.getProgress().evaluationTime, Seconds(0));
}

/// Simulates time. A worker requests the chunks that it evaluates in four seconds.
TEST(WorkQueueTest, WorkersOfVeryDifferentSpeedsFinishTogether) {
  const Result start{SeedSpace({.box = {6, 5}, .grid = {13, 13}})};
  constexpr std::array<double, 3> kChunksPerSecond = {1 << 21, 1 << 10, 1 << 11};
  LocalWorkQueue queue(start, kChunksPerSecond.size());
  std::array<double, 3> clocks{};
  while (true) {
    const auto worker = std::ranges::min_element(clocks) - clocks.begin();
    const auto item = queue.acquireChunks(static_cast<std::uint64_t>(4 * kChunksPerSecond[worker]));
    if (!item) break;
    clocks[worker] += static_cast<double>(item->chunks.size()) / kChunksPerSecond[worker];
  }
  EXPECT_LT(std::ranges::max(clocks), 1.1 * std::ranges::min(clocks));
}

}  // namespace
}  // namespace lifesearch
