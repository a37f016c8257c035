#include <format>

#include "tests/support/search_cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using PlaneSearchCommandTest = SearchCliFixture;

/// The tick limit is low enough that the R-pentomino and its predecessors are unsettled.
const std::string kShortPlaneSearch = "3 3 --plane --max-ticks 200";

TEST_F(PlaneSearchCommandTest, ReportsFinalObjectsOfWinner) {
  const ProcessResult search =
      runShell("lifesearch 3 3 --plane --objective lifespan -o r.json -o r.rle");
  EXPECT_EQ(search.out, "1104\n");
  EXPECT_THAT(search.err, AllOf(HasSubstr("8 blocks, 6 gliders"), Not(HasSubstr("unsettled"))));
  EXPECT_THAT(readTestFile("r.json"),
              AllOf(HasSubstr(R"("max_ticks":100000)"), HasSubstr(R"("ships":6,"objects":{)"),
                    HasSubstr(R"("xs4_33":8)"),
                    HasSubstr(R"("unsettled": {"seeds":0,"first":[],"growth":[]})")));
  EXPECT_THAT(readTestFile("r.rle"),
              AllOf(HasSubstr("longest lifespan, 3x3 box, plane"), HasSubstr("lifespan 1104"),
                    HasSubstr("rule = B3/S23\n")));
  EXPECT_EQ(captureStdout("lifesearch score r.rle"), "63096\n");
  EXPECT_EQ(captureStdout("lifesearch 3 3 --plane -o - | lifesearch score -"), "63096\n");
}

TEST_F(PlaneSearchCommandTest, CountsUnsettledSeedsAndSaysSoEvenWhenQuiet) {
  const ProcessResult search = runShell("lifesearch -q --census -o r.json " + kShortPlaneSearch);
  EXPECT_EQ(search.status, 0);
  const PartialResult partialResult = loadResultFile("r.json").partial;
  ASSERT_GT(partialResult.unsettled.seedCount, 0U);
  EXPECT_THAT(search.err,
              AllOf(HasSubstr(std::format("{} seeds", partialResult.unsettled.seedCount)),
                    HasSubstr("unsettled; the first is ***/.*./*..")));
  std::uint64_t seedCount = partialResult.unsettled.seedCount;
  for (const auto& [score, count] : partialResult.census) seedCount += count;
  EXPECT_EQ(seedCount, 512U);
}

TEST_F(PlaneSearchCommandTest, EveryOutputOfAScoreHasTheUnsettledCount) {
  const std::string options = " --max-ticks 1000 --objective lifespan";
  const std::string search = "lifesearch 3 3 --plane" + options;
  const auto hasCount = HasSubstr("24 seeds are unsettled");
  EXPECT_THAT(runShell(search + " -o r.json -o r.rle -o r.rles -o r.cells -o r.svg -o r.csv").err,
              hasCount);
  EXPECT_EQ(runShell(search + " --objects -o o.rles -o o.svg -o o.csv").status, 0);
  EXPECT_EQ(runShell("lifesearch sweep --boxes 2,3 --grids plane -o sweep.svg" + options).status,
            0);
  EXPECT_EQ(runShell("lifesearch chart r.json chart.svg").status, 0);
  for (const char* path :
       {"r.rle", "r.rles", "r.cells", "r.svg", "o.rles", "o.svg", "sweep.svg", "chart.svg"}) {
    EXPECT_THAT(readTestFile(path), hasCount) << path;
  }
  EXPECT_THAT(readTestFile("r.csv"),
              AllOf(HasSubstr(",rle,unsettled\n"), testing::EndsWith(",24\n")));
  EXPECT_THAT(readTestFile("o.csv"), AllOf(HasSubstr(",rle,unsettled,"), HasSubstr("!\",24,")));
  EXPECT_THAT(captureStdout("lifesearch verify r.json"), hasCount);
  EXPECT_THAT(runShell("lifesearch merge r.json").err, hasCount);
}

TEST_F(PlaneSearchCommandTest, FindsTheSmallestUnsettledSeed) {
  EXPECT_EQ(captureStdout("lifesearch --fate unsettled --objective fewest-cells --top 2 --census "
                          "-o r.json -o r.csv " +
                          kShortPlaneSearch),
            "5\n");
  EXPECT_THAT(readTestFile("r.csv"), HasSubstr("\n1,5,5,,,,,,unsettled,,,***/.*./*..,"));
  EXPECT_THAT(captureStdout("lifesearch verify r.json"), HasSubstr(": 5 from 512"));
}

TEST_F(PlaneSearchCommandTest, TakesAnObjectByNameApgcodeOrPattern) {
  const std::string search = "3 3 --plane --objective fewest-cells --becomes ";
  const std::string document = captureSearchJson(search + "Glider");
  EXPECT_THAT(document, AllOf(HasSubstr(R"("becomes":"xq4_153")"), HasSubstr(R"("best": 5)")));
  writeTestFile("mine", readTestFile("glider.rle"));
  for (const std::string object : {"xq4_153", "glider.rle", "mine", "'.*./..*/***'"}) {
    EXPECT_EQ(captureSearchJson(search + object), document) << object;
  }
}

TEST_F(PlaneSearchCommandTest, ListsObjectsAsATableAStreamAndAGallery) {
  const ProcessResult search =
      runShell("lifesearch 3 3 --plane --objects -o o.csv -o o.rles -o o.svg");
  EXPECT_THAT(search.err, HasSubstr("first seed"));
  const std::vector<std::string> rows = splitAtSeparator('\n', readTestFile("o.csv"));
  EXPECT_EQ(rows.front(), "code,name,seeds,cells,seed,rle,unsettled,count,period,population,dx,dy");
  EXPECT_THAT(rows, Contains(AllOf(StartsWith("xs4_33,block,"), HasSubstr(",3,**./*../...,"))));
  EXPECT_EQ(splitAtSeparator('\n', captureStdout("lifesearch score o.rles")).size(),
            (rows.size() - 1) / 2);  // The rle field of each record has two lines.
  EXPECT_THAT(readTestFile("o.svg"), AllOf(HasSubstr("beehive"), HasSubstr("glider")));
}

TEST_F(PlaneSearchCommandTest, ShardsMergeToTheWholeDocument) {
  const std::string search = kShortPlaneSearch + " --objects --census --top 5";
  for (const int shard : {1, 2, 3}) {
    EXPECT_EQ(captureStdout(std::format("lifesearch {0} --shard {1}/3 --checkpoint s{1}.json",
                                        search, shard)),
              "");
  }
  EXPECT_EQ(runShell("lifesearch verify s?.json").status, 0);
  EXPECT_EQ(captureStdout("lifesearch merge s3.json s1.json s2.json --json"),
            captureSearchJson(search));
  EXPECT_EQ(runShell("lifesearch merge s2.json -o part.json").status, 1);
  EXPECT_EQ(captureSearchJson(search + " --checkpoint part.json"), captureSearchJson(search));
}

TEST_F(PlaneSearchCommandTest, RejectsCheckpointWithDifferentTickLimit) {
  EXPECT_EQ(runShell("lifesearch --checkpoint c.json " + kShortPlaneSearch).status, 0);
  expectFailure("lifesearch 3 3 --plane --checkpoint c.json", 1, "at most 200 ticks");
}

// Release 2.0 wrote these files. Its period limit left a period-298 spaceship unsettled.
TEST_F(PlaneSearchCommandTest, AcceptsStoredUnsettledSeedThatNowSettles) {
  const std::string search =
      "4 3 --plane --max-cells 3 --max-ticks 400 --checkpoint old.json "
      "--rule B2k3-ejkn4ciknqt5-akqr/S01e2ae3-aceq4cikqtyz5-cek6cin7 ";
  for (const auto& [name, options] :
       {std::pair("unproved-ship", "--objective lifespan"),
        {"unproved-ship-as-winner", "--fate unsettled --objective fewest-cells --top 5"}}) {
    const std::string document = readFile(
        std::format("{}/tests/data/checkpoints/format-3/{}.json", LIFESEARCH_SOURCE_DIR, name));
    writeTestFile("old.json", document);
    EXPECT_THAT(captureStdout("lifesearch verify old.json"),
                HasSubstr("left seed *..*/..../.*.. unsettled, but it settles at generation 0"));
    EXPECT_EQ(captureStdout("lifesearch merge old.json --json"), document);
    EXPECT_EQ(captureSearchJson(search + options), document);
  }
}

TEST_F(PlaneSearchCommandTest, VerifyReplaysUnsettledSeedsAndTheSeedsOfObjects) {
  writeTestFile("good.json", captureSearchJson(kShortPlaneSearch + " --objects"));
  const RankedSeed block = loadResultFile("good.json").partial.objects.at("xs4_33").smallestSeed;

  Result forged = loadResultFile("good.json");
  forged.partial.unsettled.smallestSeeds.insert(block);
  writeTestFile("bad.json", serializeResult(forged));
  expectFailure("lifesearch verify bad.json", 1, "is listed as unsettled");

  forged = loadResultFile("good.json");
  forged.partial.objects.at("xq4_153").smallestSeed = block;
  writeTestFile("bad.json", serializeResult(forged));
  expectFailure("lifesearch verify bad.json", 1, "is listed for xq4_153");

  forged = loadResultFile("good.json");
  ++forged.winners.front().objects["xs4_33"];
  writeTestFile("bad.json", serializeResult(forged));
  expectFailure("lifesearch verify bad.json", 1, "/winners/0/objects");
}

}  // namespace
}  // namespace lifesearch
