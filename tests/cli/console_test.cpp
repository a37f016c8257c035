#include "tests/support/cli_fixture.h"
#include "tests/support/terminal.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;
using ConsoleTest = CliFixture;

TEST_F(ConsoleTest, CreatesAnimatesAndSavesAWorld) {
  const std::string out =
      captureStdout("lifesearch console --delay 0",
                    "create\r\n***\r\n\r\n5x3\r\n4\n5\n1\nsave\nmy world.txt\nquit\nshow\n");
  EXPECT_THAT(out, HasSubstr("|     |\n| *** |\n|     |\n"));
  EXPECT_EQ(readTestFile("my world.txt"), "  *  \n  *  \n  *  \n");
}

TEST_F(ConsoleTest, PromptsAgainAfterInvalidInput) {
  const ProcessResult processResult =
      runShell("lifesearch console --delay 0",
               "9\ns\n1\n*x*\n * *\n\nwide\n2x2\n4x1\n5\n-1\n0\n3\na.png\n-\na.txt\n6\n3 3\n\n7\n");
  for (const char* expectedError :
       {"'9' is not", "'s' is not", "type it again", "not 'wide'", "does not fit", "not '-1'",
        "unknown extension", "N is missing"}) {
    EXPECT_THAT(processResult.err, HasSubstr(expectedError));
  }
  EXPECT_EQ(readTestFile("a.txt"), " * *\n");
}

TEST_F(ConsoleTest, AFailedLoadKeepsTheWorld) {
  writeTestFile("bad.rle", "z");
  EXPECT_THAT(runShell("lifesearch console best.txt", "2\nbad.rle\n2\nmissing\n3\ncopy.txt\n").err,
              HasSubstr("bad.rle, line 1"));
  EXPECT_EQ(readTestFile("copy.txt"), readTestFile("best.txt"));
}

TEST_F(ConsoleTest, AsksBeforeReplacingAFile) {
  writeTestFile("old.txt", "old");
  EXPECT_THAT(captureStdout("lifesearch console best.txt", "3\nold.txt\nmaybe\nn\n3\nold.txt\n"),
              HasSubstr("Replace old.txt?"));
  EXPECT_EQ(readTestFile("old.txt"), "old");
  EXPECT_THAT(captureStdout("lifesearch console best.txt", "3\nold.txt\nY\n"), HasSubstr("Saved"));
  EXPECT_EQ(readTestFile("old.txt"), readTestFile("best.txt"));
}

TEST_F(ConsoleTest, TakesTheWinnerOfASearch) {
  EXPECT_THAT(captureStdout("lifesearch console", "search\n3 3 12 12\nsave\nwinner.txt\n"),
              HasSubstr("12x12 grid, B3/S23, population 8"));
  EXPECT_EQ(readTestFile("winner.txt"), readTestFile("best.txt"));
  EXPECT_THAT(captureStdout("lifesearch console", "6\n3 3 --plane\n8\n"),
              HasSubstr("births    63096\n"));
}

TEST_F(ConsoleTest, TakesPastedRleAtTheMenuAndInCreateAndLoad) {
  for (const std::string choice : {"", "create\n", "load\n"}) {
    const std::string out = captureStdout("lifesearch console",
                                          choice + "#N R\nx = 3, y = 3\nb2o$2o$\nbo!\nscore\n7\n");
    EXPECT_THAT(out, HasSubstr("plane, B3/S23, population 5"));
    EXPECT_THAT(out, HasSubstr("lifespan  1103\n"));
    EXPECT_THAT(out, HasSubstr("8 blocks, 6 gliders"));
  }
}

TEST_F(ConsoleTest, PromptsForAmbiguousFormat) {
  writeTestFile("a.txt", "-X-\n-X-\n");
  EXPECT_THAT(captureStdout("lifesearch console a.txt", "cells\n"),
              HasSubstr("plane, B3/S23, population 2"));
  EXPECT_THAT(captureStdout("lifesearch console", "2\na.txt\nwhat\ntxt\n"),
              HasSubstr("3x2 grid, B3/S23, population 6"));
}

TEST_F(ConsoleTest, RejectsSaveFormatThatLosesUniverse) {
  EXPECT_THAT(runShell("lifesearch console glider.rle", "3\na.txt\na.rle\n").err,
              HasSubstr("use .rle"));
  EXPECT_EQ(captureStdout("ls a.*"), "a.rle\n");
}

TEST_F(ConsoleTest, ExitsOnEndOfInputAtAnyPrompt) {
  for (const char* input : {"", "1\n", "1\n*\n\n", "2\n", "3\n", "5\n", "6\n", "#N a\n"}) {
    const ProcessResult processResult = runShell("lifesearch console", input);
    EXPECT_EQ(processResult.status, 0) << input;
    EXPECT_EQ(processResult.err, "") << input;
  }
}

TEST_F(ConsoleTest, TheMenuWorksAgainAfterTheViewer) {
  Terminal terminal("lifesearch console glider.rle --delay 600000", directory);
  terminal.waitForText("plane, B3/S23");
  terminal.sendKeys("animate\n9\n");
  terminal.waitForText("q quit");
  terminal.sendKeys("q");
  terminal.waitForText("Choice: ");
  EXPECT_TRUE(terminal.isInLineMode());
  terminal.sendKeys("\x04");
  EXPECT_EQ(terminal.wait().status, 0);
}

TEST_F(ConsoleTest, CtrlCLeavesOnlyTheViewer) {
  Terminal terminal("exec lifesearch console glider.rle --delay 600000", directory);
  terminal.sendKeys("animate\n9\n");
  terminal.waitForText("q quit");
  terminal.sendKeys("\x03");
  terminal.waitForText("Choice: ");
  terminal.sendKeys("\x04");
  EXPECT_EQ(terminal.wait().status, 0);
}

}  // namespace
}  // namespace lifesearch
