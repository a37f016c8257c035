#include <format>

#include "support/text.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;
using ScoreTest = CliFixture;

TEST_F(ScoreTest, PrintsBirthsAloneAndReportsTheRest) {
  const ProcessResult score = runShell("lifesearch score best.txt");
  EXPECT_EQ(score.out, "596\n");
  EXPECT_THAT(
      score.err,
      HasSubstr("lifespan  66\nperiod    2\npeak      40\nfinal     3\nfate      oscillates"));
  EXPECT_EQ(runShell("lifesearch score best.txt -q").err, "");
}

TEST_F(ScoreTest, PrintsAWinnerObject) {
  EXPECT_EQ(captureStdout("lifesearch score best.txt --json"),
            R"({"rows":["***",".**","***"],"cells":8,"births":596,"lifespan":66,"period":2,)"
            R"("peak":40,"final":3,"fate":"oscillates"})"
            "\n");
}

TEST_F(ScoreTest, CentresAPastedPatternAsASearchDoes) {
  EXPECT_EQ(captureStdout("lifesearch score - --format rle --grid 12x12", "3o$b2o$3o!"), "596\n");
}

TEST_F(ScoreTest, OptionsOverrideTheFile) {
  // A glider has two births a tick, and crosses a torus in four ticks a cell.
  EXPECT_EQ(captureStdout("lifesearch score glider.rle --grid 8 --torus"), "64\n");
  EXPECT_EQ(captureStdout("lifesearch score glider.rle --rule B3/S23:T8,8"), "64\n");
  writeTestFile("torus.rle", "x = 3, y = 3, rule = B2/S:T8,8\nbo$2bo$3o!");
  EXPECT_EQ(captureStdout("lifesearch score torus.rle --rule Life"), "64\n");
  EXPECT_EQ(captureStdout("lifesearch score torus.rle --rule Life --grid 10"), "80\n");
  EXPECT_EQ(captureStdout("lifesearch score torus.rle --rule Life:P8"),
            captureStdout("lifesearch convert torus.rle - --to txt | lifesearch score -"));
}

TEST_F(ScoreTest, RejectsInvalidInputWithCause) {
  writeTestFile("bad.rle", "o\nz");
  expectFailure("lifesearch score glider.rle --torus", 2, "--grid");
  expectFailure("lifesearch score glider.rle --grid 2x9", 2, "does not fit in a 2x9 grid");
  expectFailure("lifesearch score glider.rle --grid 9 --rule Life:T8", 2, "does not match");
  expectFailure("lifesearch score glider.rle --torus --rule Life:P8", 2, "dead border");
  expectFailure("lifesearch score best.txt --format gif", 2, "'gif'");
  expectFailure("lifesearch score best.txt --max-ticks 67", 1, "not repeated after 67 ticks");
  expectFailure("lifesearch score missing.txt", 1, "cannot read 'missing.txt'");
  expectFailure("lifesearch score bad.rle", 1, "bad.rle, line 2: unexpected 'z'");
  expectFailure("lifesearch score -", 1, "standard input is empty");
}

TEST_F(ScoreTest, SanitizesEscapeSequencesFromFile) {
  writeTestFile("a.rle", "x = 1, y = 1, rule = \x1B[2J\no!");
  expectFailure("lifesearch score a.rle", 1, "rule '?[2J'");
}

TEST_F(ScoreTest, EachPastedFileIsScoredOrRejectedWithCause) {
  const std::vector<TableRow> rows = readTable("formats/pasted.tsv");
  ASSERT_FALSE(rows.empty());
  for (const TableRow& row : rows) {
    const std::string command = std::format(
        "lifesearch score {} --grid 12x12 -q {}",
        quoteForShell(LIFESEARCH_SOURCE_DIR "/tests/data/formats/pasted/" + row[0]), row[1]);
    if (row[2] == "refuse") {
      const ProcessResult processResult = runShell(command);
      EXPECT_EQ(processResult.status, 1) << command;
      EXPECT_EQ(processResult.out, "") << command;
      // The word must be in the cause, and not just in the file's name.
      EXPECT_THAT(processResult.err.substr(processResult.err.find(row[0]) + row[0].size()),
                  HasSubstr(row[3]));
    } else {
      EXPECT_EQ(captureStdout(command), row[2] + '\n') << command;
    }
  }
}

TEST_F(ScoreTest, APatternWithNoGridIsOnThePlane) {
  const ProcessResult acorn = runShell("lifesearch score -", "x = 7, y = 3\nbo$3bo$2o2b3o!");
  EXPECT_EQ(acorn.out, "774823\n");
  EXPECT_THAT(acorn.err, HasSubstr("lifespan  5206\n"));
  EXPECT_THAT(acorn.err,
              HasSubstr("ships     13\nleaves    41 blinkers, 34 blocks, 30 beehives, 13 gliders"));
  EXPECT_THAT(captureStdout("lifesearch score glider.rle --json"),
              HasSubstr(R"("ships":1,"objects":{"xq4_153":1})"));
}

TEST_F(ScoreTest, PlaneOptionOverridesPatternGrid) {
  EXPECT_EQ(captureStdout("lifesearch score - --plane --objective lifespan", " **\n** \n * \n"),
            "1103\n");
  expectFailure("lifesearch score best.txt --plane --grid 20", 2, "--plane");
  expectFailure("lifesearch score best.txt --plane --torus", 2, "--plane");
}

TEST_F(ScoreTest, AnUnsettledPatternHasNoScore) {
  expectFailure("lifesearch score '.**/**./.*.' --max-ticks 1104", 1,
                "not settled after 1104 ticks");
}

TEST_F(ScoreTest, PrintsJsonForSingleUnsettledPattern) {
  const ProcessResult score = runShell("lifesearch score '.**/**./.*.' --max-ticks 100 --json");
  EXPECT_EQ(score.status, 1);
  EXPECT_THAT(score.out, testing::StartsWith(R"({"error":"the game has not settled after 100 )"));
  EXPECT_THAT(score.out, testing::EndsWith(",\"fate\":\"unsettled\"}\n"));
}

TEST_F(ScoreTest, SuggestsMaxTicksOnlyWhereItHelps) {
  expectFailure("lifesearch score '**********' --max-ticks 10", 1,
                "lifespan 2 and period 15 need 17 ticks; raise --max-ticks");
  expectFailure("lifesearch score best.txt --max-ticks 10", 1, "10 ticks; raise --max-ticks");
  const std::string message = runShell("lifesearch score '**/..*' --rule B2/S").err;
  EXPECT_THAT(message, HasSubstr("the population limit"));
  EXPECT_THAT(message, testing::Not(HasSubstr("--max-ticks")));
}

TEST_F(ScoreTest, TakesAnApgcodeOrRowsUnlessAFileHasThatName) {
  EXPECT_EQ(captureStdout("lifesearch score '***/.**/***' --grid 12"), "596\n");
  EXPECT_EQ(captureStdout("lifesearch score xp2_7 --objective period"), "2\n");
  writeTestFile("xp2_7", readTestFile("best.txt"));
  EXPECT_EQ(captureStdout("lifesearch score xp2_7"), "596\n");
}

TEST_F(ScoreTest, ReportsInferredGridOfTrimmedTextWorld) {
  EXPECT_THAT(runShell("lifesearch score - -q", "\n ***\n\n").err, HasSubstr("taken as 4x3"));
}

TEST_F(ScoreTest, PrintsOneLinePerPatternAndContinuesAfterFailure) {
  writeTestFile("many.rle", "3o!\nx = 1, y = 1\noz!\nb2o$2o$bo!\n#C last\n2o$2o!\n");
  const std::string command = "lifesearch score best.txt many.rle missing xq4_153 --max-ticks 100";
  const ProcessResult processResult = runShell(command);
  EXPECT_EQ(processResult.status, 1);
  EXPECT_EQ(processResult.out, "596\n4\nerror\nunsettled\n0\nerror\n2\n");
  EXPECT_THAT(splitAtSeparator('\n', processResult.err),
              testing::ElementsAre(HasSubstr("many.rle, line 3: unexpected 'z'"),
                                   HasSubstr("many.rle, line 4: the game has not settled"),
                                   HasSubstr("cannot read 'missing'")));
  const std::vector<std::string> lines = splitAtSeparator('\n', runShell(command + " --json").out);
  ASSERT_EQ(lines.size(), 7);
  EXPECT_THAT(lines[1], HasSubstr(R"("objects":{"xp2_7":1})"));
  EXPECT_THAT(lines[2], testing::StartsWith(R"({"error":"many.rle, line 3)"));
  EXPECT_THAT(lines[3], HasSubstr(R"("fate":"unsettled")"));
}

TEST_F(ScoreTest, PrintsOneLinePerListOrStreamEntry) {
  const auto scoreInput = [&](const std::string& input) {
    return runShell("lifesearch score - --objective fewest-cells", input).out;
  };
  EXPECT_EQ(scoreInput("***/.*x/***\n***/.**/***\n"), "error\n8\n");
  EXPECT_EQ(scoreInput("code\nxs4_33\n"), "error\n4\n");
  EXPECT_EQ(scoreInput("***\n**/*.\n"), "3\n3\n");
  EXPECT_EQ(scoreInput("3o!\n3O!\nB2O$2O$BO!\n3q!\n4o!\n"), "3\nerror\nerror\nerror\n4\n");
  EXPECT_EQ(scoreInput("3o!\nxq4_153\n4o!\n***/.**/***\n"), "3\n5\n4\n8\n");
}

TEST_F(ScoreTest, RejectsTruncatedApgcode) {
  expectFailure("lifesearch score xp15_4r4z4r", 1, "truncated");
  expectFailure("lifesearch score xs6_69", 1, "truncated");
  EXPECT_EQ(captureStdout("lifesearch score xp15_4r4z4r4 --rule B/S --objective lifespan"), "1\n");
}

TEST_F(ScoreTest, AQuietSearchStillSaysHowToReplayAFileThatLosesItsGrid) {
  EXPECT_THAT(runShell("lifesearch 3 3 12 12 -q -o a.cells").err,
              HasSubstr("lifesearch score a.cells --grid 12x12"));
  EXPECT_THAT(runShell("lifesearch 3 3 12 12 -q --torus -o a.txt -o a.rle --to txt").err,
              HasSubstr("lifesearch score a.txt --torus"));
}

TEST_F(ScoreTest, ThreadsKeepTheOrderOfAStream) {
  // Rows of many lengths, whose simulation times differ greatly.
  std::string stream;
  std::string cells;
  for (int i = 0; i < 400; ++i) {
    stream += std::format("{}o!\n", 1 + (i * 37 % 60));
    cells += std::format("{}\n", 1 + (i * 37 % 60));
  }
  EXPECT_EQ(captureStdout("gzip | lifesearch score - -j4 --objective fewest-cells", stream), cells);
}

TEST_F(ScoreTest, PrintsScoresBeforeEndOfStream) {
  EXPECT_EQ(captureStdout("yes '3o!' | lifesearch score - 2>/dev/null | head -n 3"), "4\n4\n4\n");
}

TEST_F(ScoreTest, RejectsUnboundedAndCorruptInput) {
  expectFailure("lifesearch score /dev/zero", 1, "over the limit of 128 MiB");
  expectFailure("gzip <glider.rle | head -c 30 | lifesearch score -", 1, "gzip data is damaged");
}

}  // namespace
}  // namespace lifesearch
