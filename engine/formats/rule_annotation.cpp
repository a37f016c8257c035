#include "engine/formats/rule_annotation.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "engine/formats/line_reader.h"
#include "engine/rule.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Rule names that are also common words or surnames in pattern comments.
constexpr auto kAmbiguousRuleNames =
    std::to_array<std::string_view>({"2x2", "maze", "morley", "replicator", "seeds"});

/// True if `word` starts like "B36", "s23" or "B/S".
bool hasRulePrefix(std::string_view word) {
  return word.size() > 1 && isOneOf(word[0], "bBsS") && (isDigit(word[1]) || word[1] == '/');
}

Rule parseBaseRule(std::string_view text) {
  return Rule::parse(stripHistorySuffix(text).value_or(std::string(text)));
}

bool isConwayRule(std::string_view text) {
  try {
    return parseBaseRule(text).isConway();
  } catch (const BadArgument&) {
    return false;
  }
}

/// True if the rule parser recognizes `text`, even as an unsupported rule.
bool parsesAsRule(std::string_view text) {
  try {
    static_cast<void>(parseBaseRule(text));
    return true;
  } catch (const UnsupportedRuleError&) {
    return hasRulePrefix(text) || text.starts_with("MAP");
  } catch (const BadArgument&) {
    return false;
  }
}

/// True if `text` is a rule in its context. "B36/S23" and "HighLife" always are. "2c/5", "3/4",
/// "b2" and "seeds" also parse, but usually mean something else.
bool isRuleInContext(std::string_view text, std::string_view previousWord, bool hasLabel) {
  const std::string word = toLowerCase(text);
  const std::string previous = toLowerCase(previousWord);
  if (hasLabel || previous == "rule") return word.size() > 1 && parsesAsRule(text);
  const bool hasPreposition = previous == "in" || previous == "under";
  if (Rule::isName(text)) {
    return !std::ranges::contains(kAmbiguousRuleNames, word) ||
           (hasPreposition && text.front() != word.front());
  }
  const bool hasBothHalves = hasRulePrefix(word) && word.contains('b') && word.contains('s');
  const bool isAbbreviated = hasPreposition && !word.contains('c') &&
                             (hasRulePrefix(word) || (isDigit(word[0]) && word.contains('/')));
  return (hasBothHalves || isAbbreviated || text.starts_with("MAP")) && parsesAsRule(text);
}

/// The rule that starts at words[0], or empty. A name has up to three words.
std::string_view matchRule(std::span<const std::string_view> words, std::string_view previousWord,
                           bool hasLabel) {
  for (std::size_t wordCount = std::min<std::size_t>(words.size(), 3); wordCount > 1; --wordCount) {
    const std::string_view phrase(words.front().begin(), words[wordCount - 1].end());
    if (Rule::isName(phrase)) return phrase;
  }
  if (isRuleInContext(words.front(), previousWord, hasLabel)) return words.front();
  // A Catagolue URL has the rule as a path component.
  for (const std::string_view component : splitWords(words.front(), "/")) {
    if (hasRulePrefix(component) && isRuleInContext(component, "", false)) return component;
  }
  return {};
}

/// The length of the grid suffix, such as ":T20,10", that starts `text`, or 0.
std::size_t getGridSuffixLength(std::string_view text) {
  if (text.size() < 3 || text[0] != ':' || !isOneOf(text[1], "PTKCSptkcs") || !isDigit(text[2])) {
    return 0;
  }
  return text.substr(0, text.find_first_not_of("0123456789,+-*", 2)).find_last_not_of(',') + 1;
}

}  // namespace

std::optional<RuleAnnotation> findRuleAnnotation(std::string_view line) {
  const std::vector<std::string_view> words = splitWords(line, " \t,;:=.!?#()[]<>\"`*|");
  const auto getTextAfter = [line](std::string_view part) {
    return trimWhitespace({part.end(), line.end()});
  };
  std::optional<RuleAnnotation> annotation;
  bool hasLabel = parseTagValue(line, "#r") || parseTagValue(line, "#R");
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view afterWord = getTextAfter(words[i]);
    const bool isFirstWord = i == 0 || (i == 1 && words[0].size() == 1);  // After a tag: "#C".
    if (toLowerCase(words[i]) == "rule" &&
        (afterWord.starts_with('=') || (isFirstWord && afterWord.starts_with(':')))) {
      hasLabel = true;
      // If no later word is a rule, the caller reports the whole value as invalid.
      annotation = {std::string(trimWhitespace(afterWord.substr(1))), true};
      continue;
    }
    const std::string_view name =
        matchRule(std::span(words).subspan(i), i > 0 ? words[i - 1] : "", hasLabel);
    if (name.empty()) continue;
    const std::string_view rule(name.begin(),
                                name.end() + getGridSuffixLength({name.end(), line.end()}));
    const std::string_view before = trimWhitespace({line.begin(), rule.begin()});
    const bool isField = (before.empty() || before.ends_with(',')) &&
                         getTextAfter(rule).starts_with(',') && trimRight(line).ends_with(',');
    if (hasLabel || isField) return RuleAnnotation{std::string(rule), true};
    if (!annotation && !isConwayRule(name)) annotation = {std::string(rule), false};
  }
  return annotation;
}

}  // namespace lifesearch
