#include "engine/formats/one_line.h"

#include <algorithm>
#include <array>
#include <format>
#include <stdexcept>

#include "engine/formats/line_reader.h"
#include "engine/plane/apgcode.h"
#include "engine/plane/objects.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr std::string_view kRowCharacters = "*./";

/// The first column of `line`, without quotes.
std::string_view getFirstColumn(std::string_view line) {
  if (line.starts_with('"')) line = trimWhitespace(line.substr(1));
  return line.substr(0, line.find_first_of(" \t,;\""));
}

/// True for any of apgsearch's object codes, including those that only classify an object.
bool hasApgcodePrefix(std::string_view word) {
  constexpr auto kCategoryPrefixes =
      std::to_array<std::string_view>({"ov_", "zz_", "methuselah_", "messless_", "megasized_"});
  constexpr auto kNumberedPrefixes = std::to_array<std::string_view>({"xs", "xp", "xq", "yl"});
  const std::size_t numberEnd = word.find_first_not_of("0123456789", 2);
  return word == "PATHOLOGICAL" ||
         std::ranges::contains(kCategoryPrefixes, word.substr(0, word.find('_') + 1)) ||
         (std::ranges::contains(kNumberedPrefixes, word.substr(0, 2)) && numberEnd > 2 &&
          numberEnd < word.size() && word[numberEnd] == '_');
}

Pattern readApgcode(std::string_view apgcode, const Rule& rule) {
  std::optional<std::vector<Cell>> cells = decodeApgcode(apgcode);
  if (!cells) {
    throw std::runtime_error(std::format(
        "the apgcode '{}' does not encode cells; use the object's RLE", apgcode.substr(0, 60)));
  }
  // An apgcode that is valid in Conway's Life is also accepted under another rule.
  if (!isValidApgcode(apgcode, rule) && !isValidApgcode(apgcode, Rule{})) {
    throw std::runtime_error(
        "the apgcode's cells do not match its prefix; it may be truncated, or for another rule");
  }
  return Pattern::fromCells(std::move(*cells));
}

/// The rows keep their dead margin, so that a winner is centred as it was in the search.
Pattern readRows(const LineReader& reader, std::string_view line) {
  Pattern pattern;
  int x = 0;
  int y = 0;
  for (; !line.empty(); line.remove_prefix(1)) {
    if (!isOneOf(line.front(), kRowCharacters)) {
      reader.throwInvalidCharacter(line, "expected an apgcode, or rows such as ***/.**/***");
    }
    if (line.front() == '/') {
      x = 0;
      ++y;
      continue;
    }
    if (line.front() == '*') pattern.addRun(x, y);
    pattern.growFrame({++x, y + 1});
  }
  return pattern;
}

LoadedPattern readOneLine(LineReader& reader) {
  LineReader entryReader = reader;
  const std::string_view line = readNextListLine(entryReader);
  const std::string_view apgcode = getFirstColumn(line);
  const bool isApgcode = hasApgcodePrefix(apgcode);
  for (bool isEntryLine = false; !isEntryLine && !reader.isAtEnd();) {
    const std::string_view text = trimWhitespace(reader.readLine());
    isEntryLine = text.data() == line.data();
    reader.addAnnotationText(text);
  }
  LoadedPattern loaded;
  reader.applyRuleAnnotations(loaded);
  const Universe universe = loaded.pattern.universe;
  loaded.pattern = isApgcode
                       ? readApgcode(apgcode, reader.getRuleOverride().value_or(universe.rule))
                       : readRows(reader, line);
  loaded.pattern.universe = universe;
  if (universe.grid) loaded.pattern.centreOnGrid(*universe.grid);
  loaded.isLossless = !isApgcode || apgcode == line;
  return loaded;
}

}  // namespace

bool isInlinePattern(std::string_view text) {
  const bool isRows = containsAnyOf(text, "*") && !text.starts_with('/') &&
                      text.find_first_not_of(kRowCharacters) == std::string_view::npos;
  return isRows || (hasApgcodePrefix(text) && !containsAnyOf(text, "./ "));
}

bool isListEntry(std::string_view line) {
  const std::string_view column = getFirstColumn(line);
  return hasApgcodePrefix(column) || (containsAnyOf(line, "/") && isInlinePattern(line));
}

std::string_view readNextListLine(LineReader& reader) {
  while (!reader.isAtEnd()) {
    const std::string_view line = trimWhitespace(reader.readLine());
    const std::string column = toLowerCase(getFirstColumn(line));
    const bool isHeader = containsAnyOf(line, ",;\t") && (column == "apgcode" || column == "code");
    const bool hasValue = line.find_first_not_of(" \t,;\"") != std::string_view::npos;
    if (!hasValue || line.starts_with('#') || isHeader) continue;
    if (std::ranges::count(line, '"') % 2 == 1 && line.contains(",\"") && isListEntry(line)) {
      LineReader lookahead = reader;
      if (lookahead.readLine().contains("!\"")) reader = std::move(lookahead);
    }
    return line;
  }
  return {};
}

constinit const Format kOneLine{.name = "", .readPattern = readOneLine};

}  // namespace lifesearch
