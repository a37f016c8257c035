#include <format>

#include "tests/support/search_cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using ObjectsCommandTest = SearchCliFixture;

TEST_F(ObjectsCommandTest, CountsOccurrencesAndDescribesEachObject) {
  // The R-pentomino leaves 8 blocks and 6 gliders.
  writeTestFile("seeds.rle", "b2o$2o$bo!\n2o$2o!\n");
  EXPECT_THAT(captureSearchJson("--seeds seeds.rle --objects"),
              AllOf(HasSubstr(R"({"code":"xs4_33","seeds":2,"count":9,)"),
                    HasSubstr(R"({"code":"xq4_153","seeds":1,"count":6,)"),
                    HasSubstr(R"("period":4,"population":5,"velocity":[1,1]})")));
}

TEST_F(ObjectsCommandTest, FitsTheTableIn100Columns) {
  const ProcessResult search = runShell("lifesearch 16 16 --plane --sample 20 --objects");
  const std::string table = search.err.substr(search.err.find("\nobjects "));
  EXPECT_THAT(table, AllOf(HasSubstr("count  share"), HasSubstr("block")));
  for (const std::string& line : splitAtSeparator('\n', table)) EXPECT_LE(line.size(), 100U);
}

TEST_F(ObjectsCommandTest, GivesNoCountToResumedCheckpointOfEarlierFormat) {
  writeTestFile("old.json",
                readFile(LIFESEARCH_SOURCE_DIR "/tests/data/checkpoints/format-3/plane.json"));
  EXPECT_THAT(captureSearchJson("4 3 --plane --objective period --objects --top 3 --census "
                                "--max-ticks 300 --checkpoint old.json -o o.csv -o o.svg"),
              Not(HasSubstr(R"("count")")));
  EXPECT_THAT(readTestFile("o.csv"), HasSubstr(",,4,5,1,1\n"));
  EXPECT_THAT(readTestFile("o.svg"), Not(HasSubstr("share")));
}

TEST_F(ObjectsCommandTest, MergesShardsOfFilteredDistinctSearch) {
  for (const std::string filter :
       {"--contains xq --contains block", "--reaches pi", "--becomes 'traffic light'"}) {
    const std::string search = "4 3 --plane --top 4 --distinct --objects " + filter;
    EXPECT_EQ(captureStdout(std::format("rm -f s?.json; for i in 1 2; do lifesearch {} --shard "
                                        "$i/2 --checkpoint s$i.json; done; "
                                        "lifesearch merge s2.json s1.json --json -o all.json",
                                        search)),
              captureSearchJson(search));
    EXPECT_EQ(runShell("lifesearch verify all.json").status, 0) << filter;
    std::ignore = runShell("rm all.json");
  }
}

TEST_F(ObjectsCommandTest, RejectsInvalidTargets) {
  expectFailure("lifesearch 3 3 12 12 --reaches pi", 2, "only on the plane");
  expectFailure("lifesearch 3 3 --plane --becomes pi", 2, "not a settled object");
  expectFailure("lifesearch 3 3 --plane --becomes xp3", 2, "class of objects");
  expectFailure("lifesearch 3 3 --plane --becomes '**.....*./**......*/......***'", 2,
                "same velocity");
  expectFailure("lifesearch 3 3 --plane --distinct", 2, "add --top");
  expectFailure("lifesearch score best.txt --objects", 2, "only on the plane");
}

TEST_F(ObjectsCommandTest, ScoreListsPositionsAndSignedVelocities) {
  const std::string json = captureStdout(
      "lifesearch score '***....../*......**/.*.....**' "
      "--objects --json");
  EXPECT_THAT(json, HasSubstr(R"("placements":[{"code":"xq4_153","x":0,"y":0,"velocity":[-1,-1]},)"
                              R"({"code":"xs4_33","x":7,"y":1}])"));
  EXPECT_THAT(runShell("lifesearch score xq4_6frc").err,
              HasSubstr("LWSS: period 4, velocity (2,0)c/4"));
}

}  // namespace
}  // namespace lifesearch
