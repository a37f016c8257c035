#include "engine/formats/rle_finder.h"

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "engine/formats/line_reader.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool isRunCharacter(char c) { return isDigit(c) || isOneOf(c, "bo$!.ABCDEFxy"); }

/// The prefix of `text` before its first space.
std::string_view getFirstWord(std::string_view text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return isBlank(c) || c == '\xC2'; });
  return text.substr(0, std::max<std::size_t>(end - text.begin(), 1));
}

std::string_view skipWord(std::string_view text) {
  return skipSpaces(text.substr(getFirstWord(text).size()));
}

/// Removes `word`, in any letter case, and the spaces after it. False if it is not there.
bool consumeWord(std::string_view& text, std::string_view word) {
  if (toLowerCase(text.substr(0, word.size())) != word) return false;
  text = skipSpaces(text.substr(word.size()));
  return true;
}

/// Removes a field such as "x = 5," and returns its digits. Returns empty if the field is absent.
std::string_view consumeSizeField(std::string_view& text, std::string_view key) {
  if (!consumeWord(text, key) || !consumeWord(text, "=")) return {};
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
  text = skipSpaces(text.substr(digits.size()));
  consumeWord(text, ",");
  return digits;
}

/// True if `text` begins with a word of runs, which "S23" and the "12" of ":P12, 12" are not.
bool beginsWithRuns(std::string_view text) {
  constexpr std::size_t kMaxWordBytes = 256;
  std::string_view word = getFirstWord(text.substr(0, kMaxWordBytes));
  word = word.substr(0, word.find('!'));
  const bool hasLetter = text.starts_with('!') || containsAnyOf(word, "bo$.A");
  return containsAnyOf(word, "$") || (hasLetter && std::ranges::all_of(word, isRunCharacter));
}

/// The key of the "key =" that starts `text`, or empty.
std::string_view getFieldKey(std::string_view text) {
  const auto isLetter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const std::string_view key(text.begin(), std::ranges::find_if_not(text, isLetter));
  return skipSpaces(text.substr(key.size())).starts_with('=') ? key : "";
}

/// Removes the value of a field, which ends before the next field or the runs, and returns it.
std::string_view consumeFieldValue(std::string_view& text) {
  const std::string_view start = text;
  std::size_t length = 0;
  do {
    const std::string_view word = getFirstWord(text);
    const std::string_view item = word.substr(0, word.find(','));
    text.remove_prefix(item.size());
    length = start.size() - text.size();
    text = skipSpaces(text);
    consumeWord(text, ",");
  } while (!text.empty() && !beginsWithRuns(text) && getFieldKey(text).empty());
  return start.substr(0, length);
}

/// The header that begins `text`.
std::optional<RleHeader> parseRleHeader(std::string_view text) {
  RleHeader header{consumeSizeField(text, "x"), consumeSizeField(text, "y")};
  if (header.width.empty() || header.height.empty()) return std::nullopt;
  for (std::string key; !(key = toLowerCase(getFieldKey(text))).empty();) {
    if (key == "x" || (key == "rule" && header.rule)) return std::nullopt;
    text = skipSpaces(text.substr(text.find('=') + 1));
    const std::string_view value = consumeFieldValue(text);
    // A rule under another key must not be dropped.
    if (key != "rule" && findRuleAnnotation(value)) return std::nullopt;
    if (key == "rule") header.rule = value;
    header.hasUnknownFields |= key != "rule";
  }
  header.runs = text;
  return text.empty() || beginsWithRuns(text) ? std::optional(header) : std::nullopt;
}

/// Character statistics of text that may be RLE runs with no header.
class RleCharacterCounts {
 public:
  void addText(std::string_view text) {
    for (const char c : text) {
      nonBlankCount_ += isBlank(c) ? 0 : 1;
      runCharacterCount_ += isRunCharacter(c) ? 1 : 0;
      hasLiveCell_ |= c == 'o' || c == 'A';
      hasCountOrRow_ |= c == '$' || isDigit(c);
    }
  }

  /// The threshold of 3/4 rejects natural language and accepts runs with a typing error.
  [[nodiscard]] bool isMostlyRuns() const { return 4 * runCharacterCount_ >= 3 * nonBlankCount_; }
  [[nodiscard]] bool encodesLiveCells() const { return hasLiveCell_ && isMostlyRuns(); }
  /// False for text such as "boo!", which could be either a word or a pattern.
  [[nodiscard]] bool hasCountOrRow() const { return hasCountOrRow_; }

 private:
  std::size_t nonBlankCount_ = 0;
  std::size_t runCharacterCount_ = 0;
  bool hasLiveCell_ = false;
  bool hasCountOrRow_ = false;
};

std::string_view takeThroughTerminator(std::string_view text) {
  return text.substr(0, std::min(text.find('!'), text.size() - 1) + 1);
}

/// The suffix of `line` where headerless runs appear to start, or empty if there are none.
std::string_view findHeaderlessRuns(std::string_view line) {
  const auto isMostlyRuns = [](std::string_view text) {
    RleCharacterCounts counts;
    counts.addText(text);
    return counts.isMostlyRuns();
  };
  // A row of a table such as the 5S database: "4, B2ac/S, 1, 0, 1, b2o$o2bo!".
  if (const std::size_t comma = takeThroughTerminator(line).rfind(',');
      comma != std::string_view::npos) {
    const std::string_view lastField = skipSpaces(line.substr(comma + 1));
    if (beginsWithRuns(lastField) && getFirstWord(lastField).contains('!') &&
        findRuleAnnotation(line.substr(0, comma + 1))) {
      return lastField;
    }
  }
  if (containsAnyOf(getFirstWord(line), "bo$A") && isMostlyRuns(takeThroughTerminator(line))) {
    return line;
  }
  for (; !line.empty(); line = skipWord(line)) {
    const std::string_view word = takeThroughTerminator(getFirstWord(line));
    if (containsAnyOf(word, "$") && containsAnyOf(word, "bo") && isMostlyRuns(word)) break;
  }
  return line;
}

bool isOneWord(std::string_view line) { return skipWord(line).empty(); }

/// True for a header or runs too malformed to be recognised otherwise. In a stream they must still
/// count as a pattern, or every later result would be on the wrong output line.
bool beginsMalformedRle(std::string_view line) {
  const bool hasRows = containsAnyOf(line, "$") && containsAnyOf(line, "boBO");
  const bool hasRun = isDigit(line.front()) && line.find_first_not_of("0123456789!") < line.size();
  if (isOneWord(line) && containsAnyOf(line, "!") && (hasRows || hasRun)) return true;
  return consumeWord(line, "x") && consumeWord(line, "=");
}

class RleFinder {
 public:
  explicit RleFinder(std::string_view text) : text_(text), reader_(text) {}

  std::optional<RleExtent> findExtent() {
    while (!reader_.isAtEnd()) {
      const std::size_t start = getOffset(reader_.getRemainingText());
      const std::string_view line = skipMarkup(reader_.readLine());
      if (!line.empty() && !isRleComment(line) && scanLine(line, start)) {
        extent_.isTerminated = true;
        return extent_;
      }
    }
    extent_.end = text_.size();
    const bool isRle = extent_.hasHeader || (counts_.encodesLiveCells() && counts_.hasCountOrRow());
    return isRle ? std::optional(extent_) : std::nullopt;
  }

 private:
  /// Whether the lines scanned so far contain runs with no header.
  enum class HeaderlessState : std::uint8_t { none, likely, malformed };

  [[nodiscard]] std::size_t getOffset(std::string_view part) const {
    return part.data() - text_.data();
  }

  /// Scans `line`, at offset `start`. Returns true if the pattern ends in or before it.
  bool scanLine(std::string_view line, std::size_t start) {
    ++lineCount_;
    // A header after a '!' belongs to a later pattern on the same line.
    if (const std::optional<RleHeader> header = findRleHeader(takeThroughTerminator(line))) {
      extent_.end = start;
      if (extent_.hasHeader) return true;
      extent_ = {.begin = start, .hasHeader = true};
      line = line.substr(header->runs.data() - line.data());
    } else if (!extent_.hasHeader && !acceptHeaderlessLine(line)) {
      return false;
    }
    const std::string_view runs = takeThroughTerminator(line);
    if (!extent_.hasHeader) counts_.addText(runs);
    return runs.ends_with('!') && acceptTerminator(line.substr(runs.size()));
  }

  /// True if `line` starts or continues headerless runs. Removes any text before them from `line`.
  bool acceptHeaderlessLine(std::string_view& line) {
    if (headerlessState_ == HeaderlessState::malformed && !isOneWord(line)) resetHeaderlessState();
    if (headerlessState_ != HeaderlessState::none) return true;
    if (line.starts_with('!')) return false;
    if (const std::string_view runs = findHeaderlessRuns(line); !runs.empty()) {
      line = runs;
      headerlessState_ = HeaderlessState::likely;
    } else if (beginsMalformedRle(line)) {
      headerlessState_ = HeaderlessState::malformed;
    }
    extent_.begin = getOffset(line);
    return headerlessState_ != HeaderlessState::none;
  }

  void resetHeaderlessState() {
    headerlessState_ = HeaderlessState::none;
    counts_ = {};
  }

  /// `after` is the rest of the line after a '!'. Returns false if that '!' is only punctuation.
  bool acceptTerminator(std::string_view after) {
    const std::string_view next = skipMarkup(after);
    const bool isAlone = lineCount_ == 1 && next.empty();
    const bool areRuns = counts_.encodesLiveCells() && (counts_.hasCountOrRow() || isAlone);
    if (!extent_.hasHeader && !areRuns && headerlessState_ != HeaderlessState::malformed) {
      resetHeaderlessState();
      return false;
    }
    // A label such as " 596" must stay with this pattern, or it would be a run count in the next.
    const bool hasNextPattern = findRleHeader(takeThroughTerminator(next)) ||
                                (beginsWithRuns(next) && containsAnyOf(getFirstWord(next), "!"));
    extent_.end = getOffset(hasNextPattern ? after : reader_.getRemainingText());
    return true;
  }

  std::string_view text_;
  LineReader reader_;
  std::size_t lineCount_ = 0;  ///< Excludes blank lines and comments.
  RleExtent extent_;
  HeaderlessState headerlessState_ = HeaderlessState::none;
  RleCharacterCounts counts_;
};

/// The length of the markup that begins `line`, or 0.
std::size_t getMarkupLength(std::string_view line) {
  if (line.starts_with('>') || line.starts_with('`')) return 1;
  if (line.size() < 3 || line.front() != '[') return 0;
  if (line.starts_with("[[ ")) return std::min(line.find("]]"), line.size() - 2) + 2;
  const bool isTag = line[1] == '/' || std::isalpha(static_cast<unsigned char>(line[1])) != 0;
  const std::size_t close = line.find(']');
  return isTag && close != std::string_view::npos ? close + 1 : 0;
}

}  // namespace

std::optional<RleHeader> findRleHeader(std::string_view line) {
  if (line.starts_with('!') || !containsAnyOf(line, "=")) return std::nullopt;
  for (std::string_view rest = line; !rest.empty(); rest.remove_prefix(1)) {
    if (!isOneOf(rest.front(), "xX")) continue;
    const std::optional<RleHeader> header = parseRleHeader(rest);
    if (!header) continue;
    // "Put it at x = 3, y = 4" is not a header.
    const std::string_view before = trimWhitespace(line.substr(0, line.size() - rest.size()));
    if (header->rule || before.empty() || isOneOf(before.back(), ":]`") ||
        before.starts_with("#CXRLE")) {
      return header;
    }
  }
  return std::nullopt;
}

bool isRleComment(std::string_view line) {
  return line.starts_with('#') && !(line.starts_with("#CXRLE") && findRleHeader(line));
}

std::optional<RleExtent> findRle(std::string_view text) { return RleFinder(text).findExtent(); }

std::string_view skipSpaces(std::string_view text) {
  while (!text.empty() && (isBlank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(isBlank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string_view skipMarkup(std::string_view line) {
  // Concatenated files have byte order marks in the middle.
  line = skipSpaces(line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  while (const std::size_t length = getMarkupLength(line)) line = skipSpaces(line.substr(length));
  return line;
}

}  // namespace lifesearch
