#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/cell.h"
#include "engine/size.h"

// A fast path for long lists of patterns. A *plain entry* is what a generator typically prints: a
// line of rows, a line of RLE runs, or RLE below a header in Golly's spelling, with no comment. The
// general readers give it the same frame and cells.

namespace lifesearch {

/// The length of the plain entry at the start of `text`, through its last newline, or 0 if there is
/// none or it is incomplete.
[[nodiscard]] std::size_t measurePlainEntry(std::string_view text, bool allowsRle);

[[nodiscard]] inline bool isPlainRows(std::string_view entry) {
  return entry.front() == '*' || entry.front() == '.';
}

/// The part of the header of `entry` that follows the size: ", rule = B3/S23". May be empty.
[[nodiscard]] std::string_view getPlainEntryRule(std::string_view entry);

/// Overwrites `frame` and `cells`. Returns false if getPlainEntryRule() is not `expectedRule`, or
/// if the frame exceeds `maxFrame`.
[[nodiscard]] bool parsePlainEntry(std::string_view entry, std::string_view expectedRule,
                                   Size maxFrame, Size& frame, std::vector<Cell>& cells);

}  // namespace lifesearch
