#include <format>

#include "tests/support/cli_fixture.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;

// The R-pentomino's lifespan is 1103 in Life and 9 in HighLife.
class PatternInputTest : public CliFixture {
 protected:
  std::string scoreLifespan(const std::string& fileName, const std::string& text,
                            const std::string& options = "") {
    writeTestFile(fileName, text);
    return captureStdout(
        std::format("lifesearch score {} --objective lifespan -q {}", fileName, options));
  }
};

TEST_F(PatternInputTest, AppliesRuleDeclaredOutsideHeader) {
  for (const char* text :
       {"#R B36/S23\nb2o$2o$bo!", "#C Rule: HighLife\nx = 3, y = 3\nb2o$2o$bo!",
        "b2o$2o$bo!\nRule: 23/36\n", "!Name: r\n!Rule: B36/S23 (HighLife)\n.OO\nOO.\n.O.\n",
        "#Life 1.05\n#D rule = b36s23\n#P\n.**\n**\n.*\n", "5, B36/S23, 0, 0, 1, b2o$2o$bo!\n",
        "5,B36/S23,0,0,1,b2o$2o$bo!", "# rule: B36/S23\n.**/**./.*.\n"}) {
    EXPECT_EQ(scoreLifespan("a.txt", text), "9\n") << text;
    EXPECT_EQ(scoreLifespan("a.txt", text, "--rule Life"), "1103\n") << text;
  }
}

TEST_F(PatternInputTest, AppliesHeadingRuleToEveryPatternBelowIt) {
  EXPECT_EQ(scoreLifespan("a.txt",
                          "#R B36/S23\nb2o$2o$bo!\n# rule: B36/S23\nb2o$2o$bo!\n"
                          "b2o$2o$bo!\nx = 3, y = 3\nb2o$2o$bo!\n"),
            "9\n9\n9\n1103\n");
  EXPECT_EQ(scoreLifespan("a.txt", "#R B36/S23\nb2o$2o$bo!\nb2o$2o$bo!\n"), "9\n9\n");
}

TEST_F(PatternInputTest, ReadsRuleOfEachTableRow) {
  EXPECT_EQ(scoreLifespan("a.txt",
                          "5, B36/S23, 0, 0, 1, b2o$2o$bo!\n2, B/S0, 0, 0, 1, obo!\n"
                          "5, B3/S23, 0, 0, 1, b2o$2o$bo!\n"),
            "9\n0\n1103\n");
}

TEST_F(PatternInputTest, UnsettledMessageNamesRule) {
  expectFailure("lifesearch score '4, B2ac/S, 1, 0, 1, b2o$o2bo!' --max-ticks 50", 1, "B2ac/S");
}

TEST_F(PatternInputTest, ScoresEachRowOfExportedCsv) {
  EXPECT_EQ(captureStdout("lifesearch 3 3 12 12 --top 2 -o - --to csv | lifesearch score -"),
            "596\n595\n");
  EXPECT_EQ(captureStdout("lifesearch 2 2 --plane --objects -o - --to csv | "
                          "lifesearch score - --objective final"),
            "4\n");
}

TEST_F(PatternInputTest, RejectsRuleThatIsOnlyMentioned) {
  for (const std::string rule :
       {"B3-j/S23", "b36s23", "HighLife", "Day & Night", "Seeds", "23/36", "B2/S34H"}) {
    for (const std::string& text :
         {"Try this in " + rule + ":\nb2o$2o$bo!", "b2o$2o$bo!\n\nIt runs in " + rule + ".\n",
          "#C Found in " + rule + "\nx = 3, y = 3\nb2o$2o$bo!",
          "!Name: r\n! Unlike in " + rule + "\n.OO\nOO.\n.O.\n"}) {
      writeTestFile("a.txt", text);
      expectFailure("lifesearch score a.txt", 1, rule + "; specify the rule with --rule");
    }
  }
  EXPECT_EQ(scoreLifespan("a.txt", "Try b36s23\nb2o$2o$bo!", "--rule b36s23"), "9\n");
}

TEST_F(PatternInputTest, IgnoresTextThatOnlyResemblesRule) {
  EXPECT_EQ(scoreLifespan("a.rle",
                          "#C A 2c/5 replicator from 3/4 of the 2x2 seeds, by Morley\n"
                          "#C As a rule: B3/S23, or Life\n#R -1 -1\nb2o$2o$bo!"),
            "1103\n");
}

TEST_F(PatternInputTest, PlaintextKeepsRuleWhenCommentMentionsAnother) {
  EXPECT_EQ(scoreLifespan("a.rle", "#C Dies in HighLife\nx=3,y=3,rule=B3/S23\nb2o$2o$bo!"),
            "1103\n");
  EXPECT_EQ(captureStdout("lifesearch convert a.rle a.cells && "
                          "lifesearch score a.cells --objective lifespan"),
            "1103\n");
}

TEST_F(PatternInputTest, ReadsRleVariantsAndMisnamedPlaintext) {
  for (const char* text :
       {"! a seed\n.OO\nOO.\n.O.\n", ".OO\nOO.\n.O.\n", "#CXRLE Pos=0,0 x = 3, y = 3 b2o$2o$bo!",
        "x=3, y=3, h=-1, v=0, rule=B3/S23\nb2o$2o$bo!", "x=3,y=3,rule=B3/S23,gen=4\nb2o$2o$bo!",
        "x = 3, y = 3, rule = 23/3/2\nb2o$2o$bo!"}) {
    EXPECT_EQ(scoreLifespan("a.rle", text), "1103\n") << text;
  }
  writeTestFile("a.txt", "#N r x = 3, y = 3, rule = B3/S23 b2o$2o$bo!\n");
  expectFailure("lifesearch score a.txt", 1, "RLE header inside a comment");
}

TEST_F(PatternInputTest, ReadsApgcodeInFirstColumn) {
  EXPECT_EQ(scoreLifespan("a.txt", "\"apgcode\",\"occurrences\"\n\"xs4_33\",\"12\"\nxp2_7 9\n"),
            "0\n0\n");
  for (const std::string apgcode : {"yl144_1_16_afb5", "zz_LINEAR", "PATHOLOGICAL", "ov_p2"}) {
    writeTestFile("a.txt", apgcode + '\n');
    expectFailure("lifesearch score a.txt", 1, "does not encode cells");
    expectFailure("lifesearch score " + apgcode, 1, "does not encode cells");
  }
}

TEST_F(PatternInputTest, AcceptsRleArgument) {
  EXPECT_EQ(captureStdout("lifesearch score --objective lifespan 'b2o$2o$bo!' 'o!' "
                          "'x = 3, y = 3, rule = B36/S23 b2o$2o$bo!'"),
            "1103\n1\n9\n");
  expectFailure("lifesearch score 'missing!'", 1, "No such file");
}

TEST_F(PatternInputTest, SelectsPatternByNumber) {
  writeTestFile("a.rle", "x = 3, y = 1\n3o!\n\n#C later\nx = 2, y = 2\n2o$2o!\n");
  expectFailure("lifesearch convert a.rle b.rle", 1, "select one with --pattern");
  EXPECT_EQ(captureStdout("lifesearch convert a.rle - --to txt --pattern 1"), "***\n");
  EXPECT_EQ(captureStdout("lifesearch score a.rle --objective final --pattern 2"), "4\n");
  expectFailure("lifesearch score a.rle --pattern 3", 1, "its last is pattern 2");
  expectFailure("lifesearch convert a.rle a.rle --pattern 1", 2, "would lose");
}

TEST_F(PatternInputTest, PrintsJsonOfLargePatterns) {
  EXPECT_THAT(captureStdout("lifesearch score --json '2o4999b2o$2o4999b2o!'"),
              HasSubstr(std::format(R"("**{}**"],"cells":8,)", std::string(4999, '.'))));
  const std::string json = captureStdout("lifesearch score --json '2o$2o5000$5000b2o$5000b2o!'");
  EXPECT_THAT(json, HasSubstr(R"({"rows":null,"cells":8,)"));
  EXPECT_THAT(json, HasSubstr(R"("rle":"2o$2o5000$5000b2o$5000b2o!")"));
}

TEST_F(PatternInputTest, UnsettledFateImpliesFewestCells) {
  EXPECT_EQ(captureStdout("lifesearch 3 3 --plane --max-ticks 1000 --fate unsettled"), "5\n");
}

TEST_F(PatternInputTest, GollyLoadsCsvRleColumn) {
  if (runShell("command -v bgolly").status != 0) GTEST_SKIP() << "bgolly is not installed";
  const std::string csv = captureStdout("lifesearch 3 3 12 12 -o - --to csv");
  const std::size_t begin = csv.find('"') + 1;
  writeTestFile("a.rle", csv.substr(begin, csv.rfind('"') - begin));
  const std::string populations = captureStdout("bgolly -m 66 -i 1 a.rle");
  EXPECT_THAT(populations, HasSubstr("\n0: 8\n"));
  EXPECT_THAT(populations, HasSubstr("\n66: 3\n"));
}

}  // namespace
}  // namespace lifesearch
