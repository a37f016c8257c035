#include <algorithm>

#include "render/playback.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/terminal.h"

namespace lifesearch {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using AnimateTest = CliFixture;

constexpr const char* kRestoreScreenSequence = "\033[?25h\033[?1049l";
/// The delay is so long that only a key press advances the viewer.
constexpr const char* kSlowViewerCommand = "lifesearch animate best.txt --delay 600000";

TEST_F(AnimateTest, APipeGetsPlainFrames) {
  EXPECT_EQ(captureStdout("lifesearch animate - --generations 1 --delay 0", "\n***\n\n"),
            "+---+\n|   |\n|***|\n|   |\n+---+\ngeneration 0  population 3  births 0\n"
            "+---+\n| * |\n| * |\n| * |\n+---+\ngeneration 1  population 3  births 2\n");
}

TEST_F(AnimateTest, PlaysToTheFirstRepeatAndSaysHowTheGameEnded) {
  EXPECT_THAT(captureStdout("lifesearch animate best.txt --delay 0"),
              EndsWith("generation 68  population 3  births 596\n"
                       "The game oscillates with period 2 from generation 66.\n"));
  EXPECT_THAT(captureStdout("lifesearch animate best.txt --delay 0 --generations 70 --max-ticks 5"),
              EndsWith("generation 70  population 3  births 600\n"));
  expectFailure("lifesearch animate best.txt --delay 0 --max-ticks 67 >frames", 1, "not repeated");
}

TEST_F(AnimateTest, PatternWithoutGridRunsOnPlaneAndViewIgnoresEscapingShips) {
  EXPECT_THAT(captureStdout("lifesearch animate glider.rle --delay 0 --generations 400"),
              EndsWith("+.....+\n:     :\n:  *  :\n:   * :\n: *** :\n:     :\n+.....+\n"
                       "generation 400  population 5  births 800\n"));
  // A glider and a block, far apart by then.
  EXPECT_THAT(
      captureStdout("lifesearch animate - --delay 0 --generations 400", "2o$2o4$6bo$7bo$5b3o!"),
      EndsWith("+....+\n:    :\n: ** :\n: ** :\n:    :\n+....+\n"
               "generation 400  population 9  births 800\n"));
  EXPECT_THAT(captureStdout("lifesearch animate '*******' --delay 0"),
              EndsWith("The game is still from generation 14.\nIt leaves 4 beehives.\n"));
}

TEST_F(AnimateTest, SteppingBackShowsTheSameFrameAsBefore) {
  for (const Pattern& seed :
       {Pattern::ofRows({".**", "**.", ".*."}), Pattern::fromWorld(makePuzzleWinner())}) {
    const View view{{-40, -40, 40, 40}};
    const View shown = seed.universe.grid ? View{{0, 0, 12, 12}} : view;
    Playback playback(seed, {.generations = 150});
    std::vector<std::pair<std::string, std::vector<CellState>>> frames;
    do {
      frames.emplace_back(playback.formatStatus(), playback.getScene().computeCellStates(shown));
    } while (playback.advance());
    for (frames.pop_back(); !frames.empty(); frames.pop_back()) {
      playback.stepBack();
      ASSERT_EQ(playback.formatStatus(), frames.back().first);
      ASSERT_EQ(playback.getScene().computeCellStates(shown), frames.back().second);
    }
  }
}

TEST_F(AnimateTest, DrawsOversizedActiveRegionInBrailleUnderUtf8) {
  const std::string command = " lifesearch animate - --delay 600000 <tall.rle";
  writeTestFile("tall.rle", "2o$2o43$2o$2o!");
  // The first block straddles two lines: the bottom dots of one, and the top dots of the next.
  Terminal unicode("NO_COLOR=1 LC_ALL=C.UTF-8" + command, directory);
  const std::string frame = unicode.waitForText("q quit");
  EXPECT_THAT(frame, testing::AllOf(HasSubstr("\u28C0"), HasSubstr("\u2809")));
  EXPECT_THAT(frame, Not(HasSubstr("cells a dot")));
  unicode.sendKeys("q");
  Terminal ascii("LC_ALL=C" + command, directory);
  EXPECT_THAT(ascii.waitForText("q quit"), HasSubstr("3x3 cells a dot"));
  ascii.sendKeys("q");
}

TEST_F(AnimateTest, AWorldIsLeftAtTheLastGenerationShown) {
  World world = makeWorldFromRows({"...", "***", "..."});
  testing::internal::CaptureStdout();
  world.animate(1);
  EXPECT_EQ(std::ranges::count(testing::internal::GetCapturedStdout(), '*'), 6);
  EXPECT_THAT(formatWorldRows(world), testing::Each(".*."));
}

TEST_F(AnimateTest, ATerminalGetsThreeColoursAndKeepsTheLastFrame) {
  Terminal terminal("lifesearch animate best.txt --delay 0", directory);
  const std::string frames = terminal.waitForText(kRestoreScreenSequence);
  for (const char* cell : {"\033[38;5;118m*", "\033[38;5;34m*", "\033[38;5;130m."}) {
    EXPECT_THAT(frames, HasSubstr(cell));
  }
  EXPECT_THAT(frames, Not(HasSubstr("\033[2J")));
  EXPECT_THAT(terminal.wait().out, HasSubstr("births 596\r\nThe game oscillates"));
}

TEST_F(AnimateTest, HonoursNoColor) {
  Terminal terminal("NO_COLOR=1 lifesearch animate best.txt --delay 0", directory);
  EXPECT_THAT(terminal.waitForText("births 596"), Not(HasSubstr("\033[38")));
}

TEST_F(AnimateTest, HandlesKeysWhenPatternIsPipedIn) {
  Terminal terminal("cat best.txt | lifesearch animate - --delay 600000", directory);
  terminal.waitForText("space pause");
  const auto pressKey = [&](const char* key, const char* expectedText) {
    terminal.sendKeys(key);
    terminal.waitForText(expectedText);
  };
  pressKey(" ", "space resume");
  pressKey("n", "generation 1 ");
  pressKey("nn", "generation 3 ");
  pressKey("b", "generation 2 ");
  pressKey("bbb", "generation 0  population 8  births 0");
  pressKey("n", "generation 1 ");
  pressKey("+", "(300000 ms)");
  pressKey("-", "(600000 ms)");
  pressKey(" ", "space pause");
  pressKey("q", kRestoreScreenSequence);
  const ProcessResult processResult = terminal.wait();
  EXPECT_EQ(processResult.status, 0);
  EXPECT_THAT(processResult.out, EndsWith("generation 1  population 7  births 3\r\n"));
  EXPECT_TRUE(terminal.isInLineMode());
}

TEST_F(AnimateTest, CtrlCRestoresTheTerminal) {
  Terminal terminal(std::string("exec ") + kSlowViewerCommand, directory);
  terminal.waitForText("q quit");
  EXPECT_FALSE(terminal.isInLineMode());
  terminal.sendKeys("\x03");
  terminal.waitForText(kRestoreScreenSequence);
  EXPECT_EQ(terminal.wait().status, 130);
  EXPECT_TRUE(terminal.isInLineMode());
}

TEST_F(AnimateTest, CtrlZRestoresTheTerminalUntilItResumes) {
  Terminal terminal(kSlowViewerCommand + std::string("; echo suspended; read line; fg"), directory);
  terminal.waitForText("q quit");
  terminal.sendKeys("\x1A");
  EXPECT_THAT(terminal.waitForText("suspended"), HasSubstr(kRestoreScreenSequence));
  EXPECT_TRUE(terminal.isInLineMode());
  terminal.sendKeys("\n");
  terminal.waitForText("generation 0 ");
  EXPECT_FALSE(terminal.isInLineMode());
  terminal.sendKeys("q");
  EXPECT_EQ(terminal.wait().status, 0);
}

TEST_F(AnimateTest, AWorldLargerThanTheWindowIsFollowedPannedAndScaled) {
  Terminal terminal(kSlowViewerCommand + std::string(" --grid 200x100"), directory, {83, 25});
  const std::string frame = terminal.waitForText("q quit");
  EXPECT_EQ(std::ranges::count(frame, '*'), 8);
  EXPECT_EQ(std::ranges::count(frame, '\n'), 24);
  EXPECT_THAT(frame, HasSubstr("columns 59-138, rows 39-58"));
  terminal.sendKeys("\033[C");
  terminal.waitForText("columns 80-159, rows 39-58");
  terminal.sendKeys("f");
  terminal.waitForText("columns 59-138");
  terminal.resize({83, 7});
  terminal.waitForText("2x2 cells a dot");
  terminal.sendKeys("q");
  terminal.waitForText(kRestoreScreenSequence);
  EXPECT_THAT(terminal.wait().out, HasSubstr("2x2 cells a dot"));
}

}  // namespace
}  // namespace lifesearch
