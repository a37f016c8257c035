#include <format>
#include <fstream>
#include <random>

#include "search/seeds/seed_space.h"
#include "search/serialization/checksum.h"
#include "tests/support/search_cli_fixture.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;

class MergeTest : public SearchCliFixture {
 protected:
  /// Writes the checkpoint "2of4.json" for shard 2/4.
  void runShard(int index, int count, const std::string& options = "") const {
    EXPECT_EQ(
        captureStdout(std::format("lifesearch {0} --shard {1}/{2} --checkpoint {1}of{2}.json {3}",
                                  search, index, count, options)),
        "");
  }

  /// Writes a checkpoint of shard `index`/`count` with no finished chunks.
  void writeUnstartedShard(const std::string& name, int index, int count) {
    writeTestFile(name, serializeResult(Result(SeedSpace(loadResultFile("1of4.json").problem),
                                               {index, count})));
  }

  std::string search = "5 4 5 6 --top 4 --census";
};

TEST_F(MergeTest, JoinsShardsInAnyOrderAndCountsNothingTwice) {
  for (const int index : {1, 2, 4}) runShard(index, 4);
  runShard(3, 4, "--engine world");
  runShard(1, 2);
  writeUnstartedShard("old.json", 2, 4);
  const std::string whole = captureSearchJson(search);
  for (const std::string files :
       {"?of4.json", "4of4.json 2of4.json 1of4.json 3of4.json", "old.json ?of4.json 2of4.json",
        "1of4.json 3of4.json 4of4.json 1of2.json"}) {
    EXPECT_EQ(captureStdout("lifesearch merge --json " + files), whole) << files;
  }
  EXPECT_EQ(captureStdout("lifesearch merge ?of4.json -o merged.rle"),
            captureStdout("lifesearch " + search));
  EXPECT_EQ(captureStdout("lifesearch score merged.rle"), captureStdout("lifesearch " + search));
}

TEST_F(MergeTest, ALoneShardIsNeverCompleteEvenIfItHoldsEveryChunk) {
  search = "1 3 3 3";
  for (const int index : {1, 2, 3}) runShard(index, 3);
  EXPECT_THAT(readTestFile("3of3.json"), HasSubstr("\"complete\": false"));
  EXPECT_EQ(captureStdout("lifesearch merge 1of3.json 2of3.json 3of3.json"), "4\n");
}

TEST_F(MergeTest, SaysWhichShardsAreMissingOrUnfinished) {
  runShard(1, 4);
  writeUnstartedShard("2of4.json", 2, 4);
  expectFailure("lifesearch merge ?of4.json", 1, "shards 3-4 of 4 are missing");
  expectFailure("lifesearch merge ?of4.json -o part.json", 1, "shard 2 of 4 is unfinished");
  EXPECT_EQ(captureSearchJson(search + " --checkpoint part.json"), captureSearchJson(search));
}

TEST_F(MergeTest, RejectsIncompatibleInputs) {
  runShard(1, 2);
  runShard(2, 3);
  writeTestFile("other.json", captureSearchJson("3 3 3 3"));
  expectFailure("lifesearch merge 1of2.json 2of3.json", 1, "shares only some of its chunks");
  expectFailure("lifesearch merge 1of2.json other.json", 1, "different searches");
  expectFailure("lifesearch merge 1of2.json -o 1of2.json", 2, "would replace");
}

class VerifyTest : public SearchCliFixture {
 protected:
  VerifyTest() { writeTestFile("good.json", document); }

  std::string document = captureSearchJson("3 3 12 12 --top 2 --census --max-cells 8");
};

TEST_F(VerifyTest, AcceptsValidResultAndReportsWhatIsUnchecked) {
  const ProcessResult verified =
      runShell("tr -d ' \\n' <good.json >dense.json && lifesearch verify dense.json");
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out, HasSubstr("596 from 511 of 511 seeds"));
  EXPECT_THAT(verified.err, HasSubstr("does not repeat the search"));
}

TEST_F(VerifyTest, ReportsCauseOfEachInvalidEdit) {
  struct Edit {
    std::string from;
    std::string to;
    std::string cause;
  };
  const std::vector<Edit> edits = {
      {R"("births":596)", R"("births":597)", "on replay it scores 596"},
      {R"("peak":40)", R"("peak":41)", "/winners/0/peak is 41, but should be 40"},
      {R"("best": 596)", R"("best": 600)", "/best is 600, but should be 596"},
      {R"("***",".**","***")", R"("***",".**")", "a winner of this search cannot be"},
      {R"("***",".**","***")", R"("***","***","***")", "a winner of this search cannot be"},
      {R"("covered": 511)", R"("covered": 510)", "cover 510 seeds of 511"},
      {R"("covered": 511)", R"("covered": -1)", "covered cannot be -1"},
      {R"("seeds": 511)", R"("seeds": 512)", "/seeds is 512"},
      {R"("chunks": )", R"("chunks": 7)", "/chunks is 7"},
      {"[[0,", "[[1,", "/complete is true, but should be false"},
      {"[[0,", "[[0,7", "outside shard 1/1"},
      {R"("top":2)", R"("top":2,"walls":4)", "'walls' needs a newer lifesearch"},
      {R"("best")", R"("note": 1, "best")", "checksum"},
      {"[596,2]", "[596,1]", "fewer seeds"},
      {"[596,2]", "[597,2]", "beats the best"},
      {"[595,2]", "[594,2]", "checksum"},
      {"[12,12]", "[2,2]", "does not fit"},
      {R"("top":2)", R"("top":0)", "top cannot be 0"},
      {R"("objective":"births")", R"("objective":"\u001b")", "objective cannot be"},
      {R"("winners")", R"("losers")", "'winners' not found"},
      {document, std::string(100'000, '['), "not a result"},
      {document, "[]", "not a result"},
      {document, "[" + document + ",7]", "result 2 of 'bad.json'"}};
  for (const Edit& edit : edits) {
    std::string bad = document;
    writeTestFile("bad.json", bad.replace(bad.find(edit.from), edit.from.size(), edit.to));
    expectFailure("lifesearch verify bad.json", 1, edit.cause);
  }
}

TEST_F(VerifyTest, AcceptsKeysInAnotherOrderAndKeysOfALaterRelease) {
  const std::string key = R"("format": 4,)";
  std::string moved = document;
  moved.erase(moved.find(key), key.size());
  writeTestFile("moved.json", moved.insert(moved.find(R"("checksum")"), key));
  EXPECT_EQ(serializeResult(loadResultFile("moved.json")), document);

  const std::string body = document.substr(0, document.find(R"("checksum")")) + R"("later": [1])";
  writeTestFile("later.json",
                std::format(R"({}, "checksum": "{}"}})", body, computeTextChecksum(body + "}")));
  EXPECT_EQ(serializeResult(loadResultFile("later.json")), document);
}

TEST_F(VerifyTest, RejectsUnboundedInput) {
  expectFailure("lifesearch verify /dev/zero", 1, "not JSON at byte 1");
  expectFailure("(echo [; yes 0,) | lifesearch verify /dev/stdin", 1, "not a result");
  expectFailure(R"((echo '{"a":['; yes ,,,,,,,,) | lifesearch verify /dev/stdin)", 1, "values");
}

TEST_F(VerifyTest, RecountsTheSeedsOfFinishedChunks) {
  for (const std::string shard : {"1/3", "2/3"}) {
    EXPECT_EQ(
        captureStdout("rm -f s.json; lifesearch 5 4 5 4 --checkpoint s.json --shard " + shard), "");
    EXPECT_THAT(captureStdout("lifesearch verify s.json"), HasSubstr("100% of shard " + shard));
    Result overcounted = loadResultFile("s.json");
    ++overcounted.partial.coveredSeedCount;
    writeTestFile("s.json", serializeResult(overcounted));
    expectFailure("lifesearch verify s.json", 1, "its finished chunks cover");
  }
}

TEST_F(VerifyTest, ContinuesAfterInvalidFile) {
  const ProcessResult verified = runShell("lifesearch verify missing.json good.json");
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("good.json: ok"));
  EXPECT_THAT(verified.err, HasSubstr("missing.json"));
}

TEST_F(VerifyTest, CorruptByteIsRejectedOrHasNoEffect) {
  constexpr std::string_view kBytes = "0123456789-.e\"[]{},: *\xFF";
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = document;
    damaged[random() % damaged.size()] = kBytes[random() % kBytes.size()];
    std::ofstream(directory / "bad.json") << damaged;
    try {
      EXPECT_EQ(serializeResult(loadResultFile("bad.json")), document) << damaged;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), HasSubstr("is rejected")) << damaged;
    }
  }
}

}  // namespace
}  // namespace lifesearch
