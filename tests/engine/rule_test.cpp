#include "engine/rule.h"

#include <gmock/gmock.h>

#include "support/errors.h"
#include "tests/support/random_rule.h"

namespace lifesearch {
namespace {

TEST(RuleTest, ParsesEveryNotation) {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", "B3/23", "3/S23", "Life",
                           "B3aceijknqry/S23"}) {
    EXPECT_EQ(Rule::parse(text), Rule{}) << text;
  }
}

/// Except for named rules, the canonical forms are those that Golly 3.3 writes.
TEST(RuleTest, WritesTheCanonicalForm) {
  const std::vector<std::pair<std::string, std::string>> forms = {{"b63/s32", "B36/S23"},
                                                                  {"/2", "B2/S"},
                                                                  {"B234", "B234/S"},
                                                                  {"S23", "B/S23"},
                                                                  {"HighLife", "B36/S23"},
                                                                  {"DAYANDNIGHT", "B3678/S34678"},
                                                                  {"seeds", "B2/S"},
                                                                  {"Day & Night", "B3678/S34678"},
                                                                  {"23/36/2", "B36/S23"},
                                                                  {"B3/S23/C2", "B3/S23"},
                                                                  {"tlife", "B3/S2-i34q"},
                                                                  {"s4Q32-I/b3", "B3/S2-i34q"},
                                                                  {"b3_s2-i34q", "B3/S2-i34q"},
                                                                  {"2-a/3", "B3/S2-a"},
                                                                  {"B1-c/S", "B1e/S"},
                                                                  {"B2cea/S", "B2ace/S"},
                                                                  {"B2ceai/S", "B2-kn/S"},
                                                                  {"B3ceaik/S", "B3aceik/S"},
                                                                  {"B3ceaikn/S", "B3-jqry/S"},
                                                                  {"B4-ceaikn/S", "B4jqrtwyz/S"},
                                                                  {"B4ceaiknjq/S", "B4-rtwyz/S"},
                                                                  {"B2-ceaikn/S", "B/S"},
                                                                  {"B2a2c/S", "B2ac/S"}};
  for (const auto& [given, canonical] : forms) EXPECT_EQ(Rule::parse(given).toString(), canonical);
}

TEST(RuleTest, FormatAndParseRoundTrip) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Rule rule = makeRandomRule(random);
    EXPECT_EQ(Rule::parse(rule.toString()), rule) << rule.toString();
    EXPECT_EQ(rule.isTotalistic(),
              rule.toString().find_first_not_of("BS/012345678") == std::string::npos);
  }
}

TEST(RuleTest, ParsesMapOfAnyIsotropicRule) {
  constexpr std::string_view kBase64Digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::mt19937 random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Rule rule = makeRandomRule(random);
    std::string map = "MAP";
    for (unsigned firstBlock = 0; firstBlock < Rule::kBlockCount; firstBlock += 6) {
      unsigned digit = 0;
      for (unsigned block = firstBlock; block < firstBlock + 6; ++block) {
        digit = (2 * digit) + (block < Rule::kBlockCount && rule.getNextState(block) ? 1 : 0);
      }
      map += kBase64Digits[digit];
    }
    EXPECT_EQ(Rule::parse(trial % 2 == 0 ? map : map + "=="), rule) << map;
  }
}

TEST(RuleTest, ReportsWhyRuleIsRejected) {
  const std::vector<std::pair<std::string, std::string>> invalidRules = {
      {"B03/S23", "has B0"},
      {"MAPQ" + std::string(85, 'A'), "MAP rule that is not isotropic"},
      {"MAP" + std::string(86, '/'), "has B0"},
      {"MAP" + std::string(22, 'A'), "hexagonal"},
      {"MAPAA", "86 base64 digits"},
      {"23/03", "has B0"},
      {"345/2/4", "multi-state"},
      {"LifeHistory", "multi-state"},
      {"B1a/S", "has 1a, but 1 takes only the letters ce"},
      {"B3/S8c", "has 8c, but 8 takes no letter"},
      {"B2a-c/S", "not understood"},
      {"B2/S34H", "hexagonal"},
      {"B2/S3V", "Neumann"},
      {"Wireworld", "not a known name"},
      {"B9/S2", "not understood"},
      {"23", "not understood"},
      {"", "not a known name"}};
  for (const auto& invalidRule : invalidRules) {
    EXPECT_THAT([&] { return Rule::parse(invalidRule.first); },
                testing::ThrowsMessage<BadArgument>(testing::HasSubstr(invalidRule.second)));
  }
}

}  // namespace
}  // namespace lifesearch
