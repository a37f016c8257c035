#include "engine/formats/format_detection.h"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <map>
#include <vector>

#include "engine/formats/line_reader.h"
#include "engine/formats/symbols.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// The lines in the first kMaxSampleBytes of `text` that are neither blank nor comments.
std::vector<std::string_view> getLeadingLines(std::string_view text) {
  constexpr std::size_t kMaxSampleBytes = 1 << 20;
  std::vector<std::string_view> lines;
  for (LineReader reader(text.substr(0, kMaxSampleBytes)); !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (!line.empty() && !isGridComment(line)) lines.push_back(line);
  }
  if (text.size() > kMaxSampleBytes && lines.size() > 1) lines.pop_back();  // Maybe truncated.
  return lines;
}

using WordRow = std::vector<std::string_view>;

/// The words of each line, or of each bracketed group in a line.
std::vector<WordRow> splitWordRows(std::string_view text) {
  std::vector<WordRow> rows;
  for (const std::string_view line : getLeadingLines(text)) {
    for (const std::string_view part : splitWords(line, "])}")) {
      if (const WordRow words = splitWords(part, " \t,;[({\""); !words.empty()) {
        rows.push_back(words);
      }
    }
  }
  return rows;
}

bool isNumber(std::string_view word) { return parseNumber<std::int64_t>(word).has_value(); }

/// True for pairs of numbers, not all 0 or 1, after at most two header lines (a count, or "x,y").
bool isCoordinateList(const std::vector<WordRow>& rows) {
  const auto isPair = [](const WordRow& row) {
    return row.size() == 2 && std::ranges::all_of(row, isNumber);
  };
  const auto pairs = std::ranges::find_if(rows, isPair);
  if (pairs - rows.begin() > 2 || rows.end() - pairs < 2) return false;
  const auto hasNonBinaryValue = [](const WordRow& row) {
    return std::ranges::any_of(row, [](auto word) { return word != "0" && word != "1"; });
  };
  // A single repeated digit, as in "88 88", is a text world.
  const auto hasOtherDigit = [digit = pairs->front().front()](const WordRow& row) {
    return std::ranges::any_of(row, [digit](std::string_view word) {
      return word.find_first_not_of(digit) != std::string_view::npos;
    });
  };
  return std::any_of(pairs, rows.end(), hasOtherDigit) && std::all_of(pairs, rows.end(), isPair) &&
         std::any_of(pairs + 1, rows.end(), hasNonBinaryValue);
}

bool isBooleanGrid(const std::vector<WordRow>& rows) {
  std::size_t booleanCount = 0;
  for (const WordRow& row : rows) {
    for (const std::string_view word : row) {
      if (isNumber(word)) continue;
      if (toLowerCase(word) != "true" && toLowerCase(word) != "false") return false;
      ++booleanCount;
    }
  }
  return booleanCount > 1;
}

bool isJsonObject(std::string_view text) {
  const std::size_t key = text.find_first_not_of("[{ \t\r\n");
  return key != std::string_view::npos && text[key] == '"' &&
         containsAnyOf(text.substr(0, key), "{");
}

/// The symbols of `line` if it could be a grid row: at most two distinct symbols, with separators
/// between all of them or none. Otherwise empty.
std::u32string parseRowSymbols(std::string_view line) {
  std::u32string symbols;
  std::u32string distinctSymbols;
  std::size_t groupCount = 0;
  bool isAfterSymbol = false;
  using boost::locale::conv::utf_to_utf;
  for (const char32_t c :
       normalizeCells(utf_to_utf<char32_t>(line.data(), line.data() + line.size()))) {
    const bool isSymbol = !isSeparatorOrBracket(c);
    groupCount += isSymbol && !isAfterSymbol ? 1 : 0;
    isAfterSymbol = isSymbol;
    if (!isSymbol) continue;
    symbols += normalizeSymbol(c);
    if (!distinctSymbols.contains(symbols.back())) distinctSymbols += symbols.back();
    if (distinctSymbols.size() > 2) return {};
  }
  return groupCount == 1 || groupCount == symbols.size() ? symbols : std::u32string();
}

/// Removes the key with the greatest count and returns it, or 0 if there is none.
template <class Key>
Key extractMostFrequent(std::map<Key, std::size_t>& counts) {
  if (counts.empty()) return 0;
  const auto getCount = [](const auto& entry) { return entry.second; };
  return counts.extract(std::ranges::max_element(counts, {}, getCount)).key();
}

}  // namespace

std::optional<std::string_view> detectUnsupportedFormat(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSignatures = {
      {{"[M2]", "is a macrocell file; convert it to RLE with Golly"},
       {"#MCell", "is an MCell file; convert it to RLE with Golly"},
       {"PK\3\4", "is a zip archive; unpack it first"},
       {"GIF8", "is an image, not a pattern"},
       {"<svg", "is an image, not a pattern"}}};
  for (const auto& [signature, description] : kSignatures) {
    if (trimWhitespace(text).starts_with(signature)) return description;
  }
  if (isJsonObject(text)) {
    return text.contains("\"problem\":")
               ? "is a result in JSON; for its winner, use lifesearch merge FILE -o best.rle"
               : "is JSON, not a pattern; save the pattern as RLE";
  }
  return std::nullopt;
}

std::optional<std::string_view> detectUnsupportedTable(std::string_view text) {
  const std::vector<WordRow> rows = splitWordRows(text);
  if (isBooleanGrid(rows)) return "is a grid of true and false; write them as 1 and 0";
  if (isCoordinateList(rows)) {
    return "is a list of coordinates; give each as 'x y' below a first line '#Life 1.06'";
  }
  return std::nullopt;
}

bool looksLikeSymbolGrid(std::string_view text) {
  std::vector<std::u32string> rows;
  std::map<char32_t, std::size_t> symbolCounts;
  std::map<std::size_t, std::size_t> widthCounts;
  for (const std::string_view line : getLeadingLines(text)) {
    const bool isSize = rows.empty() && containsAnyOf(line, "23456789") &&
                        line.find_first_not_of("0123456789 \t,;x") == std::string_view::npos;
    if (isSize || line.find_first_not_of("[](){},;") == std::string_view::npos) continue;
    const std::u32string& row = rows.emplace_back(parseRowSymbols(line));
    for (const char32_t symbol : row) ++symbolCounts[symbol];
    if (!row.empty()) ++widthCounts[row.size()];
  }
  const std::u32string symbolPair = {extractMostFrequent(symbolCounts),
                                     extractMostFrequent(symbolCounts)};
  if (symbolPair.back() == 0 || symbolPair.find_first_of(kDeadSymbols) == std::u32string::npos) {
    return false;
  }

  const std::size_t width = extractMostFrequent(widthCounts);
  std::u32string symbols;
  std::size_t matchingRowCount = 0;
  for (const std::u32string& row : rows) {
    const bool fits = row.size() == width || (symbolPair.contains(U'.') && !row.empty());
    // A later row of other symbols, such as "|   |", indicates a text world.
    if (matchingRowCount > 0 && !row.empty() &&
        row.find_first_of(symbolPair) == std::u32string::npos) {
      return false;
    }
    if (!fits || row.find_first_not_of(symbolPair) != std::u32string::npos) continue;
    symbols += row;
    ++matchingRowCount;
  }
  return 2 * matchingRowCount > rows.size() && symbols.contains(symbolPair.front()) &&
         symbols.contains(symbolPair.back());
}

}  // namespace lifesearch
