#include <sys/resource.h>

#include <csignal>

#include "tests/support/cli_fixture.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;
using ConvertTest = CliFixture;

TEST_F(ConvertTest, KeepsTheGridInRle) {
  EXPECT_EQ(captureStdout("lifesearch convert best.txt best.RLE && cat best.RLE"),
            "x = 12, y = 12, rule = B3/S23:P12,12\n4$4b3o$5b2o$4b3o!\n");
  EXPECT_EQ(captureStdout("lifesearch convert best.RLE -"), readTestFile("best.txt"));
}

TEST_F(ConvertTest, KeepsFrameWithoutAddingGrid) {
  EXPECT_EQ(captureStdout("lifesearch convert glider.rle - --to cells"),
            "!Name: glider\n.O.\n..O\nOOO\n");
  EXPECT_EQ(captureStdout("lifesearch convert glider.rle - --to lif"),
            "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n");
  EXPECT_EQ(captureStdout("lifesearch convert - - --format cells --to rle", "...\n.O\n\n"),
            "x = 3, y = 2, rule = B3/S23\n$bo!\n");
}

TEST_F(ConvertTest, GivesACommandThatReplaysTheGameWhereTheFileAloneDoesNot) {
  const std::string universe = " --grid 9x7 --rule B36/S23 --torus";
  const std::string births = captureStdout("lifesearch score glider.rle" + universe);
  const std::string convert = "lifesearch convert glider.rle" + universe + " ";
  for (const char* output :
       {"a.txt --to txt", "\"it's.cells\" --to cells", "a.life --to lif", "a.dat --to cells"}) {
    const std::string err = runShell(convert + output).err;
    ASSERT_THAT(err, HasSubstr("lifesearch score"));
    EXPECT_EQ(captureStdout(err.substr(err.find("lifesearch score"))), births);
  }
  EXPECT_THAT(runShell("lifesearch convert - a.lif", "*   \n\n").err, HasSubstr("does not keep"));
}

TEST_F(ConvertTest, FailureLeavesOutputUnchanged) {
  const std::string before = readTestFile("best.txt");
  expectFailure("lifesearch convert glider.rle best.txt --grid 101x40", 2, "at most 100x40");
  expectFailure("lifesearch convert glider.rle best.txt --torus", 2, "needs a grid");
  expectFailure("lifesearch convert missing.rle best.txt", 1, "missing.rle");
  EXPECT_EQ(readTestFile("best.txt"), before);
  expectFailure("lifesearch convert best.txt a.png", 2, "'a.png' has an unknown extension");
  expectFailure("lifesearch convert best.txt no/a.rle", 1, "cannot write 'no/a.rle'");
  expectFailure("lifesearch convert best.txt - >/dev/full", 1, "cannot write");
}

TEST_F(ConvertTest, RejectsFormatThatLosesUniverse) {
  expectFailure("lifesearch convert glider.rle a.txt", 2,
                "cannot store a pattern on the plane; use .rle");
  expectFailure("lifesearch convert best.txt a.cells --torus", 2, "cannot store a torus");
  expectFailure("lifesearch convert glider.rle a.lif --rule HighLife", 2,
                "cannot store the rule B36/S23");
  expectFailure("lifesearch 3 3 12 12 --rule B36/S23 -o a.txt", 2, "--to txt");
  EXPECT_EQ(captureStdout("ls"), "best.txt\nglider.rle\n");
  EXPECT_THAT(runShell("lifesearch convert glider.rle a.txt --to txt").err,
              HasSubstr("score a.txt --plane"));
  EXPECT_THAT(runShell("lifesearch convert best.txt a.cells").err,
              HasSubstr("score a.cells --grid 12x12"));
}

TEST_F(ConvertTest, RleKeepsItsNameAuthorAndComments) {
  const std::string rle = "#N Bar\n#O Nobody\n#C one\n#C   two\nx = 3, y = 1, rule = B3/S23\n3o!\n";
  writeTestFile("a.rle", rle);
  EXPECT_EQ(captureStdout("lifesearch convert a.rle a.rle && cat a.rle"), rle);
  EXPECT_THAT(captureStdout("lifesearch convert - - --to rle", rle + "#C three\n"),
              HasSubstr("two\n#C three\nx"));
}

TEST_F(ConvertTest, RejectsLossyOverwriteOfInput) {
  writeTestFile("wide.txt", std::string(150, '*'));
  writeTestFile("post.rle", "I found this:\nx = 3, y = 1\n3o!\n");
  writeTestFile("noted.lif", "#Life 1.05\n#D A note\n#P 0 0\n***\n");
  const std::string before = captureStdout("ln -s wide.txt link.txt && cat *");
  for (const char* operands :
       {"wide.txt wide.txt", "wide.txt link.txt", "- wide.txt <wide.txt", "post.rle post.rle",
        "noted.lif noted.lif", "glider.rle glider.rle --to gif",
        "glider.rle glider.rle --generations 1", "best.txt best.txt --to lif"}) {
    expectFailure(std::string("lifesearch convert ") + operands, 2, "would lose some of its data");
  }
  EXPECT_EQ(captureStdout("cat *"), before);
}

TEST_F(ConvertTest, NeverOverwritesUnfinishedCheckpoint) {
  const std::string shard =
      captureStdout("lifesearch 3 3 12 12 --shard 1/2 -q --checkpoint c.json && cat c.json");
  EXPECT_NE(runShell("lifesearch convert glider.rle c.json --to rle").status, 0);
  EXPECT_EQ(readTestFile("c.json"), shard);
}

TEST_F(ConvertTest, WritesALaterGeneration) {
  EXPECT_THAT(captureStdout("lifesearch convert glider.rle - --to rle --generations 1001"),
              testing::EndsWith("x = 3, y = 3, rule = B3/S23\nobo$b2o$bo!\n"));
  EXPECT_EQ(captureStdout("lifesearch convert - - --generations 1", "   \n***\n   \n"),
            " * \n * \n * \n");
}

TEST_F(ConvertTest, AStreamIsWrittenToAndNeverReplaced) {
  EXPECT_EQ(captureStdout(
                "echo precious >log; lifesearch convert xp2_7 /dev/stdout --to lif >>log; cat log"),
            "precious\n#Life 1.06\n0 0\n0 1\n0 2\n");
  EXPECT_EQ(
      captureStdout(
          "{ echo a; lifesearch convert '*' /dev/fd/3 --to lif; echo z; } >log 3>&1; cat log"),
      "a\n#Life 1.06\n0 0\nz\n");
}

TEST_F(ConvertTest, ReusesTemporaryFileOfKilledSave) {
  // The test binary does not handle SIGXFSZ, so the process is killed during the write.
  const auto saveUntilKilled = [this] {
    const rlimit zeroLimit{0, 0};
    setrlimit(RLIMIT_CORE, &zeroLimit);
    setrlimit(RLIMIT_FSIZE, &zeroLimit);
    writeTestFile("a.rle", "3o!");
  };
  for (int i = 0; i < 3; ++i) EXPECT_EXIT(saveUntilKilled(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(captureStdout("ls -A | grep -c tmp"), "1\n");
  EXPECT_EQ(captureStdout("lifesearch convert glider.rle a.rle && ls -A"),
            "a.rle\nbest.txt\nglider.rle\n");
}

TEST_F(ConvertTest, WritesPopulationTable) {
  const std::string table = "generation,population,births,deaths\n0,3,0,0\n1,4,1,0\n2,4,0,0\n";
  EXPECT_EQ(captureStdout("lifesearch convert '**/*.' - --to csv"), table);
  EXPECT_EQ(captureStdout("lifesearch convert '***' blinker.csv --generations 1"), "");
  EXPECT_EQ(readTestFile("blinker.csv"), "generation,population,births,deaths\n0,3,0,0\n1,3,2,2\n");
  expectFailure("lifesearch convert '.**/**./.*.' r.csv --max-ticks 10", 1, "--generations");
  writeTestFile("grid.csv", "0,1,0\n0,1,0\n0,1,0\n");
  expectFailure("lifesearch convert grid.csv grid.csv", 2, "would lose");
}

}  // namespace
}  // namespace lifesearch
