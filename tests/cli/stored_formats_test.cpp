#include <format>

#include "tests/support/brute_force.h"
#include "tests/support/search_cli_fixture.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

/// The files of each format were written by the release that introduced it.
class StoredFormatTest : public SearchCliFixture, public testing::WithParamInterface<int> {
 protected:
  [[nodiscard]] static std::vector<TableRow> readSearchTable() {
    return readTable(std::format("checkpoints/format-{}/searches.tsv", GetParam()));
  }

  [[nodiscard]] static std::string readStoredDocument(const std::string& name) {
    return readFile(std::format("{}/tests/data/checkpoints/format-{}/{}.json",
                                LIFESEARCH_SOURCE_DIR, GetParam(), name));
  }
};

TEST_P(StoredFormatTest, PartialCheckpointOfEachSeedSpaceResumesToStoredResult) {
  ASSERT_GE(readSearchTable().size(), 8U);
  for (const TableRow& row : readSearchTable()) {
    SCOPED_TRACE(row[0]);
    writeTestFile("c.json", readStoredDocument(row[0]));
    const Result half = loadResultFile("c.json");
    EXPECT_EQ(half.plan.formatVersion, GetParam());
    EXPECT_GT(half.partial.coveredSeedCount, 0U);
    EXPECT_LT(half.partial.coveredSeedCount, half.seedCount);
    EXPECT_THAT(captureStdout("lifesearch verify c.json"), testing::HasSubstr("so far"));
    EXPECT_EQ(captureSearchJson(row[1] + " --checkpoint c.json"),
              readStoredDocument(row[0] + ".finished"));
  }
}

TEST_P(StoredFormatTest, AFinishedResultVerifiesAndIsWhatANewSearchFinds) {
  for (const TableRow& row : readSearchTable()) {
    SCOPED_TRACE(row[0]);
    writeTestFile("old.json", readStoredDocument(row[0] + ".finished"));
    EXPECT_EQ(runShell("lifesearch verify old.json").status, 0);
    writeTestFile("new.json", captureSearchJson(row[1]));
    Result expected = loadResultFile("new.json");
    if (GetParam() < 4) {  // These formats have no occurrence counts.
      for (auto& [code, entry] : expected.partial.objects) entry.occurrenceCount = 0;
    }
    EXPECT_EQ(makeComparableResult(loadResultFile("old.json")), makeComparableResult(expected));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, StoredFormatTest,
                         testing::Range(1, SearchPlan::kLatestFormatVersion + 1));

}  // namespace
}  // namespace lifesearch
