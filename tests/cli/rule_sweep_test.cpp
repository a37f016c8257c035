#include <format>
#include <set>

#include "engine/rule_range.h"
#include "support/spool.h"
#include "tests/support/search_cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using RuleSweepTest = SearchCliFixture;

/// Also checks that each rule equals the one that its notation parses to.
std::set<std::string> listRules(std::string_view text) {
  const RuleRange range = RuleRange::parse(text);
  std::set<std::string> notations;
  for (std::uint64_t index = 0; index < range.size(); ++index) {
    const Rule rule = range.getRule(index);
    EXPECT_EQ(rule, Rule::parse(rule.toString()));
    notations.insert(rule.toString());
  }
  return notations;
}

TEST(RuleRangeTest, TotalisticRangeVariesNeighbourCounts) {
  EXPECT_EQ(listRules("B3/S23..B3678/S2378").size(), 32U);
  EXPECT_THAT(listRules("Life..HighLife"), ElementsAre("B3/S23", "B36/S23"));
}

TEST(RuleRangeTest, NonTotalisticRangeVariesHenselLetters) {
  EXPECT_THAT(listRules("B3/S2-ai3..B3/S23"),
              ElementsAre("B3/S2-a3", "B3/S2-ai3", "B3/S2-i3", "B3/S23"));
  EXPECT_EQ(listRules("B3/S2-i3..B36/S23").size(), 128U);
}

TEST(SpoolTest, StreamsSpilledBytesBetweenAppends) {
  Spool spool;
  std::string expected;
  for (const char fill : {'a', 'b', 'c', 'd', 'e'}) {
    const std::string bytes((Spool::kMaxBufferBytes / 2) + 7, fill);
    spool.append(bytes);
    expected += bytes;
    const ByteStream stream = spool.openStream("end");
    std::string actual;
    for (std::string block = stream(); !block.empty(); block = stream()) actual += block;
    EXPECT_TRUE(actual == expected + "end") << fill;
  }
}

TEST_F(RuleSweepTest, EachRuleHasTheResultOfItsOwnSearch) {
  writeTestFile("rules.txt", "# comment\r\nSeeds\r\n\r\nB3/S23..B36/S23 # two rules\r\n");
  const std::string sweep = "lifesearch sweep --boxes 3 --grids 6 -j3 -o all.json --rules ";
  EXPECT_EQ(captureStdout(sweep + "@rules.txt"), captureStdout(sweep + "B2/S,life,highlife"));
  const std::vector<Result> results = loadResults(directory / "all.json");
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(serializeResult(results[0]), captureSearchJson("3 3 6 6 --rule B2/S"));
  EXPECT_EQ(serializeResult(results[2]), captureSearchJson("3 3 6 6 --rule B36/S23"));
}

TEST_F(RuleSweepTest, CsvListsTheObjectsOfEachRule) {
  EXPECT_THAT(splitAtSeparator('\n', captureStdout("lifesearch sweep --boxes 2 --grids plane "
                                                   "--rules B3/S23,B3/S --objects")),
              ElementsAre(EndsWith(",unsettled,objects"), EndsWith(",0,xs4_33"), EndsWith(",0,")));
}

TEST_F(RuleSweepTest, RejectsInvalidListsBeforeAnyOutput) {
  const std::string sweep = "lifesearch sweep --boxes 2 --grids 4 --rules ";
  writeTestFile("rules.txt", "life\nB9/S\n");
  expectFailure(sweep + "@rules.txt", 2, "rules.txt, line 2");
  expectFailure(sweep + "''", 2, "rule");
  expectFailure(sweep + "B36/S23..B3/S23", 2, "is empty");
  expectFailure(sweep + "B3a/S..B345/S23", 2, "at most 1000000");
  expectFailure(sweep + "life --rule B2/S", 2, "conflicts");
  expectFailure(sweep + "life,seeds -o chart.svg", 2, "mix the rules");
  expectFailure(sweep + "life,seeds --shard 1/3 --checkpoint c.json", 2, "3 shards");
}

TEST_F(RuleSweepTest, MergedShardsEqualTheWholeSweep) {
  const std::string sweep = "lifesearch sweep --boxes 2,3 --grids 5 --rules B3/S23..B3678/S23";
  for (int index = 1; index <= 3; ++index) {
    const std::string shard = std::format("{0} --shard {1}/3 --checkpoint {1}.json", sweep, index);
    const std::string rows = captureStdout(shard);
    EXPECT_EQ(captureStdout(shard), rows);
  }
  EXPECT_EQ(captureStdout("lifesearch merge 3.json 1.json 2.json -o all.json"),
            captureStdout(sweep));
  EXPECT_EQ(readTestFile("all.json"), captureStdout(sweep + " --json"));
  EXPECT_EQ(splitAtSeparator('\n', captureStdout("lifesearch verify 1.json 2.json 3.json")).size(),
            16U);

  expectFailure("lifesearch merge 1.json 3.json", 1, "shard 2 of 3 is missing");
  expectFailure("lifesearch merge 1.json 1.json 2.json 3.json", 1, "both shard 1/3");
  expectFailure(sweep + " --checkpoint 1.json", 1, "shard 1/3 of a sweep");
  expectFailure("lifesearch 2 2 4 4 -o 1.json", 1, "unfinished");
  EXPECT_EQ(runShell(sweep + " --torus --shard 2/3 --checkpoint torus.json").status, 0);
  expectFailure("lifesearch merge 1.json torus.json 3.json", 1, "different sweeps");
}

TEST_F(RuleSweepTest, MergeRejectsUnfinishedShard) {
  const std::string sweep = "lifesearch sweep --boxes 3 --grids 3,12 --max-ticks 20";
  EXPECT_EQ(runShell(sweep + " --shard 1/2 --checkpoint 1.json").status, 0);
  EXPECT_EQ(runShell(sweep + " --shard 2/2 --checkpoint 2.json").status, 1);
  expectFailure("lifesearch merge 1.json 2.json", 1, "shard 2 of 2 is unfinished");
}

TEST_F(RuleSweepTest, ResumesSweepCheckpointOfFormat3) {
  writeTestFile("c.json",
                readFile(LIFESEARCH_SOURCE_DIR "/tests/data/checkpoints/sweep-format-3.json"));
  const std::string sweep = "lifesearch sweep --boxes 3 --grids 3,4,12,5";
  EXPECT_THAT(captureStdout("lifesearch verify c.json"), HasSubstr("so far"));
  EXPECT_EQ(captureStdout(sweep + " --checkpoint c.json"), captureStdout(sweep));
}

}  // namespace
}  // namespace lifesearch
