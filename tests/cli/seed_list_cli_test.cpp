#include "tests/support/search_cli_fixture.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SeedListCliTest : public SearchCliFixture {
 protected:
  /// Writes the 511 non-empty 3x3 patterns to "list", `copyCount` times.
  void writeSeedList(int copyCount = 1) {
    std::string text;
    for (int i = 0; i < 511 * copyCount; ++i) {
      for (int bit = 0; bit < 9; ++bit) {
        text += (((i % 511) + 1) >> bit & 1) != 0 ? '*' : '.';
        if (bit % 3 == 2) text += bit == 8 ? '\n' : '/';
      }
    }
    writeTestFile("list", text);
  }
};

TEST_F(SeedListCliTest, StreamAndFileGiveTheSameDocument) {
  writeSeedList(40);
  const std::string options = " --grid 12 --top 50 --census -j2";
  const std::string expected = captureSearchJson("--seeds list" + options);
  EXPECT_THAT(expected, AllOf(HasSubstr(R"("complete": true, "seeds": 20440, "covered": 20440)"),
                              HasSubstr(R"("best": 596)"), HasSubstr(R"({"index":)")));
  EXPECT_EQ(captureStdout("cat list | lifesearch --json --seeds -" + options), expected);
  EXPECT_EQ(
      parseResult(captureStdout("gzip <list | lifesearch --json --seeds /dev/stdin" + options))
          .winners,
      parseResult(expected).winners);
}

TEST_F(SeedListCliTest, SearchesItsOwnOutputInTheUniverseOfThatFile) {
  const std::string best =
      captureStdout("lifesearch 3 3 9 8 --torus --rule B36/S23 --top 9 -o top.rles");
  EXPECT_EQ(captureStdout("lifesearch --seeds top.rles -o top.csv"), best);
  EXPECT_THAT(readTestFile("top.csv"), AllOf(HasSubstr(",index\n"), HasSubstr(":T9,8")));
  EXPECT_EQ(captureStdout("lifesearch --seeds best.txt"), "596\n");
  EXPECT_EQ(captureStdout("lifesearch --seeds xq4_153 --objective final"), "5\n");
}

TEST_F(SeedListCliTest, ReportsInvalidEntriesAndKeepsTheOthers) {
  writeTestFile("list",
                "x = 2, y = 1\n2q!\nx = 2, y = 2\n2o$2o!\nx = 3, y = 1, rule = B36/S23\n3o!\n"
                "x = 20, y = 1\n20o!\nx = 3, y = 3\n3o$b2o$3o!\n2o$o");
  for (const std::string source : {"list", "- <list"}) {
    const ProcessResult run = runShell("lifesearch --grid 12 --json -o r.json --seeds " + source);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, AllOf(HasSubstr("line 2: "), HasSubstr("line 5: its rule is B36/S23"),
                               HasSubstr("line 7: a 20x1 pattern does not fit"),
                               HasSubstr("line 11: the last pattern is truncated"),
                               HasSubstr("4 patterns of the list were rejected")));
    EXPECT_THAT(run.out, AllOf(HasSubstr(R"("complete": false, "seeds": 6, "covered": 2)"),
                               HasSubstr(R"({"index":5,"rows":["***",".**","***"])")));
    EXPECT_EQ(runShell("lifesearch verify r.json && rm r.json").status, 0);
  }
}

TEST_F(SeedListCliTest, StopKeepsTheResultOfAStreamThatIsStillOpen) {
  ASSERT_EQ(runShell("mkfifo pipe").status, 0);
  // The shell opens the pipe for writing too, so the stream never ends.
  const ProcessResult run = runShell(
      "exec 3<>pipe; printf '**/**\\n***/.**/***\\n' >&3; "
      "lifesearch --seeds pipe --grid 12 --time-limit 0.5 -o r.json");
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(captureStdout("lifesearch verify r.json"), HasSubstr("596 so far from 2 seeds"));
}

TEST_F(SeedListCliTest, ShardsMergeWithoutTheListAndAChangedListIsRejected) {
  writeSeedList();
  const std::string search = "--seeds list --objects --top 3 --max-ticks 100";
  const std::string expected = captureSearchJson(search);
  EXPECT_EQ(captureStdout("lifesearch " + search + " --shard 1/2 --checkpoint 1.json"), "");
  EXPECT_EQ(captureStdout("lifesearch " + search + " --shard 2/2 --checkpoint 2.json"), "");
  writeTestFile("list", '*' + readTestFile("list").replace(0, 2, "*"));
  expectFailure("lifesearch " + search + " --shard 1/2 --checkpoint 1.json", 1, "restore the list");
  EXPECT_EQ(captureStdout("rm list; lifesearch verify -q ?.json && lifesearch merge ?.json --json"),
            expected);
}

TEST_F(SeedListCliTest, RejectsBadInput) {
  writeSeedList();
  expectFailure("lifesearch --seeds - </dev/null", 1, "standard input is empty; a list of seeds");
  expectFailure("printf '# no results\\n\\n' | lifesearch --seeds -", 1, "has no pattern; a list");
  expectFailure("lifesearch --seeds list --grid 2", 1, "line 1: a 3x3 pattern does not fit");
  expectFailure("lifesearch --seeds missing", 1, "cannot read 'missing'");
  expectFailure("lifesearch --seeds - --checkpoint c.json <list", 2, "in a regular file");
  expectFailure("lifesearch --seeds - --estimate <list", 2, "in a regular file");
  expectFailure("lifesearch --seeds list --sample 5", 2, "takes no sample");
}

}  // namespace
}  // namespace lifesearch
