#include "engine/formats/symbols.h"

#include <algorithm>
#include <cctype>

namespace lifesearch {
namespace {

/// True for "1.", "0.0" and "1.000e+00".
bool isZeroOrOneWithPoint(std::u32string_view word) {
  return (word.starts_with(U"0.") || word.starts_with(U"1.")) &&
         word.find_first_not_of(U"0eE+", 2) == std::u32string_view::npos;
}

}  // namespace

bool isGridComment(std::string_view line) {
  if (line.starts_with('!') || line.starts_with("```")) return true;
  const auto areLetters = [](unsigned char a, unsigned char b) {
    return std::isalpha(a) != 0 && std::isalpha(b) != 0;
  };
  // A spreadsheet's "#DIV/0!,1,0" is a malformed row, and must not be treated as a comment.
  return line.starts_with('#') && containsAnyOf(line.substr(0, 3), " \t") &&
         std::ranges::adjacent_find(line, areLetters) != line.end();
}

std::u32string normalizeCells(std::u32string_view line) {
  if (!std::ranges::any_of(line, isSeparatorOrBracket)) return std::u32string(line);
  std::u32string normalized;
  while (!line.empty()) {
    const std::size_t length = std::ranges::find_if(line, isSeparatorOrBracket) - line.begin();
    std::u32string_view word = line.substr(0, std::max<std::size_t>(length, 1));
    line.remove_prefix(word.size());
    if (word.size() > 1 && word.front() == U'"' && word.back() == U'"') {
      word = word.substr(1, word.size() - 2);
    }
    // A word alone on its line, such as "0.0", is a row of the symbols '0' and '.', not a number.
    const bool isNumber =
        isZeroOrOneWithPoint(word) &&
        !(std::ranges::all_of(line, isWhiteSpace) && std::ranges::all_of(normalized, isWhiteSpace));
    normalized += isNumber ? word.substr(0, 1) : word;
  }
  return normalized;
}

}  // namespace lifesearch
