#include "engine/formats/plain_entry.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "support/text.h"

namespace lifesearch {
namespace {

/// Larger than any frame, and small enough that no sum overflows.
constexpr int kSaturatedCount = 1 << 24;

enum SymbolClass : std::uint8_t { kRow = 1, kRun = 2, kRuleText = 4, kNewline = 8 };

constexpr auto kSymbolClasses = [] {
  std::array<std::uint8_t, 256> classes{};
  for (const unsigned char c : std::string_view("*./")) classes[c] |= kRow;
  for (const unsigned char c : std::string_view("0123456789bo$")) classes[c] |= kRun;
  for (unsigned char c = '+'; c <= 'z'; ++c) classes[c] |= kRuleText;
  classes['\n'] = kNewline;
  return classes;
}();

/// Removes and returns the longest prefix of `text` whose characters are in `symbolClasses`.
std::string_view consumeSymbols(std::string_view& text, unsigned symbolClasses) {
  std::size_t length = 0;
  for (const unsigned char c : text) {
    if ((kSymbolClasses[c] & symbolClasses) == 0) break;
    ++length;
  }
  const std::string_view prefix = text.substr(0, length);
  text.remove_prefix(length);
  return prefix;
}

bool consumePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool consumeLineEnding(std::string_view& text) {
  return consumePrefix(text, "\n") || consumePrefix(text, "\r\n");
}

std::optional<int> consumeNumber(std::string_view& text) {
  if (text.empty() || !isDigit(text.front())) return std::nullopt;
  int number = 0;
  for (; !text.empty() && isDigit(text.front()); text.remove_prefix(1)) {
    number = std::min((10 * number) + (text.front() - '0'), kSaturatedCount);
  }
  return number;
}

struct Header {
  Size size;
  std::string_view rule;
};

/// Leaves `text` unchanged unless it starts with a whole header line.
std::optional<Header> consumeHeader(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<int> width = consumePrefix(rest, "x = ") ? consumeNumber(rest) : std::nullopt;
  const std::optional<int> height =
      width && consumePrefix(rest, ", y = ") ? consumeNumber(rest) : std::nullopt;
  if (!width || !height) return std::nullopt;
  const std::string_view afterSize = rest;
  if (consumePrefix(rest, ", rule = ")) consumeSymbols(rest, kRuleText);
  const Header header{{*width, *height}, afterSize.substr(0, afterSize.size() - rest.size())};
  if (!consumeLineEnding(rest)) return std::nullopt;
  text = rest;
  return header;
}

bool parseRows(std::string_view rows, Size maxFrame, Size& frame, std::vector<Cell>& cells) {
  int x = 0;
  int y = 0;
  for (const char symbol : consumeSymbols(rows, kRow)) {
    if (symbol == '/') {
      x = 0;
      ++y;
      continue;
    }
    if (!maxFrame.contains({x, y})) return false;
    if (symbol == '*') cells.emplace_back(x, y);
    frame = {std::max(frame.width, ++x), y + 1};
  }
  return true;
}

bool parseRuns(std::string_view runs, Size maxFrame, Size& frame, std::vector<Cell>& cells) {
  int x = 0;
  int y = 0;
  int runLength = 0;
  for (const char symbol : runs) {
    if (isDigit(symbol)) {
      runLength = (10 * runLength) + (symbol - '0');
      if (runLength > std::max(maxFrame.width, maxFrame.height)) return false;
      continue;
    }
    if (symbol == '!') break;
    if (symbol == '\n') continue;
    const int count = std::max(runLength, 1);
    runLength = 0;
    if (symbol == '$') {
      x = 0;
      y = std::min(y + count, kSaturatedCount);
      continue;
    }
    x = std::min(x + count, kSaturatedCount);
    if (symbol != 'o') continue;
    if (!maxFrame.contains({x - 1, y})) return false;
    for (int column = x - count; column < x; ++column) cells.emplace_back(column, y);
    frame = {std::max(frame.width, x), std::max(frame.height, y + 1)};
  }
  return frame.fitsIn(maxFrame);
}

}  // namespace

std::size_t measurePlainEntry(std::string_view text, bool allowsRle) {
  if (text.empty()) return 0;
  std::string_view rest = text;
  bool isValid = false;
  if (isPlainRows(text)) {
    const std::string_view rows = consumeSymbols(rest, kRow);
    isValid = rows.contains('/') && rows.contains('*');
  } else if (allowsRle) {
    const bool hasHeader = consumeHeader(rest).has_value();
    const std::string_view runs = consumeSymbols(rest, hasHeader ? kRun | kNewline : kRun);
    isValid = runs.contains('o') && (hasHeader || runs.contains('$')) && consumePrefix(rest, "!");
  }
  return isValid && consumeLineEnding(rest) ? text.size() - rest.size() : 0;
}

std::string_view getPlainEntryRule(std::string_view entry) {
  return consumeHeader(entry).value_or(Header{}).rule;
}

bool parsePlainEntry(std::string_view entry, std::string_view expectedRule, Size maxFrame,
                     Size& frame, std::vector<Cell>& cells) {
  const Header header = consumeHeader(entry).value_or(Header{});
  if (header.rule != expectedRule) return false;
  cells.clear();
  frame = {std::max(header.size.width, 1), std::max(header.size.height, 1)};
  return (isPlainRows(entry) ? parseRows : parseRuns)(entry, maxFrame, frame, cells);
}

}  // namespace lifesearch
