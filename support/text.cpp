#include "support/text.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>

namespace lifesearch {

std::string_view trimRight(std::string_view text) {
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view trimWhitespace(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  return trimRight(text);
}

std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::string groupDigits(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string toLowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string sanitizeText(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  std::u32string characters = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
  std::ranges::replace_if(
      characters,
      [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0xFFFE || c == 0xFFFF; },
      U'?');
  return utf_to_utf<char>(characters);
}

std::string quoteForShell(std::string_view word) {
  const auto isShellSafe = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || isOneOf(c, "_-+=.,/:@");
  };
  if (!word.empty() && std::ranges::all_of(word, isShellSafe)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace lifesearch
