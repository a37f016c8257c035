#include <gtest/gtest.h>

#include <array>

#include "search/run.h"
#include "tests/support/process.h"

// What docs/library.md promises to callers that use OpenMP themselves.

namespace lifesearch {
namespace {

TEST(ThreadsTest, RunThrowsInsideCriticalSectionOfCaller) {
  const auto expectThrow = [] {
    EXPECT_THROW(static_cast<void>(run({.box = {4, 4}, .grid = {12, 12}}, {.maxTicks = 20})),
                 GameTooLong);
  };
#pragma omp critical
  expectThrow();
}

TEST(ThreadsTest, RunWorksInsideParallelRegionOfCaller) {
  std::array<std::optional<std::int64_t>, 2> scores;
#pragma omp parallel for num_threads(2)
  for (std::optional<std::int64_t>& score : scores) {
    score = run({.box = {5, 4}, .grid = {12, 12}}, {.threads = 3}).getBestScore();
  }
  EXPECT_EQ(scores[0], 2923);
  EXPECT_EQ(scores[1], 2923);
}

TEST(ThreadsTest, LimitsExcessiveOmpNumThreads) {
  for (const std::string count : {"100000", "3000000000"}) {
    const ProcessResult search = runShellCommand(
        "export OMP_NUM_THREADS=" + count +
        "; lifesearch 5 4 12 12 -q -o best.rle && cat best.rle best.rle | lifesearch score -");
    EXPECT_EQ(search.status, 0) << search.err;
    EXPECT_TRUE(search.out.starts_with("2923\n")) << search.out;
  }
}

}  // namespace
}  // namespace lifesearch
