#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lifesearch {

/// Parses all of `text` as a decimal number. Returns nullopt if it is invalid or out of range.
template <class Number>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool isFullyParsed = error == std::errc{} && end == text.data() + text.size();
  return isFullyParsed ? std::optional(value) : std::nullopt;
}

/// Encoded as UTF-8.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr bool isOneOf(char c, std::string_view characters) {
  return std::ranges::contains(characters, c);
}

[[nodiscard]] constexpr bool containsAnyOf(std::string_view text, std::string_view characters) {
  // Unlike find_first_of(), this scans a long `text` at the speed of memchr().
  return std::ranges::any_of(characters, [text](char c) { return text.contains(c); });
}

/// Unicode's White_Space property.
[[nodiscard]] constexpr bool isWhiteSpace(char32_t c) {
  if (c < 0x80) return c == U' ' || (c >= U'\t' && c <= U'\r');
  constexpr std::u32string_view kOthers = U"\x85\xA0\u1680\u2028\u2029\u202F\u205F\u3000";
  return (c >= U'\u2000' && c <= U'\u200A') || kOthers.contains(c);
}

[[nodiscard]] constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool isBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
[[nodiscard]] std::string_view trimRight(std::string_view text);
[[nodiscard]] std::string_view trimWhitespace(std::string_view text);

/// Splits `text` at any of the `separators`, and omits empty parts.
[[nodiscard]] std::vector<std::string_view> splitWords(std::string_view text,
                                                       std::string_view separators);

/// Formats each item as std::format does, with `separator` between them.
template <class Range>
[[nodiscard]] std::string joinText(const Range& items, std::string_view separator) {
  std::string text;
  std::string_view prefix;
  for (const auto& item : items) {
    text += std::exchange(prefix, separator);
    if constexpr (requires { std::string_view(item); }) {
      text += item;
    } else {
      text += std::format("{}", item);
    }
  }
  return text;
}

/// 1234567 as "1,234,567", in every locale.
[[nodiscard]] std::string groupDigits(std::uint64_t number);

/// Changes only ASCII letters.
[[nodiscard]] std::string toLowerCase(std::string_view text);

/// Returns valid UTF-8 with each control character replaced by '?', so that it contains no terminal
/// escape codes. Also replaces U+FFFE and U+FFFF, which XML forbids.
[[nodiscard]] std::string sanitizeText(std::string_view text);

/// Quotes `word` for a POSIX shell, if it needs quoting.
[[nodiscard]] std::string quoteForShell(std::string_view word);

}  // namespace lifesearch
