#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/formats/format.h"
#include "engine/formats/rule_annotation.h"

// Utilities shared by the readers of all formats.

namespace lifesearch {

inline constexpr const char* kSecondPatternMessage =
    "a second pattern begins, where only one is expected";

/// Reads the text of a pattern line by line. Accepts LF, CRLF and CR line endings.
/// A format's reader throws only the cause of an error. Its caller adds the file and line number.
class LineReader {
 public:
  /// `text` starts after `precedingLineCount` lines of its file. `ruleOverride` replaces its rule.
  explicit LineReader(std::string_view text, std::int64_t precedingLineCount = 0,
                      std::optional<Rule> ruleOverride = {})
      : rest_(text), lineNumber_(precedingLineCount), ruleOverride_(ruleOverride) {}

  [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
  /// The text after the line read last.
  [[nodiscard]] std::string_view getRemainingText() const { return rest_; }

  /// Returns the next line without its line ending.
  std::string_view readLine();
  /// The 1-based number of the line read last.
  [[nodiscard]] std::int64_t getLineNumber() const { return lineNumber_; }

  /// The characters of the line read last. Throws if it is not UTF-8.
  [[nodiscard]] std::u32string decodeLine() const;

  /// Throws for the first character of `rest`, which is a suffix of the line read last.
  [[noreturn]] void throwInvalidCharacter(std::string_view rest, std::string_view expected) const;

  /// Throws `cause` as an error in the earlier line `lineNumber`.
  [[noreturn]] void throwAtLine(std::int64_t lineNumber, const std::string& cause);

  [[nodiscard]] const std::optional<Rule>& getRuleOverride() const { return ruleOverride_; }

  /// Sets the universe of `loaded` from the rule string `text`, including its grid suffix.
  void readRule(std::string_view text, LoadedPattern& loaded);

  /// Records `text`, a comment or prose in the line read last, for applyRuleAnnotations().
  void addAnnotationText(std::string_view text);

  /// Sets the annotation that applies if the text has none: one from earlier in the file.
  void setInheritedAnnotation(std::optional<RuleAnnotation> annotation) {
    inheritedAnnotation_ = std::move(annotation);
  }

  /// Unless readRule() was called, calls it with the first rule that the recorded text declares.
  /// Throws AmbiguousRuleError if the text only mentions a rule, and there is no rule override.
  void applyRuleAnnotations(LoadedPattern& loaded);

 private:
  std::string_view rest_;
  std::string_view line_;
  std::int64_t lineNumber_;
  std::optional<Rule> ruleOverride_;
  bool hasRule_ = false;
  std::vector<std::pair<std::int64_t, std::string_view>> annotationLines_;  ///< With line numbers.
  std::optional<RuleAnnotation> inheritedAnnotation_;
};

/// "'z'" for a printable ASCII character, otherwise a form such as "character U+001B".
[[nodiscard]] std::string describeCharacter(char32_t character);

/// The text after `tag` on a line such as "#R 23/3", or nullopt if the first word is not `tag`.
[[nodiscard]] std::optional<std::string_view> parseTagValue(std::string_view line,
                                                            std::string_view tag);

/// Appends `text` to the pattern's comments, without the space that separates it from its tag.
void addComment(Pattern& pattern, std::string_view text);

/// One line with `tag` and `text`. Control characters other than tab are replaced with '?'.
[[nodiscard]] std::string formatCommentLine(std::string_view tag, std::string_view text);

/// Golly's LifeHistory and LifeSuper are Life with extra states that record where cells have been.
/// The odd states are alive. Returns the base rule with its grid suffix, or else nullopt.
[[nodiscard]] std::optional<std::string> stripHistorySuffix(std::string_view rule);

}  // namespace lifesearch
