#pragma once

#include <string_view>

#include "engine/formats/format.h"

namespace lifesearch {

/// True for an apgcode such as "xq4_153", and for rows such as "***/.**/***".
[[nodiscard]] bool isInlinePattern(std::string_view text);

/// Returns the next line that is not blank, a # comment or a CSV header, trimmed. Empty if there is
/// none. Also consumes the second line of a quoted RLE column.
[[nodiscard]] std::string_view readNextListLine(LineReader& reader);

/// True for rows with a '/', and for a line whose first column is an apgcode, even one that encodes
/// no cells. A row of '*' with no '/' may belong to a text world, so it is not an entry.
[[nodiscard]] bool isListEntry(std::string_view line);

/// Reads an apgcode or rows. It has no name and no extension, so it is not in the table of formats.
extern const Format kOneLine;

}  // namespace lifesearch
