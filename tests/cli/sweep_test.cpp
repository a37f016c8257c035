#include <csignal>
#include <format>

#include "tests/support/search_cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using SweepTest = SearchCliFixture;

TEST_F(SweepTest, PrintsARowForEachPairThatFitsOnceAndInOrder) {
  EXPECT_THAT(
      splitAtSeparator(
          '\n', captureStdout("lifesearch sweep --boxes 3,10x1,3x3 --grids 2..3,12,20x11 -j3")),
      ElementsAre(StartsWith("box_width,box_height,grid_width,grid_height,seeds,best,winner,"),
                  StartsWith("3,3,3,3,512,11,*.*/.*./.*.,"),
                  "3,3,12,12,512,596,***/.**/***,8,596,66,2,40,3,oscillates,B3/S23,dead,births,,",
                  StartsWith("3,3,20,11,"), StartsWith("10,1,12,12,"),
                  StartsWith("10,1,20,11,1024,2580,.********.,")));
}

TEST_F(SweepTest, LeavesTheColumnsEmptyWhereNoSeedQualifies) {
  EXPECT_THAT(captureStdout("lifesearch sweep --boxes 2 --grids 5 --period 7 -o chart.svg"),
              EndsWith("unsettled\n2,2,5,5,16,,,,,,,,,,B3/S23,dead,births,,\n"));
}

TEST_F(SweepTest, SavesTheDocumentsOfTheSameSearchesRunAlone) {
  const std::string options = " --objective peak --torus --top 2 --census";
  EXPECT_EQ(
      captureStdout("lifesearch sweep --boxes 2..4 --grids 4..6 -j4 --json -o all.json" + options),
      captureStdout("lifesearch sweep --boxes 2..4 --grids 4..6 -j1 --json" + options));
  const std::vector<Result> results = loadResults(directory / "all.json");
  ASSERT_EQ(results.size(), 9U);
  for (int i = 0; i < 9; ++i) {
    EXPECT_EQ(
        serializeResult(results[i]),
        captureSearchJson(std::format("{0} {0} {1} {1}{2}", 2 + (i / 3), 4 + (i % 3), options)));
  }
  EXPECT_EQ(splitAtSeparator('\n', captureStdout("lifesearch verify all.json")).size(), 9U);
}

TEST_F(SweepTest, ChartsALineForEachBox) {
  EXPECT_EQ(runShell("lifesearch sweep --boxes 2,3 --grids 3..6 -o square.svg").status, 0);
  EXPECT_THAT(readTestFile("square.svg"),
              AllOf(HasSubstr(">2x2 box<"), HasSubstr(">3x3 box<"), HasSubstr("most births"),
                    HasSubstr("side of the grid")));
  EXPECT_EQ(runShell("lifesearch sweep --boxes 2 --grids 3,5x4 -o mixed.svg").status, 0);
  EXPECT_THAT(readTestFile("mixed.svg"), HasSubstr("cells in the grid"));
}

TEST_F(SweepTest, ChartDrawsTheSameFromSavedResultsInAnyOrder) {
  EXPECT_EQ(runShell("lifesearch sweep --boxes 2,3 --grids 3,4 -o swept.svg").status, 0);
  writeTestFile("all.json", std::format("[{},{},{},{}]", captureSearchJson("2 2 4 4"),
                                        captureSearchJson("3 3 4 4"), captureSearchJson("2 2 3 3"),
                                        captureSearchJson("3 3 3 3")));
  EXPECT_EQ(captureStdout("lifesearch chart all.json saved.svg"), "");
  EXPECT_EQ(readTestFile("saved.svg"), readTestFile("swept.svg"));
}

TEST_F(SweepTest, ChartRejectsMixedOrUnfinishedResults) {
  writeTestFile("mixed.json", std::format("[{},{}]", captureSearchJson("2 2 4 4"),
                                          captureSearchJson("2 2 5 5 --torus")));
  expectFailure("lifesearch chart mixed.json chart.svg", 1, "differs from the first");
  expectFailure("lifesearch chart mixed.json chart.gif", 2, "'chart.gif'");
  EXPECT_EQ(runShell("lifesearch 4 4 6 6 --shard 1/2 --checkpoint half.json").status, 0);
  expectFailure("lifesearch chart half.json chart.svg", 1, "not finished");
  EXPECT_FALSE(fileExists("chart.svg"));
}

TEST_F(SweepTest, RejectsInvalidArgumentsBeforeAnyOutput) {
  expectFailure("lifesearch sweep --boxes 3", 2, "--grids is missing");
  expectFailure("lifesearch sweep --boxes 5..3 --grids 8", 2, "'5..3'");
  expectFailure("lifesearch sweep --boxes 3, --grids 8", 2, "--boxes");
  expectFailure("lifesearch sweep --boxes 9 --grids 3..8", 2, "none of --boxes 9");
  expectFailure("lifesearch sweep --boxes 3,3x2 --grids 8 --symmetry C4", 2, "square");
  expectFailure("lifesearch sweep --boxes 3,8 --grids 8", 2, "2^64");
  expectFailure("lifesearch sweep --boxes 1..999 --grids 1..999 --rules life,seeds,maze", 2,
                "at most 1000000");
  expectFailure("lifesearch sweep --boxes 3 --grids plane --torus", 2, "--torus");
  expectFailure("lifesearch sweep --boxes 3 --grids plane,8 -o chart.svg", 2, "the plane");
  expectFailure("lifesearch sweep --boxes 3 --grids 8 -o best.rle", 2, "'best.rle'");
  expectFailure("lifesearch sweep --boxes 3 --grids 8 -o no/chart.svg", 1, "no/chart.svg");
}

TEST_F(SweepTest, KeepsTheRowsBeforeASearchThatFails) {
  const ProcessResult sweep =
      runShell("lifesearch sweep --boxes 3 --grids 3,4,12,5 --max-ticks 89 -j4 -o part.json");
  EXPECT_EQ(sweep.status, 1);
  EXPECT_THAT(splitAtSeparator('\n', sweep.out),
              ElementsAre(StartsWith("box"), StartsWith("3,3,3,3,"), StartsWith("3,3,4,4,")));
  EXPECT_THAT(sweep.err, HasSubstr("seed ***/.*./..*"));
  EXPECT_EQ(loadResults(directory / "part.json").size(), 2U);
}

TEST_F(SweepTest, StreamsItsRowsAndKeepsThemWhenInterrupted) {
  Process sweep("exec lifesearch sweep --boxes 3,7 --grids 7 -j2 -o part.json >rows.csv",
                directory);
  ASSERT_TRUE(waitUntil(
      [&] { return fileExists("rows.csv") && readTestFile("rows.csv").contains(",113,"); }));
  sweep.sendSignal(SIGTERM);
  const ProcessResult stopped = sweep.wait();
  EXPECT_EQ(stopped.status, 143);
  EXPECT_THAT(stopped.err, HasSubstr("1 of 2 searches"));
  EXPECT_EQ(loadResultFile("part.json").getBestScore(), 113);
}

TEST_F(SweepTest, TakesThePlaneAmongItsGrids) {
  EXPECT_THAT(splitAtSeparator('\n', captureStdout("lifesearch sweep --boxes 3 --grids 3,plane")),
              ElementsAre(EndsWith(",fate,rule,border,objective,ships,unsettled"),
                          StartsWith("3,3,3,3,512,11,"),
                          "3,3,,,512,63096,***/.*./*..,5,63096,1104,2,319,116,escapes,B3/S23,"
                          "plane,births,6,0"));
  EXPECT_EQ(runShell("lifesearch sweep --boxes 2,3 --grids plane -o chart.svg").status, 0);
  EXPECT_THAT(readTestFile("chart.svg"), HasSubstr("side of the box"));
}

TEST_F(SweepTest, ResumesInterruptedSearchFromCheckpoint) {
  const std::string sweep = "lifesearch sweep --boxes 3,5x4,2 --grids 7 --top 3 --census --json";
  Process stopped("exec " + sweep + " --engine world -j1 --checkpoint c.json --save-every 0.001",
                  directory);
  ASSERT_TRUE(waitUntil([&] {
    const auto saved =
        fileExists("c.json") ? loadResults(directory / "c.json") : std::vector<Result>{};
    return saved.size() > 1 && saved[1].partial.coveredSeedCount > 0;
  }));
  stopped.sendSignal(SIGINT);
  EXPECT_THAT(stopped.wait().err, AllOf(HasSubstr("saved in 'c.json'"),
                                        HasSubstr("5x4 box, 7x7 grid, the best so far is")));
  expectFailure("lifesearch 5 4 7 7 --top 3 --census -o c.json", 1, "unfinished search");
  expectFailure("lifesearch sweep --boxes 3 --grids 8 --checkpoint c.json", 1, "another search");

  const ProcessResult resumed = runShell(sweep + " --checkpoint c.json");
  EXPECT_THAT(resumed.err, HasSubstr("resumed   5x4 box"));
  EXPECT_EQ(resumed.out, captureStdout(sweep));
  EXPECT_EQ(readTestFile("c.json"), resumed.out);
}

TEST_F(SweepTest, EstimatesAndWarnsOfALongRun) {
  EXPECT_THAT(captureStdout("lifesearch sweep --boxes 2,3 --grids 4..9 --estimate"),
              testing::MatchesRegex("about [0-9.]+ (ms|seconds)\n"));
  const Process sweep("exec lifesearch sweep --boxes 3,7 --grids 7 -j1", directory);
  EXPECT_TRUE(waitUntil([&] { return sweep.readStderr().contains("this sweep will take"); }));
}

}  // namespace
}  // namespace lifesearch
