#include <format>
#include <random>
#include <sstream>

#include "engine/formats/format_table.h"
#include "engine/formats/pattern_stream.h"
#include "support/errors.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/random_rule.h"
#include "tests/support/world_builders.h"

namespace lifesearch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Pattern parseTestPattern(const std::string& fileName, std::string_view bytes) {
  return readPattern(bytes, fileName).pattern;
}

void expectUnreadable(const std::string& fileName, std::string_view bytes,
                      const std::string& expectedMessage) {
  EXPECT_THAT([&] { return parseTestPattern(fileName, bytes); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr(expectedMessage)))
      << bytes.substr(0, 80);
}

World makeRandomWorld(std::mt19937& random, Size maxSize) {
  const auto randomBelow = [&](int limit) { return static_cast<int>(random() % limit); };
  const Rule rule = makeRandomRule(random);
  World world({1 + randomBelow(maxSize.width), 1 + randomBelow(maxSize.height)},
              randomBelow(2) == 0 ? rule : Rule{},
              randomBelow(2) == 0 ? Border::torus : Border::dead);
  std::vector<Cell> cells;
  for (int count = world.getGridSize().getArea() >> randomBelow(8); count > 0; --count) {
    cells.emplace_back(randomBelow(world.getColumnCount()), randomBelow(world.getRowCount()));
  }
  world.seed(cells);
  return world;
}

/// Returns the live cells relative to the corner of their bounding box.
std::vector<Cell> getNormalizedCells(const World& world) {
  const Region live = world.getLiveRegion();
  std::vector<Cell> cells = world.getLiveCells();
  for (Cell& cell : cells) cell = {cell.getX() - live.left, cell.getY() - live.top};
  return cells;
}

TEST(FormatsTest, EachSampleFileGivesItsExpectedRow) {
  const std::filesystem::path data = LIFESEARCH_SOURCE_DIR "/tests/data/formats";
  std::istringstream table(readFile(data / "expected.tsv"));
  std::string row;
  std::getline(table, row);
  int count = 0;
  for (; std::getline(table, row); ++count) {
    const std::string name = row.substr(0, row.find('\t'));
    const std::string bytes = readFile(data / "cases" / name);
    if (row.contains("\trefuse\t")) {
      expectUnreadable(name, bytes, name + ", line ");
      continue;
    }
    const LoadedPattern loaded = readPattern(bytes, name);
    const World world = loaded.pattern.makeWorld();
    const Region live = world.getLiveRegion();
    EXPECT_THAT(row, testing::StartsWith(std::format(
                         "{}\t{}\t{}\t{}\t{}\t", name, world.getPopulation(), live.size().width,
                         live.size().height,
                         name.starts_with("text") ? world.getRule().toString()
                                                  : loaded.pattern.universe.toString())));
    if (row.contains("\tat=")) {
      EXPECT_THAT(row, HasSubstr(std::format("\tat={},{} ", live.left, live.top)));
    }
    EXPECT_EQ(loaded.notices.size(), row.contains("\tnotice:") ? 1 : 0) << name;
  }
  EXPECT_EQ(count, std::distance(std::filesystem::directory_iterator(data / "cases"), {}));
}

TEST(FormatsTest, ParseErrorReportsLineAndCause) {
  const std::vector<std::array<std::string, 3>> invalidInputs = {
      {"a.txt", "", "a.txt is empty"},
      {"a.txt", "\xEF\xBB\xBF", "a.txt is empty"},
      {"a.txt", "*\r\n\xE9\n", "line 2: the text is not UTF-8"},
      {"a.txt", std::string(50, '\n') + "\xFF", "line 51: the text is not UTF-8"},
      {"a.rle", "\xFF\xFEx", "line 1: the text is not UTF-8"},
      {"a.rle", "#C only a comment\n", "neither a header nor a pattern"},
      {"a.rle", "o$\r  2oz!", "line 2: unexpected 'z' in column 5"},
      {"a.rle", "o\x1B[2J", "unexpected character U+001B in column 2"},
      {"a.rle", "AB!", "multi-state"},
      {"a.rle", "1000001o!", "run count is too large"},
      {"a.rle", "1000000bo!", "over 1000000 cells wide"},
      {"a.rle", "1000000$1000000$o!", "over 1000000 cells high"},
      {"a.rle", "x = 4294967299, y = 1\no!", "line 1: the pattern is over 1000000"},
      {"a.rle", "x = 3; y = 3; rule = B36/S23\n3o$b2o$3o!", "line 1: the header must look like"},
      {"a.txt", "Try this in B36/S23:\n3o$b2o$3o!", "line 1: the pattern has no rule"},
      {"a.txt", "3o$b2oz$\n3o!", "line 1: unexpected 'z'"},
      {"a.txt", "3o$b2o$3", "truncated"},
      {"a.rle", "x = 3, y = 2\n3o$2", "truncated"},
      {"a.rle", "x = 3, y = 3\n3o$b2o$", "its 2 rows are short of y = 3"},
      {"a.rle", "x = 1, y = 1\no!\n\nx = 1, y = 1\no!", "line 4: a second pattern"},
      {"a.rle", "3o! 2o$2o!", "line 1: a second pattern"},
      {"a.txt", "xs4_33\nxp2_7\n", "line 2: a second pattern"},
      {"a.txt", "# a census\nzz_LINEAR 12\n", "does not encode cells"},
      {"a.cells", "!Name: a\nOO\n!Name: b\nOO\n", "line 3: a second pattern"},
      {"a.lif", "#Life 1.06\n0 0\n#Life 1.06\n1 1\n", "line 3: a second pattern"},
      {"a.txt", "My census\nxs4_33 12\n", "has apgcodes below other text"},
      {"a.rle", "PK\3\4", "zip"},
      {"a.csv", "x,y\n1,2\n2,3\n", "coordinates"},
      {"a.txt", "[(1, 2), (2, 3)]", "coordinates"},
      {"a.txt", "{\n  \"problem\": 1,\n", "lifesearch merge"},
      {"a.cells", " O\n  O\nOOO\n", "line 1: the spaces may be dead cells"},
      {"a.cells", ".-\n-.\n", "either of '.' and '-'"},
      {"a.cells", ".O ..\n", "a cell has several characters"},
      {"a.csv", "#DIV/0!,1\n0,1\n", "line 1: a cell has several characters"},
      {"a.csv", "0,1,1\n1,,1\n", "line 2: cell 2 is empty"},
      {"a.csv", "0,1,0\n0,1\n1,1,1\n", "line 2: this row has 2 cells, but the first has 3"},
      {"a.cells", "3 3\n010\n001\n", "the grid is 3x2, but the size above it says 3 by 3"},
      {"a.cells", "[[0, 1],\n [1, 0],", "truncated"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:P4097,1", "out of range"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:T0,68", "infinite side"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:T30+5,20", "shifted"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:K10*,8", "Klein bottle"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:C9,9", "cross-surface"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:S9", "sphere"},
      {"a.rle", "x = 1, y = 1, rule = B3/S23:P4,4\n3o!", "line 2: a live cell is outside"},
      {"a.rle", "#CXRLE Pos=-3,0\nx = 1, y = 1, rule = B3/S23:P4,4\no!", "outside the 4x4 grid"},
      {"a.cells", "!x\n.O\n.X\n", "line 3: unexpected 'X'"},
      {"a.cells", std::string(4097, '.'), "over 4096 cells wide"},
      {"a.cells", std::string(4097, '\n'), "over 4096 cells high"},
      {"a.lif", "0 0\n", "the first line must be"},
      {"a.lif", "#Life 1.06\n0 0\n1\n", "line 3: a position is two whole numbers"},
      {"a.lif", "#Life 1.06\n0 0\n0 -1000000\n", "line 3: the pattern is over 1000000 cells high"},
      {"a.lif", "#Life 1.06\n0 0\n4294967296 0\n", "over 1000000 cells wide"},
      {"a.lif", "#Life 1.05\n#P 9223372036854775807 0\n**\n", "up to 18 digits"},
      {"a.lif", "#Life 1.05\n#P\n*O\n", "line 3: unexpected 'O'"}};
  for (const auto& [name, bytes, expectedMessage] : invalidInputs) {
    expectUnreadable(name, bytes, expectedMessage);
  }
}

TEST(FormatsTest, ReadsNonstandardSyntax) {
  EXPECT_THAT(formatWorldRows(parseTestPattern("a.rle", "x.Ay$\nxb!").makeWorld()),
              ElementsAre("*.**", "*..."));
  EXPECT_THAT(
      formatWorldRows(parseTestPattern("a.rle", "X=3,Y=2\no4000b4000b4000$4000$!").makeWorld()),
      ElementsAre("*..", "..."));
  EXPECT_EQ(parseTestPattern("a.rle", "#r 23/36\nx = 1, y = 1\no!").universe.toString(), "B36/S23");
  EXPECT_EQ(parseTestPattern("a.rle", "#r 23/36\nx=1,y=1,rule=b3s23:t20\no!").universe.toString(),
            "B3/S23:T20,20");
  EXPECT_THAT(
      formatWorldRows(parseTestPattern("a.rle", "x = 9, y = 9, rule = Life:P3,2\nbo!").makeWorld()),
      ElementsAre(".*.", "..."));
  EXPECT_THAT(
      formatWorldRows(
          parseTestPattern("a.lif", "\n#Life 1.06 \n#Rather\n 7\t 7\n7 7\n5 8").makeWorld()),
      ElementsAre("..*", "*.."));
}

TEST(FormatsTest, FindsRleAmongOtherTextWhateverTheFileIsCalled) {
  for (const char* text : {"Code: Select all x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nEnjoy!",
                           "Put it at x = 7, y = 9\n\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\n",
                           "[code]#N a\nx = 3, y = 3\n[[ ZOOM 4 ]]\nbo$2bo$3o![/code]",
                           "x = 3, y = 3, rule = B3 / S23 bo$2bo$ 3o! [[ AUTOSTART ]]",
                           "My seed: bo$2bo$\n3o! and that is all", "`bo$2bo$3o!`",
                           "x = 3, y = 3, rule = LifeSuper\nBpA$2DM$ACE!", "./../***\n"}) {
    const Pattern pattern = parseTestPattern("post.txt", text);
    EXPECT_EQ(pattern.universe, Universe{}) << text;
    EXPECT_EQ(rleRuns(pattern), text[0] == '.' ? "2$3o!" : "bo$2bo$3o!") << text;
  }
}

TEST(FormatsTest, ReadsTwoSymbolGridsInCommonNotations) {
  for (const char* text :
       {"_#_\n__#\n###\n", ".0.\n..0\n000\n", "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
        "3x3\n\n010\n001\n111\n", "[[0,1,0],[0,0,1],[1,1,1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "```\n\"0\",\"1\",\"0\"\n0.0,0.0,1.0\n1.00e+00 1.00e+00 1.00e+00\n```\n",
        "[\n [\n 0,\n 1,\n 0\n ],\n [0, 0, 1],\n [1, 1, 1]\n]\n", "[0 1 0;\n 0 0 1;\n 1 1 1]",
        "# a glider\n  . o .\n  . . o\n  o o o\n", "0,1,0,\n0,0,1,\n1,1,1,\n,,\n"}) {
    EXPECT_THAT(parseTestPattern("a.cells", text).formatRows(), ElementsAre(".*.", "..*", "***"))
        << text;
    EXPECT_THROW(parseTestPattern("a.txt", text), AmbiguousFormatError) << text;
  }
  EXPECT_THAT(parseTestPattern("a.csv", ",x,\n,,x\nx,x,x\n").formatRows(),
              ElementsAre(".*.", "..*", "***"));
  EXPECT_THROW(parseTestPattern("a.txt", "Glider\n.X.\n..X\nXXX\n"), AmbiguousFormatError);
}

TEST(FormatsTest, ParsesLeadingTenAsSizeOnlyIfGridMatches) {
  EXPECT_EQ(parseTestPattern("a.cells", "10\n11\n01\n").frame, (Size{2, 3}));
  std::string text = "10 10\n";
  for (int y = 0; y < 10; ++y) text += "0000000001\n";
  EXPECT_EQ(parseTestPattern("a.cells", text).cells.size(), 10);
}

TEST(FormatsTest, DetectsProseAndAsciiArtAsTextWorld) {
  for (const char* text :
       {"***\n **\n", "0 0\n 00\n", "Hello, world.\nSo long - boo!\n", "x = 5 is my guess\n",
        " /\\_/\\\n( o.o )\n > ^ <\n", "88 88\n88 88\n", "ooo\no o\n!!!\n", "It costs $100!\n",
        "#Life is good\n", "+---+\n|   |\n+---+\n"}) {
    const LoadedPattern loaded = readPattern(text, "a.txt");
    EXPECT_EQ(loaded.format, &kTextWorld) << text;
    EXPECT_THAT(loaded.notices, ElementsAre()) << text;
  }
  EXPECT_EQ(readPattern(".O.", "a.txt", {&kTextWorld}).pattern.cells.size(), 3);
}

TEST(FormatsTest, AGivenRuleReplacesOneThatCannotBeReadAndKeepsItsGrid) {
  const Rule rule = Rule::parse("B36/S23");
  EXPECT_EQ(readPattern("x = 1, y = 1, rule = Mine:T9,8\no!", "a", {.rule = rule})
                .pattern.universe.toString(),
            "B36/S23:T9,8");
  EXPECT_EQ(readPattern("#Life 1.05\n#R Mine\n*\n", "a", {.rule = rule}).pattern.universe.rule,
            rule);
}

TEST(FormatsTest, SplitsStreamAtPatternBoundaries) {
  const std::string text =
      "#N one\nx = 1, y = 1\no! 12\n2o$\n2o! 34\nand now:\nx = 3, y = 3\n3o$\nx = 2, y = 1 2o! "
      "3o!\n3oz$o!\nBye!\n";
  PatternStream stream = PatternStream::fromBytes(text, "s", {});
  std::vector<std::string> results;
  while (const std::optional<PatternText> patternText = stream.readNextPattern()) {
    try {
      results.push_back(rleRuns(patternText->parsePattern().pattern));
    } catch (const std::runtime_error& error) {
      results.emplace_back(error.what());
    }
  }
  EXPECT_THAT(results, ElementsAre("o!", "2o$2o!", HasSubstr("line 8: the pattern is truncated"),
                                   "2o!", "3o!", HasSubstr("line 10: unexpected 'z'")));
}

TEST(FormatsTest, MalformedPatternKeepsItsIndexInStream) {
  for (const std::string damaged : {"3q$z2o!", "x = banana\nzzz!", "x = -1, y = 1\no!"}) {
    const std::string text = "3o!\n" + damaged + "\n4o!\n";
    PatternStream stream = PatternStream::fromBytes(text, "s", {});
    const auto readNextCellCount = [&] {
      return stream.readNextPattern().value_or(PatternText{}).parsePattern().pattern.cells.size();
    };
    EXPECT_EQ(readNextCellCount(), 3);
    EXPECT_THAT(readNextCellCount,
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("s, line 2")));
    EXPECT_EQ(readNextCellCount(), 4);
  }
}

TEST(FormatsTest, AStreamOfManyBlocksLosesNoPattern) {
  std::mt19937 random(11);
  std::vector<Pattern> patterns;
  std::string text;
  while (text.size() < 5 * kBlockBytes) {
    // One of them is longer than a block.
    const Size maxSize = patterns.size() == 50 ? Size{1500, 1500} : Size{40, 40};
    patterns.push_back(Pattern::fromWorld(makeRandomWorld(random, maxSize)));
    text += writePattern(patterns.back(), kRle);
  }
  PatternStream stream = PatternStream::fromBytes(text, "s", {});
  for (const Pattern& pattern : patterns) {
    ASSERT_EQ(stream.readNextPattern().value_or(PatternText{}).parsePattern().pattern.cells,
              pattern.cells);
  }
  EXPECT_FALSE(stream.readNextPattern().has_value());
}

TEST(FormatsTest, MetadataIsNotParsedAsPatternData) {
  Pattern pattern = Pattern::ofRows({"***"});
  pattern.name = "a\nx = 9, y = 9";
  pattern.author = "Ren\xE9";
  pattern.comments = {"x = 1, y = 1, rule = B2/S", "", "  o$o!"};
  for (const Format* format : {&kRle, &kPlaintext}) {
    const Pattern roundTripped = parseTestPattern("a", writePattern(pattern, *format));
    EXPECT_EQ(roundTripped.cells, pattern.cells);
    EXPECT_EQ(roundTripped.name, "a?x = 9, y = 9");
    EXPECT_EQ(roundTripped.author, pattern.author);
    std::vector<std::string> expectedComments = pattern.comments;
    if (format == &kPlaintext) expectedComments.insert(expectedComments.begin(), "Rule: B3/S23");
    EXPECT_EQ(roundTripped.comments, expectedComments);
    EXPECT_EQ(roundTripped.universe, pattern.universe);
  }
}

/// A glider on a 12x12 grid, and the corner of its bounding box.
struct Placement {
  const char* text;
  Cell corner;
};

constexpr std::array kPlacements = {
    Placement{"#Life 1.06\n#R 23/3:P12,12\n1 0\n2 1\n0 2\n1 2\n2 2\n", {6, 6}},
    Placement{"#Life 1.05\n#R 23/3:P12,12\n#P -5 -2\n.*\n..*\n***\n", {1, 4}},
    Placement{"#r 23/3:P12,12\nbo$2bo$3o!\n", {6, 6}},
    Placement{"\n#CXRLE Gen=0\n#CXRLE Pos=-6,-4\nx = 3, y = 3, rule = B3/S23:P12,12\nbo$2bo$3o!\n",
              {0, 2}},
    Placement{"#C a\n#CXRLE Pos=-6,-4\nx = 3, y = 3, rule = B3/S23:P12,12\nbo$2bo$3o!\n", {5, 5}},
    Placement{"x = 0, y = 0, rule = B3/S23:P12,12\nbo$2bo$3o!\n", {0, 0}}};

TEST(FormatsTest, PlacesCellsOnABoundedGrid) {
  for (const auto& [text, corner] : kPlacements) {
    const Region live = parseTestPattern("a", text).getLiveRegion();
    EXPECT_EQ(Cell(live.left, live.top), corner) << text;
  }
}

TEST(FormatsTest, GollyPlacesCellsTheSameWay) {
  if (runShellCommand("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  for (const Placement& placement : kPlacements) {
    // The glider's position determines when it hits the border, and the result of the collision.
    World world = parseTestPattern("a", placement.text).makeWorld();
    std::string populations;
    for (int generation = 0; generation <= 50; ++generation, world.tick()) {
      populations += std::format("{}: {}\n", generation, world.getPopulation());
    }
    EXPECT_THAT(runShellCommand("cat >in && bgolly -m 50 -i 1 in", {}, placement.text).out,
                HasSubstr(populations))
        << placement.text;
  }
}

TEST(FormatsTest, SaveAndLoadRoundTrip) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const World world = makeRandomWorld(random, kTextWorld.maxSize);
    const auto saveAndReload = [&](const Format* format) {
      return readPattern(writePattern(Pattern::fromWorld(world), *format), "a", {format}).pattern;
    };
    for (const Format* format : {&kTextWorld, &kRle, &kPlaintext}) {
      ASSERT_EQ(formatWorldRows(saveAndReload(format).makeWorld()), formatWorldRows(world));
    }
    ASSERT_EQ(saveAndReload(&kTextWorld).universe.grid, world.getGridSize());
    ASSERT_EQ(saveAndReload(&kRle).universe, Pattern::fromWorld(world).universe);
    ASSERT_EQ(getNormalizedCells(saveAndReload(&kLife106).makeWorld()), getNormalizedCells(world));
  }
}

TEST(FormatsTest, RleLinesAreShortAndBreakOnlyBetweenRuns) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 10; ++trial) {
    std::istringstream lines(
        writePattern(Pattern::fromWorld(makeRandomWorld(random, {200, 50})), kRle));
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line)) {
      EXPECT_LE(line.size(), 70);
      EXPECT_THAT(line, testing::MatchesRegex("[0-9bo$]*[bo$!]"));
    }
  }
}

TEST(FormatsTest, GollySimulatesExportedRleIdentically) {
  if (runShellCommand("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  const TemporaryDirectory directory;
  std::mt19937 random(7);
  for (int trial = 0; trial < 20; ++trial) {
    World world = makeRandomWorld(random, {30, 30});
    const std::string rle = writePattern(Pattern::fromWorld(world), kRle);
    ASSERT_EQ(runShellCommand("cat >in.rle && bgolly -q -q -m 25 -o out.rle in.rle", directory, rle)
                  .status,
              0);
    for (int tick = 0; tick < 25; ++tick) world.tick();
    EXPECT_EQ(getNormalizedCells(
                  parseTestPattern("out.rle", readFile(directory / "out.rle")).makeWorld()),
              getNormalizedCells(world))
        << rle;
  }
}

TEST(FormatsTest, AWorldLoadsAndSavesText) {
  const TemporaryDirectory directory;
  makeWorldFromRows({".*.", "..."}).save(directory / "a.txt");
  EXPECT_EQ(readFile(directory / "a.txt"), " * \n   \n");
  World world({5, 5}, Rule::parse("B2/S"));
  EXPECT_THAT(world.load(directory / "a.txt"), ElementsAre());
  EXPECT_EQ(world.getRule().toString(), "B2/S");
  EXPECT_THROW(world.load(directory / "missing.txt"), std::system_error);
  EXPECT_THAT(formatWorldRows(world), ElementsAre(".*.", "..."));
  EXPECT_THROW(World({101, 40}).save(directory / "a.txt"), BadArgument);
}

}  // namespace
}  // namespace lifesearch
