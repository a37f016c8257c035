#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>

#include "tests/support/process.h"
#include "tests/support/table.h"

// The tables credit each value to its source: the puzzle, which is question 131689 on Code Golf
// Stack Exchange; OEIS A294241; LifeWiki; a brute force; or an independent search program.

namespace lifesearch {
namespace {

enum Column : std::uint8_t { kArguments, kBest, kWinner, kCost };

class KnownAnswerTest : public testing::TestWithParam<TableRow> {};

TEST_P(KnownAnswerTest, Holds) {
  const TableRow& row = GetParam();
  const TemporaryDirectory directory;
  const ProcessResult search =
      runShellCommand("lifesearch -o result.json " + row[kArguments], directory);
  EXPECT_EQ(search.status, 0) << search.err;
  EXPECT_EQ(search.out, row[kBest] + "\n");
  if (row[kWinner] == "-") return;
  std::string rows;
  for (const std::string& line : splitAtSeparator('/', row[kWinner])) rows += '"' + line + "\",";
  rows.back() = ']';
  EXPECT_THAT(readFile(directory / "result.json"), testing::HasSubstr("\"rows\":[" + rows));
}

std::string formatKnownAnswerName(const testing::TestParamInfo<TableRow>& test) {
  std::string name = test.param[kArguments];
  std::erase(name, '-');
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::vector<TableRow> readKnownAnswers(bool isSlow) {
  std::vector<TableRow> rows = readTable("known-answers.tsv");
  rows.append_range(readTable("plane-answers.tsv"));
  std::erase_if(rows, [&](const TableRow& row) { return (row[kCost] == "slow") != isSlow; });
  return rows;
}

INSTANTIATE_TEST_SUITE_P(Table, KnownAnswerTest,
                         testing::ValuesIn(readKnownAnswers(/*isSlow=*/false)),
                         formatKnownAnswerName);
INSTANTIATE_TEST_SUITE_P(CI_ONLY_Table, KnownAnswerTest,
                         testing::ValuesIn(readKnownAnswers(/*isSlow=*/true)),
                         formatKnownAnswerName);

}  // namespace
}  // namespace lifesearch
