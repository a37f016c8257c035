#include "engine/formats/line_reader.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <format>

#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {

using boost::locale::conv::utf_to_utf;

std::string_view LineReader::readLine() {
  line_ = {rest_.begin(),
           std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; })};
  rest_.remove_prefix(line_.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++lineNumber_;
  return line_;
}

std::u32string LineReader::decodeLine() const {
  try {
    return utf_to_utf<char32_t>(line_.data(), line_.data() + line_.size(),
                                boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    throw std::runtime_error("the text is not UTF-8; save it as UTF-8");
  }
}

void LineReader::throwInvalidCharacter(std::string_view rest, std::string_view expected) const {
  const std::size_t column = utf_to_utf<char32_t>(std::string(line_.begin(), rest.begin())).size();
  throw std::runtime_error(std::format("unexpected {} in column {}; {}",
                                       describeCharacter(decodeLine().at(column)), column + 1,
                                       expected));
}

void LineReader::throwAtLine(std::int64_t lineNumber, const std::string& cause) {
  lineNumber_ = lineNumber;
  throw std::runtime_error(cause);
}

void LineReader::readRule(std::string_view text, LoadedPattern& loaded) {
  hasRule_ = true;
  Universe& universe = loaded.pattern.universe;
  if (!ruleOverride_) {
    universe = Universe::parse(stripHistorySuffix(text).value_or(std::string(text)));
    return;
  }
  const std::string_view suffix = text.substr(std::min(text.find(':'), text.size()));
  try {
    universe = Universe::parse(std::format("{}{}", ruleOverride_->toString(), suffix));
  } catch (const BadArgument&) {
    universe = {.rule = *ruleOverride_};
    loaded.notices.push_back(std::format("the grid '{}' is dropped with the rule", suffix));
  }
}

void LineReader::addAnnotationText(std::string_view text) {
  if (!hasRule_ && text.size() > 2) annotationLines_.emplace_back(lineNumber_, text);
}

void LineReader::applyRuleAnnotations(LoadedPattern& loaded) {
  if (hasRule_) return;
  const std::int64_t lastLineNumber = lineNumber_;
  std::optional<RuleAnnotation> selected;
  for (const auto& [lineNumber, text] : annotationLines_) {
    std::optional<RuleAnnotation> annotation = findRuleAnnotation(text);
    if (annotation && (!selected || (annotation->isDeclaration && !selected->isDeclaration))) {
      selected = std::move(annotation);
      lineNumber_ = lineNumber;  // For the errors below.
    }
  }
  if (!selected) selected = inheritedAnnotation_;
  if (selected && selected->isDeclaration) {
    readRule(selected->rule, loaded);
  } else if (selected && !ruleOverride_) {
    throw AmbiguousRuleError(std::format(
        "the pattern has no rule, but the text next to it mentions {}", selected->rule));
  }
  lineNumber_ = lastLineNumber;
}

std::string describeCharacter(char32_t character) {
  return character > ' ' && character <= '~'
             ? std::format("'{}'", static_cast<char>(character))
             : std::format("character U+{:04X}", static_cast<std::uint32_t>(character));
}

std::optional<std::string_view> parseTagValue(std::string_view line, std::string_view tag) {
  if (!line.starts_with(tag)) return std::nullopt;
  line.remove_prefix(tag.size());
  return line.empty() || isBlank(line.front()) ? std::optional(trimWhitespace(line)) : std::nullopt;
}

void addComment(Pattern& pattern, std::string_view text) {
  // A comment takes far more memory than the two bytes of the shortest.
  constexpr std::size_t kMaxCommentCount = 100'000;
  if (pattern.comments.size() == kMaxCommentCount) {
    throw std::runtime_error(std::format("the pattern has over {} comments", kMaxCommentCount));
  }
  pattern.comments.emplace_back(trimRight(text.substr(text.starts_with(' ') ? 1 : 0)));
}

std::string formatCommentLine(std::string_view tag, std::string_view text) {
  std::string line = std::format("{} {}", tag, text);
  const auto isControl = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; };
  std::ranges::replace_if(line, isControl, '?');
  return std::format("{}\n", trimRight(line));
}

std::optional<std::string> stripHistorySuffix(std::string_view rule) {
  const std::string name = toLowerCase(rule.substr(0, rule.find(':')));
  for (const std::string_view nameSuffix : {"history", "super"}) {
    if (name.ends_with(nameSuffix) && name != nameSuffix) {
      return std::string(rule).erase(name.size() - nameSuffix.size(), nameSuffix.size());
    }
  }
  return std::nullopt;
}

}  // namespace lifesearch
