#pragma once

#include <string>
#include <string_view>

#include "support/text.h"

// The characters of a two-symbol grid, shared by its parser and by format detection.

namespace lifesearch {

/// The conventional symbols for a dead cell. Paired with any of the others, '0' is the letter O.
inline constexpr std::u32string_view kDeadSymbols = U".\u00B7_-\u25A10";

inline constexpr std::u32string_view kOpeningBrackets = U"[({";
inline constexpr std::u32string_view kClosingBrackets = U"])}";

[[nodiscard]] constexpr bool isSeparator(char32_t c) {
  return c == U',' || c == U';' || isWhiteSpace(c);
}

[[nodiscard]] constexpr bool isSeparatorOrBracket(char32_t c) {
  return isSeparator(c) || kOpeningBrackets.contains(c) || kClosingBrackets.contains(c);
}

/// Maps 'o' and '*' to 'O'. Plaintext files mix all three, so they count as one symbol.
[[nodiscard]] constexpr char32_t normalizeSymbol(char32_t c) {
  return c == U'o' || c == U'*' ? U'O' : c;
}

/// True for a code fence, a line that starts with '!', or one that starts with '#' followed by
/// words. '#' can also be a live cell.
[[nodiscard]] bool isGridComment(std::string_view line);

/// Returns `line` with each quoted cell ("1") or floating-point cell (1.0) as one character.
[[nodiscard]] std::u32string normalizeCells(std::u32string_view line);

}  // namespace lifesearch
