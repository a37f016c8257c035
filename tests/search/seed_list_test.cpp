#include "search/seeds/seed_list.h"

#include <gmock/gmock.h>

#include <format>

#include "engine/formats/pattern_game.h"
#include "search/problem/pattern_filters.h"
#include "search/run.h"
#include "search/seeds/seed_list_input.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/support/brute_force.h"
#include "tests/support/process.h"
#include "tests/support/random_problem.h"

namespace lifesearch {
namespace {

/// Returns a pattern of at most `maxSize` in a random notation. Most are plain entries.
std::string drawEntry(Size maxSize, bool isRle, std::mt19937& random) {
  Rows rows(2 + (random() % (maxSize.height - 1)),
            std::string(1 + (random() % maxSize.width), '.'));
  for (std::string& row : rows) std::ranges::generate(row, [&] { return "*.."[random() % 3]; });
  rows.back()[random() % rows.back().size()] = '*';
  if (!isRle) {
    if (random() % 4 == 0) rows.front().erase(rows.front().find_last_of('*') + 1);
    if (rows.front().empty()) rows.front() = ".";
    return joinText(rows, "/") + (random() % 8 == 0 ? "\r\n" : "\n");
  }
  const Size frame = getRowsSize(rows);
  std::string runs = rleRuns({.cells = Problem::parseSeedCells(rows), .frame = frame});
  const std::string size = std::format("x = {}, y = {}", frame.width, frame.height);
  switch (random() % 5) {
    case 0:
      return runs + '\n';
    case 1:
      return size + '\n' + runs.insert(random() % runs.size(), "\n") + "\n\n";
    case 2:
      return "#C a comment\n" + size + '\n' + runs + '\n';
    default:
      return size + ", rule = B3/S23\n" + runs + '\n';
  }
}

/// Loads and simulates each entry separately, as `score` does.
std::vector<Winner> rankEntries(const std::vector<std::string>& entries, const Problem& problem) {
  std::vector<Winner> winners;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Pattern pattern = readPattern(entries[i], "entry").pattern;
    Winner winner{.rows = pattern.formatRows(), .outcome = {}, .index = i + 1};
    if (problem.isOnPlane()) {
      PlaneGame game = playPattern(pattern, problem.maxTicks);
      winner.outcome = game.outcome;
      winner.objects = std::move(game.objects);
    } else {
      pattern.universe.border = problem.border;
      pattern.centreOnGrid(problem.grid);
      winner.outcome = playGame(pattern.makeWorld(), kDefaultMaxTicks);
    }
    if (passesAllFilters(problem, winner) &&
        winner.countLiveCells() <= problem.maxCells.value_or(winner.countLiveCells())) {
      winners.push_back(winner);
    }
  }
  std::ranges::sort(winners, {}, [&](const Winner& winner) {
    return std::tuple(-problem.objective.computeValue(winner.outcome), winner.countLiveCells(),
                      winner.rows, winner.index);
  });
  if (problem.distinct) {
    std::set<ObjectCounts> multisets;
    std::erase_if(winners,
                  [&](const Winner& winner) { return !multisets.insert(winner.objects).second; });
  }
  return winners;
}

Problem drawListProblem(const std::string& path, Size grid, std::mt19937& random) {
  const Border border = grid != Size{} && random() % 2 == 0 ? Border::torus : Border::dead;
  Problem problem{.objective = kObjectives[random() % kObjectives.size()],
                  .top = random() % 2 == 0 ? 1000 : 3,
                  .census = random() % 2 == 0};
  if (random() % 4 == 0) problem.maxCells = 6;
  if (random() % 4 == 0) problem.fate = Fate::dies;
  if (grid == Size{}) problem.maxTicks = 100;
  setSeedList(problem, path, {.overrideUniverse = [=](LoadedPattern& loaded) {
                if (grid != Size{}) loaded.pattern.centreOnGrid(grid);
                loaded.pattern.universe.border = border;
              }});
  return problem;
}

TEST(SeedListTest, MatchesSimulatingEachEntrySeparately) {
  std::mt19937 random = makeRandomEngine();
  const TemporaryDirectory directory;
  for (int trial = 0; trial < 24; ++trial) {
    const Size grid = std::array<Size, 4>{{{}, {10, 9}, {13, 12}, {}}}[trial % 4];
    std::vector<std::string> entries(trial % 4 == 3 ? 40 : 100);
    const Size maxSize = trial % 4 == 3 ? Size{14, 9} : Size{6, 5};
    for (std::string& entry : entries) entry = drawEntry(maxSize, trial % 3 > 0, random);
    entries.push_back(entries.front());
    writeFileAtomically(directory / "list", joinText(entries, ""));
    const Problem problem = drawListProblem(directory / "list", grid, random);
    std::vector<Winner> expected = rankEntries(entries, problem);
    std::map<std::int64_t, std::uint64_t> census;
    for (const Winner& winner : problem.census ? expected : std::vector<Winner>{}) {
      ++census[problem.objective.computeScore(problem.objective.computeValue(winner.outcome),
                                              winner.countLiveCells())];
    }
    expected.resize(std::min<std::size_t>(expected.size(), problem.top));
    for (const EngineKind engine : {EngineKind::fast, EngineKind::world}) {
      const Result result = run(problem, {.engine = engine, .threads = 2});
      EXPECT_EQ(result.winners, expected) << "trial " << trial << ": " << problem;
      EXPECT_EQ(result.partial.census, census) << "trial " << trial;
      EXPECT_EQ(result.partial.coveredSeedCount, entries.size());
      EXPECT_TRUE(result.isComplete());
    }
  }
}

TEST(SeedListTest, BuffersABoundedPartOfAFileAndRereadsTheRest) {
  const TemporaryDirectory directory;
  const std::string padding(1000, '.');
  std::string text;
  for (int rank = 0; rank < 12'000; ++rank) {
    text += std::format("*{}/{}\n", std::string(rank % 7, '*'), padding);
  }
  writeFileAtomically(directory / "list", text);
  SeedListInput input(directory / "list", {});
  for (const std::uint64_t rank : {11'999, 3, 11'000, 500}) {
    const std::optional<Pattern> pattern =
        input.parseEntry(*input.getBlocks({rank, rank + 1}).front(), rank);
    EXPECT_EQ(pattern.value_or(Pattern{}).cells.size(), 1 + (rank % 7));
    const std::vector<ChunkRange> buffered = input.getBufferedRanks();
    EXPECT_LT(buffered.back().end - buffered.front().begin, 8000U);
  }
  std::filesystem::resize_file(directory / "list", text.size() / 2);
  EXPECT_THAT([&] { return input.getBlocks({11'000, 11'001}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("changed during")));
}

}  // namespace
}  // namespace lifesearch
