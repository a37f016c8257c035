#include <gtest/gtest.h>

#include <format>
#include <sstream>

#include "engine/world.h"
#include "tests/support/process.h"
#include "tests/support/random_rule.h"

namespace lifesearch {
namespace {

/// Contains all 512 3x3 blocks, 32 per row, too far apart to interact in one tick.
World makeWorldWithAllBlocks(const Rule& rule) {
  std::vector<Cell> cells;
  for (int block = 0; block < 512; ++block) {
    for (int i = 0; i < 9; ++i) {
      if ((block >> i & 1) == 0) continue;
      cells.emplace_back(1 + (block % 32 * 5) + (i % 3), 1 + (block / 32 * 5) + (i / 3));
    }
  }
  World world({32 * 5, 16 * 5}, rule);
  world.seed(cells);
  return world;
}

/// The live region as the runs of an RLE, each of one cell.
std::string formatUnitRuns(const World& world) {
  const Region region = world.getLiveRegion();
  std::string runs;
  for (int y = region.top; y < region.bottom; ++y) {
    for (int x = region.left; x < region.right; ++x) runs += world.isAlive({x, y}) ? 'o' : 'b';
    runs.erase(runs.find_last_not_of('b') + 1);
    if (y + 1 < region.bottom) runs += '$';
  }
  return runs;
}

/// Reads the rest of `rle` into the format of formatUnitRuns().
std::string readUnitRuns(std::istream& rle) {
  std::string runs;
  std::size_t count = 0;
  for (char next = 0; rle >> next && next != '!';) {
    if (next >= '0' && next <= '9') {
      count = (10 * count) + (next - '0');
    } else {
      runs.append(std::max<std::size_t>(count, 1), next);
      count = 0;
    }
  }
  return runs;
}

void expectMatchesGolly(const std::string& ruleText) {
  World world = makeWorldWithAllBlocks(Rule::parse(ruleText));
  const ProcessResult golly = runShellCommand(
      "cat >in.rle && bgolly -q -q -m 1 -o out.rle in.rle >/dev/null && cat out.rle", {},
      std::format("x = 0, y = 0, rule = {}\n{}!\n", ruleText, formatUnitRuns(world)));
  ASSERT_EQ(golly.status, 0) << ruleText << golly.err;
  std::istringstream rle(golly.out);
  std::string header;
  std::getline(rle, header);
  EXPECT_EQ(header.substr(header.rfind(' ') + 1), world.getRule().toString());
  world.tick();
  EXPECT_TRUE(readUnitRuns(rle) == formatUnitRuns(world)) << ruleText;
}

TEST(HenselTest, EveryLetterOfEveryCountTicksEveryBlockAsGollyDoes) {
  if (runShellCommand("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  for (int count = 1; count < 8; ++count) {
    for (const char letter : kHenselLettersByCount[count]) {
      expectMatchesGolly(std::format("B{}{}/S", count, letter));
      expectMatchesGolly(std::format("B/S{}{}", count, letter));
    }
  }
}

TEST(HenselTest, RandomRulesMatchGollyInTickAndNotation) {
  if (runShellCommand("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  std::mt19937 random(1);
  for (int trial = 0; trial < 30; ++trial) {
    expectMatchesGolly(makeRandomRuleText(random, 1 + (trial % 3)));
  }
}

}  // namespace
}  // namespace lifesearch
