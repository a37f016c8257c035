#pragma once

#include <optional>
#include <string_view>

// Any file is a valid text world, so a file in another format would be silently misread. These
// functions detect such files from their leading content.

namespace lifesearch {

/// For an unsupported format, its description and a remedy: "is a zip archive; unpack it first".
[[nodiscard]] std::optional<std::string_view> detectUnsupportedFormat(std::string_view text);

/// The same for formats with no signature: coordinate lists, and grids of true and false.
[[nodiscard]] std::optional<std::string_view> detectUnsupportedTable(std::string_view text);

/// True if most lines are rows of two symbols, one of which is in kDeadSymbols. Tolerates a title
/// or a typing error, which the plaintext reader would reject.
[[nodiscard]] bool looksLikeSymbolGrid(std::string_view text);

}  // namespace lifesearch
