#include "search/run.h"

#include <gmock/gmock.h>

#include "search/evaluators/batch_size_controller.h"
#include "search/scheduler/scheduler.h"
#include "search/serialization/document.h"
#include "support/errors.h"
#include "tests/support/process.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(RunTest, RejectsOutOfRangeValuesWithoutNamingCliFlags) {
  const auto expectRejected = [](const Problem& problem, const RunOptions& options,
                                 const std::string& value) {
    EXPECT_THAT([&] { return run(problem, options); },
                ThrowsMessage<BadArgument>(AllOf(HasSubstr(value), Not(HasSubstr("--")))));
  };
  const Size box{3, 3};
  const Size grid{5, 5};
  expectRejected({}, {}, "0x0");
  expectRejected({.box = box, .grid = {-5, 5}}, {}, "-5x5");
  expectRejected({.box = box, .grid = grid, .top = 0}, {}, "top list of 0");
  expectRejected({.box = box, .grid = grid, .maxCells = -1}, {}, "-1 cells");
  expectRejected({.box = box, .grid = grid, .period = 0}, {}, "period 0");
  expectRejected({.box = box, .grid = grid, .sample = 0}, {}, "0 seeds");
  expectRejected({.box = box, .grid = grid, .maxTicks = 5}, {}, "only on the plane");
  expectRejected({.box = box, .border = Border::torus}, {}, "torus");
  expectRejected({.box = box, .contains = "blok"}, {}, "blok");
  expectRejected({.box = box, .grid = grid}, {.threads = -2}, "-2 threads");
  expectRejected({.box = box, .grid = grid}, {.maxTicks = 0}, "0 ticks");
  expectRejected({.box = box, .grid = grid}, {.timeLimit = Seconds(-1)}, "-1");
  expectRejected({.box = box, .grid = grid}, {.shard = {3, 2}}, "3/2");
}

TEST(RunTest, AcceptsObjectByCommonName) {
  const Result result = run({.box = {3, 3}, .objective = kFewestCells, .becomes = "glider"});
  EXPECT_EQ(result.problem.becomes, "xq4_153");
  EXPECT_EQ(result.getBestScore(), 5);
}

TEST(RunTest, ReturnsPartialResultOnStopRequest) {
  std::stop_source stop;
  const Observer observer{.progressed = [&](const Progress& progress) {
    if (progress.best) stop.request_stop();
  }};
  const Result result = run({.box = {7, 7}, .grid = {7, 7}, .objective = kPeak}, {.threads = 1},
                            observer, stop.get_token());
  EXPECT_TRUE(result.hasRemainingWork());
  EXPECT_TRUE(result.getBestScore());
}

TEST(RunTest, SavesAfterStopWithoutWaitingForWorkersOrReplay) {
  const TemporaryDirectory directory;
  std::stop_source stop;
  std::optional<Result> saved;
  RunOptions options{.checkpoint = directory / "c.json"};
  options.cluster = [&](const SeedSpace& space, const RunOptions& clusterOptions,
                        WorkQueue& workQueue, const std::stop_token& /*ignored*/) {
    runWorkerThreads(space, clusterOptions, workQueue);
    stop.request_stop();
    EXPECT_TRUE(waitUntil([&] {
      return saved.emplace(loadResult(directory / "c.json")).partial.coveredSeedCount == 512;
    }));
  };
  const Result result = run({.box = {3, 3}, .grid = {12, 12}}, options, {}, stop.get_token());
  EXPECT_EQ(result.getBestScore(), 596);
  EXPECT_TRUE(saved && saved->getBestScore() == 596 && saved->winners.empty());
}

TEST(RunTest, FailedReplayThrowsAndKeepsFinishedChunks) {
  const TemporaryDirectory directory;
  const Problem problem{.box = {3, 3}, .grid = {12, 12}};
  RunOptions options{.checkpoint = directory / "c.json"};
  options.cluster = [](const SeedSpace& space, const RunOptions& clusterOptions,
                       WorkQueue& workQueue, const std::stop_token& stop) {
    runWorkerThreads(space, clusterOptions, workQueue, stop);
    PartialResult invalidResult{TopK()};
    invalidResult.topSeeds.insert({600, 9, {"***", "***", "***"}});
    workQueue.submitResult(invalidResult);
  };
  EXPECT_THAT([&] { return run(problem, options); },
              ThrowsMessage<std::runtime_error>(HasSubstr("was found with score 600")));
  const Result saved = loadResult(directory / "c.json");
  EXPECT_EQ(saved.partial.coveredSeedCount, 512U);
  EXPECT_TRUE(saved.hasUnreplayedSeeds());
}

TEST(RunTest, ParallelReplayOfLongTopListMatchesWorld) {
  const Result result = run({.box = {4, 3}, .grid = {21, 18}, .top = 300}, {.threads = 3});
  ASSERT_EQ(result.winners.size(), 300U);
  for (const Winner& winner : result.winners) {
    ASSERT_EQ(winner.outcome, playGame(result.problem.makeWorld(winner.rows)));
  }
}

TEST(SchedulerTest, OnlyTinyConwayGridSearchIsSingleThreaded) {
  const auto getThreadCountFor = [](const Problem& problem) {
    return chooseWorkerCount(SeedSpace(problem), {.threads = 4});
  };
  EXPECT_EQ(getThreadCountFor({.box = {3, 3}, .grid = {12, 12}}), 1);
  EXPECT_EQ(getThreadCountFor({.box = {4, 4}, .grid = {12, 12}}), 4);
  EXPECT_EQ(getThreadCountFor({.box = {3, 3}, .grid = {200, 200}}), 4);
  EXPECT_EQ(getThreadCountFor({.box = {3, 3}, .grid = {12, 12}, .rule = Rule::parse("B2/S")}), 4);
  EXPECT_EQ(getThreadCountFor({.box = {3, 3}}), 4);
}

TEST(BatchSizeControllerTest, GrowsForFastSeedsAndShrinksForSlowSeeds) {
  constexpr std::uint64_t kSeedsPerChunk = 4;
  BatchSizeController controller(Seconds(1), 1, 1 << 16);
  const auto convergeAt = [&](Seconds timePerSeed) {
    for (int round = 0; round < 10; ++round) {
      const std::uint64_t seedCount = controller.getChunkCount() * kSeedsPerChunk;
      controller.recordBatch(controller.getChunkCount(), seedCount, timePerSeed * seedCount);
    }
    return controller.getChunkCount();
  };
  EXPECT_EQ(controller.getChunkCount(), 1U);
  EXPECT_EQ(convergeAt(Seconds(1e-9)), 1U << 16);
  EXPECT_EQ(convergeAt(Seconds(1e-3)), 128U);
  EXPECT_EQ(convergeAt(Seconds(60)), 1U);
}

TEST(BatchSizeControllerTest, EmptyChunksDoNotInflateThroughputEstimate) {
  BatchSizeController controller(Seconds(1), 8, 1 << 16);
  for (int round = 0; round < 10; ++round) {
    controller.recordBatch(controller.getChunkCount(), 0, Seconds(0));
  }
  EXPECT_EQ(controller.getChunkCount(), 1U << 16);
  EXPECT_EQ(controller.clampChunkCount(1 << 16, 10), 1U << 16);
  EXPECT_EQ(controller.clampChunkCount(1 << 16, 1 << 16), 8U);
  // Growth restarts from the clamped count, so the same dense range is not enumerated repeatedly.
  controller.recordBatch(8, 0, Seconds(0));
  EXPECT_EQ(controller.getChunkCount(), 128U);
}

}  // namespace
}  // namespace lifesearch
