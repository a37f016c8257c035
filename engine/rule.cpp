#include "engine/rule.h"

#include <algorithm>
#include <format>
#include <utility>

#include "engine/transform.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr auto kNamedRules = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"life", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"conway'slife", "b3/s23"},
    {"day&night", "b3678/s34678"},
    {"dayandnight", "b3678/s34678"},
    {"diamoeba", "b35678/s5678"},
    {"drylife", "b37/s23"},
    {"highlife", "b36/s23"},
    {"justfriends", "b2-a/s12"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"pedestrianlife", "b38/s23"},
    {"replicator", "b1357/s1357"},
    {"seeds", "b2/s"},
    {"tlife", "b3/s2-i34q"},
});

/// The notation of the rule named `text`, ignoring case and spaces, or empty if there is none.
std::string_view findNamedRule(std::string_view text) {
  std::string name = toLowerCase(text);
  std::erase_if(name, isBlank);
  const auto* const match =
      std::ranges::find(kNamedRules, name, &decltype(kNamedRules)::value_type::first);
  return match != kNamedRules.end() ? match->second : "";
}

/// One of Hensel's letters: an arrangement of live neighbours, up to rotation and reflection. An
/// arrangement of five to seven live neighbours has the letter of its complement.
struct HenselConfiguration {
  char letter;
  std::string_view rows;
};
constexpr auto kHenselConfigurations = std::to_array<HenselConfiguration>({
    {'c', "*.. ... ..."}, {'e', ".*. ... ..."},

    {'a', "**. ... ..."}, {'c', "*.* ... ..."}, {'e', ".*. *.. ..."}, {'i', "... *.* ..."},
    {'k', "..* *.. ..."}, {'n', "..* ... *.."},

    {'a', "**. *.. ..."}, {'c', "*.* ... *.."}, {'e', ".*. *.* ..."}, {'i', "*** ... ..."},
    {'j', ".** *.. ..."}, {'k', ".*. ..* *.."}, {'n', "*.* *.. ..."}, {'q', ".** ... *.."},
    {'r', "*.. *.* ..."}, {'y', "*.. ..* *.."},

    {'a', "*** *.. ..."}, {'c', "*.* ... *.*"}, {'e', ".*. *.* .*."}, {'i', "*.* *.* ..."},
    {'j', ".*. *.* *.."}, {'k', "**. ..* *.."}, {'n', "*** ... *.."}, {'q', ".** ..* *.."},
    {'r', "**. *.* ..."}, {'t', "*.. *.* *.."}, {'w', ".** *.. *.."}, {'y', "*.* ..* *.."},
    {'z', "..* *.* *.."},
});
constexpr std::string_view kHenselLetters = "aceijknqrtwyz";

/// A set of letters: bit i is kHenselLetters[i].
using LetterMask = unsigned;
/// Placeholder bit for 0 and 8 neighbours, which each have one arrangement and no letter.
constexpr LetterMask kNoLetterBit = 1U << kHenselLetters.size();

constexpr int countNeighbours(unsigned block) { return std::popcount(block & ~Rule::kCentreBit); }

/// The block for `rows` ("***/.../...") after `transform`.
constexpr unsigned transformBlock(std::string_view rows, Transform transform) {
  unsigned block = 0;
  for (int index = 0; index < 9; ++index) {
    const Cell cell = transform({index % 3, index / 3}, {3, 3});
    if (rows[(4 * cell.getY()) + cell.getX()] == '*') block |= 1U << index;
  }
  return block;
}

constexpr auto kLetterOfBlock = [] {
  std::array<LetterMask, Rule::kBlockCount> letters{};
  letters.fill(kNoLetterBit);
  for (const HenselConfiguration configuration : kHenselConfigurations) {
    for (const Transform transform : kAllTransforms) {
      const LetterMask letter = 1U << kHenselLetters.find(configuration.letter);
      const unsigned block = transformBlock(configuration.rows, transform);
      letters[block] = letters[block ^ Rule::kCentreBit] = letter;
      const unsigned inverse = Rule::kBlockCount - 1 - block;
      if (countNeighbours(block) < 4) {
        letters[inverse] = letters[inverse ^ Rule::kCentreBit] = letter;
      }
    }
  }
  return letters;
}();

/// The birth or survival conditions of a rule: a letter mask for each neighbour count.
using HalfRule = std::array<LetterMask, 9>;

constexpr HalfRule kValidLetters = [] {
  HalfRule all{};
  for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
    all[countNeighbours(block)] |= kLetterOfBlock[block];
  }
  return all;
}();

std::string formatLetters(LetterMask letters) {
  std::string text;
  for (std::size_t i = 0; i < kHenselLetters.size(); ++i) {
    if ((letters >> i & 1) != 0) text += kHenselLetters[i];
  }
  return text;
}

/// Like Golly, lists the excluded letters only where that is shorter, counting the minus sign.
std::string formatHalfRule(const HalfRule& half) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (half[count] == 0) continue;
    const std::string present = formatLetters(half[count]);
    const std::string absent = '-' + formatLetters(kValidLetters[count] & ~half[count]);
    text += std::to_string(count);
    if (half[count] != kValidLetters[count]) {
      text += absent.size() < present.size() ? absent : present;
    }
  }
  return text;
}

/// Parses a rule string from left to right.
class RuleParser {
 public:
  explicit RuleParser(std::string_view text)
      : originalText_(text), lowerCaseText_(toLowerCase(text)) {
    if (Rule::isName(text)) lowerCaseText_ = findNamedRule(text);
    // A Generations rule with two states is an ordinary rule.
    for (const std::string_view stateCount : {"/2", "/c2", "/g2"}) {
      if (lowerCaseText_.ends_with(stateCount) && std::ranges::count(lowerCaseText_, '/') == 2) {
        lowerCaseText_.resize(lowerCaseText_.size() - stateCount.size());
      }
    }
  }

  /// Returns the birth conditions, then the survival conditions.
  std::array<HalfRule, 2> parseRule() {
    if (lowerCaseText_.starts_with("map")) return parseMap(originalText_.substr(3));
    bool birthsFirst = consumeOneOf("b");
    const bool hasPrefix = birthsFirst || consumeOneOf("s");
    const HalfRule first = parseHalfRule();
    const bool hasSeparator = consumeOneOf("/_");
    if (hasPrefix) {
      consumeOneOf(birthsFirst ? "s" : "b");
    } else if (hasSeparator) {
      birthsFirst = !consumeOneOf("b") && consumeOneOf("s");
    }
    const HalfRule second = parseHalfRule();
    if (offset_ < lowerCaseText_.size() || !(hasPrefix || hasSeparator)) throwParseError();
    if ((birthsFirst ? first : second)[0] != 0) throwUnsupportedRule("has B0");
    return birthsFirst ? std::array{first, second} : std::array{second, first};
  }

 private:
  /// Parses the base64 of the next state of each block. Its blocks are numbered from the opposite
  /// corner, which makes no difference in an isotropic rule.
  [[nodiscard]] std::array<HalfRule, 2> parseMap(std::string_view digits) const {
    constexpr std::string_view kBase64Digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (digits.ends_with("==")) digits.remove_suffix(2);
    if (digits.size() == 22) throwUnsupportedRule("is hexagonal");
    if (digits.size() == 6) throwUnsupportedRule("uses the von Neumann neighbourhood");
    if (digits.size() != 86 || digits.find_first_not_of(kBase64Digits) != std::string_view::npos) {
      throwInvalidRule("does not have 86 base64 digits after MAP");
    }
    std::array<std::array<HalfRule, 2>, 2> halvesByNextState{};
    for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
      const std::size_t nextState = kBase64Digits.find(digits[block / 6]) >> (5 - (block % 6)) & 1;
      const unsigned state = block / Rule::kCentreBit % 2;
      const int count = countNeighbours(block);
      if ((halvesByNextState[1 - nextState][state][count] & kLetterOfBlock[block]) != 0) {
        throwUnsupportedRule("is a MAP rule that is not isotropic");
      }
      halvesByNextState[nextState][state][count] |= kLetterOfBlock[block];
    }
    if (halvesByNextState[1][0][0] != 0) throwUnsupportedRule("has B0");
    return halvesByNextState[1];
  }

  /// Consumes the next character if it is in `characters`, and returns whether it did.
  bool consumeOneOf(std::string_view characters) {
    const bool found =
        offset_ < lowerCaseText_.size() && characters.contains(lowerCaseText_[offset_]);
    offset_ += found ? 1 : 0;
    return found;
  }

  /// As in Golly, the letters and minus signs of a repeated count are merged.
  HalfRule parseHalfRule() {
    HalfRule half{};
    HalfRule listed{};
    std::array<bool, 9> isNegated{};
    while (consumeOneOf("012345678")) {
      const int count = lowerCaseText_[offset_ - 1] - '0';
      isNegated[count] = consumeOneOf("-") || isNegated[count];
      while (consumeOneOf(kHenselLetters)) {
        listed[count] |= getLetterBit(count, lowerCaseText_[offset_ - 1]);
      }
      const bool excludesListed = isNegated[count] || listed[count] == 0;
      half[count] = excludesListed ? kValidLetters[count] & ~listed[count] : listed[count];
    }
    return half;
  }

  [[nodiscard]] LetterMask getLetterBit(int count, char letter) const {
    const LetterMask bit = 1U << kHenselLetters.find(letter);
    if ((kValidLetters[count] & bit) != 0) return bit;
    const std::string validLetters = formatLetters(kValidLetters[count]);
    throwInvalidRule(
        std::format("has {}{}, but {} takes {}", count, letter, count,
                    validLetters.empty() ? "no letter" : "only the letters " + validLetters));
  }

  [[noreturn]] void throwParseError() const {
    if (std::ranges::count(lowerCaseText_, '/') > 1 || lowerCaseText_.ends_with("history") ||
        lowerCaseText_.ends_with("super")) {
      throwUnsupportedRule("is multi-state");
    }
    if (lowerCaseText_.find_first_of("012345678") == std::string::npos) {
      throwInvalidRule("is not a known name");
    }
    if (lowerCaseText_.ends_with('h')) throwUnsupportedRule("is hexagonal");
    if (lowerCaseText_.ends_with('v')) throwUnsupportedRule("uses the von Neumann neighbourhood");
    throwInvalidRule("is not understood");
  }

  [[nodiscard]] std::string formatError(std::string_view cause) const {
    return std::format("rule '{}' {}; use a rule without B0, such as B36/S23 or B3/S2-i34q",
                       originalText_, cause);
  }

  [[noreturn]] void throwInvalidRule(std::string_view cause) const {
    throw BadArgument(formatError(cause));
  }

  [[noreturn]] void throwUnsupportedRule(std::string_view cause) const {
    throw UnsupportedRuleError(formatError(cause));
  }

  std::string_view originalText_;
  std::string lowerCaseText_;
  std::size_t offset_ = 0;
};

}  // namespace

Rule Rule::parse(std::string_view text) {
  const std::array<HalfRule, 2> halves = RuleParser(text).parseRule();
  Rule rule;
  rule.table_ = {};
  for (unsigned block = 0; block < kBlockCount; ++block) {
    const int count = countNeighbours(block);
    const LetterMask letters = halves[block / kCentreBit % 2][count];
    if ((letters & kLetterOfBlock[block]) != 0) rule.table_[block / 64] |= 1ULL << (block % 64);
    if (letters != 0 && letters != kValidLetters[count]) rule.isTotalistic_ = false;
  }
  return rule;
}

bool Rule::isName(std::string_view text) { return !findNamedRule(text).empty(); }

std::string Rule::toString() const {
  std::array<HalfRule, 2> halves{};
  for (unsigned block = 0; block < kBlockCount; ++block) {
    if (getNextState(block)) {
      halves[block / kCentreBit % 2][countNeighbours(block)] |= kLetterOfBlock[block];
    }
  }
  return std::format("B{}/S{}", formatHalfRule(halves[0]), formatHalfRule(halves[1]));
}

}  // namespace lifesearch
