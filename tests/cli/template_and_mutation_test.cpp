#include "tests/support/search_cli_fixture.h"

#pragma GCC diagnostic ignored "-Wtrigraphs"  // Templates have consecutive question marks.

namespace lifesearch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using BasePatternCliTest = SearchCliFixture;

TEST_F(BasePatternCliTest, PrintsKnownAnswers) {
  const std::string search =
      "lifesearch --template '**...../**..???/....???/....???' --objective lifespan";
  EXPECT_EQ(captureStdout(search), "2266\n");
  EXPECT_EQ(captureStdout(search + " --fate dies"), "30\n");
  EXPECT_THAT(captureSearchJson("--mutate '.**/**./.*.' --changes 2 --objective lifespan"),
              testing::AllOf(HasSubstr(R"("seeds": 1226)"), HasSubstr(R"("best": 1108)")));
}

TEST_F(BasePatternCliTest, ReadsATemplateInEachFormat) {
  const std::string expected = captureSearchJson("--template '**.?/..??' --grid 9x8 --census");
  writeTestFile("t.rle", "#C Which cells?\nx = 4, y = 2\n2ob?$2b2?!\n");
  writeTestFile("t.cells", "!Name: t\nOO.?\n..??\n");
  writeTestFile("t.txt", "**.?\n..??\n");
  writeTestFile("rows", "**.?/..??\n");
  for (const char* source : {"t.rle", "t.cells", "t.txt", "rows", "- <t.cells", "'2ob?$2b2?!'"}) {
    EXPECT_EQ(captureSearchJson(std::string("--grid 9x8 --census --template ") + source), expected)
        << source;
  }
  writeTestFile("free", "??\n??\n");
  EXPECT_THAT(captureSearchJson("--template free"), HasSubstr(R"("plane":true)"));
}

TEST_F(BasePatternCliTest, UsesTheFilesUniverseUnlessOverridden) {
  writeTestFile("t.rle", "#CXRLE Pos=-4,-3\nx = 3, y = 1, rule = B36/S23:T8,6\no2?!\n");
  const auto loadProblem = [&](const std::string& options) {
    return parseResult(captureSearchJson("--template t.rle " + options)).problem;
  };
  EXPECT_EQ(loadProblem("").getUniverse().toString(), "B36/S23:T8,6");
  EXPECT_EQ(loadProblem("").seedTemplate.front(), "*??....");
  EXPECT_EQ(loadProblem("--rule B3/S23 --grid 10").getUniverse().toString(), "B3/S23:T10,10");
  EXPECT_EQ(loadProblem("--plane").getUniverse().toString(), "B36/S23");
  EXPECT_THAT(loadProblem("--plane").seedTemplate, ElementsAre("*??"));
}

TEST_F(BasePatternCliTest, MutationsAreClippedToTheGrid) {
  writeTestFile("corner.rle", "#CXRLE Pos=-5,-5\nx = 2, y = 2, rule = B3/S23:P10,10\n2o$2o!\n");
  EXPECT_EQ(parseResult(captureSearchJson("--mutate corner.rle --changes 1")).seedCount, 17U);
  EXPECT_EQ(captureStdout("lifesearch --mutate best.txt --changes 0"), "596\n");
}

TEST_F(BasePatternCliTest, ShardsMergeAndVerifyWithoutTheInput) {
  const std::string search = "--mutate glider.rle --changes 3 --grid 9 --top 4 --census";
  const std::string expected = captureSearchJson(search);
  EXPECT_EQ(captureStdout("lifesearch " + search + " --shard 1/2 --checkpoint 1"), "");
  EXPECT_EQ(captureStdout("lifesearch " + search + " --shard 2/2 --checkpoint 2"), "");
  EXPECT_EQ(captureStdout("rm glider.rle; lifesearch verify -q 1 2 && lifesearch merge 1 2 --json"),
            expected);
}

TEST_F(BasePatternCliTest, ConsoleSearchesATemplate) {
  EXPECT_THAT(
      runShell("lifesearch console", "search\n--template ???/???/??? --grid 12\nscore\n").out,
      HasSubstr("596"));
}

TEST_F(BasePatternCliTest, RejectsBadInput) {
  expectFailure("lifesearch --template glider.rle", 2, "3x3 template has no free cell; mark");
  expectFailure("lifesearch --template '70?!'", 2, "70 free cells, so 2^70 seeds; use at most 63");
  expectFailure("lifesearch --template '**??' --grid 3", 2, "4x1 pattern does not fit in a 3x3");
  expectFailure("lifesearch --template '**??' --max-cells 1", 2, "has 2 fixed live cells");
  expectFailure("lifesearch --template '**??' --symmetry C2", 2, "lacks symmetry C2");
  expectFailure("lifesearch --template '2000b?!'", 2, "2001x1 box is out of range");
  expectFailure("lifesearch --template '*?' --torus", 2, "add --grid NxM");
  expectFailure("lifesearch --template missing.rle", 1, "cannot read 'missing.rle'");
  expectFailure("lifesearch 3 3 9 9 --template '*?'", 2, "drop '3 3 9 9'");
  expectFailure("lifesearch 3 3 --grid 9", 2, "give the grid as X Y N M");
  expectFailure("lifesearch --template '*?' --mutate '**'", 2, "both select the seeds");
  expectFailure("lifesearch --mutate glider.rle", 2, "--changes K");
  expectFailure("lifesearch --mutate '9o$9o!' --changes 60", 2, "60 changes in 78 cells");
  expectFailure("lifesearch --mutate 'x = 2, y = 2\n!' --changes 1", 2, "is empty");
  expectFailure("lifesearch --mutate glider.rle --changes 1 --sample 9", 2, "takes no sample");
  expectFailure("lifesearch --mutate glider.rle --changes 1 --max-cells 3", 2, "at least 4 cells");
}

}  // namespace
}  // namespace lifesearch
