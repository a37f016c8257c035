#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

// RLE is pasted from forums and piped from other programs, so it must be found among other text.

namespace lifesearch {

/// The parts of "x = 3, y = 3, rule = B3/S23 3o$b2o$3o!".
struct RleHeader {
  std::string_view width;   ///< Digits.
  std::string_view height;  ///< Digits.
  std::optional<std::string_view> rule{};
  std::string_view runs{};        ///< The rest of the line.
  bool hasUnknownFields = false;  ///< Such as "h = -1".
};

/// The header in a line that is not a comment, if it has one.
[[nodiscard]] std::optional<RleHeader> findRleHeader(std::string_view line);

/// True if `line` starts with '#', unless it is a #CXRLE line that continues with the header.
[[nodiscard]] bool isRleComment(std::string_view line);

/// The byte range of one pattern in a text.
struct RleExtent {
  std::size_t begin = 0;  ///< The offset of its header line, or else of its first run.
  std::size_t end = 0;    ///< Where the text of the next pattern may begin.
  bool hasHeader = false;
  bool isTerminated = false;  ///< By a '!' or the next header, not by the end of the text.
};

/// The first pattern in `text`: a header and its runs, or headerless runs that are clearly not
/// natural language. Also finds runs with a typing error, so that the reader can reject them.
[[nodiscard]] std::optional<RleExtent> findRle(std::string_view text);

/// Returns `text` without its leading spaces, including no-break spaces.
[[nodiscard]] std::string_view skipSpaces(std::string_view text);

/// Returns `line` without its leading BBCode tags, backticks, '>' quote markers and viewer scripts.
[[nodiscard]] std::string_view skipMarkup(std::string_view line);

}  // namespace lifesearch
