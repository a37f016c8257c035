#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/size.h"

// Basic SVG elements, shared by all SVG images.

namespace lifesearch {

/// "#RRGGBB"
[[nodiscard]] std::string formatSvgColour(std::uint32_t rgb);

/// Returns `text`, or its first `maxBytes` bytes and an ellipsis if it is longer.
[[nodiscard]] std::string truncateWithEllipsis(std::string_view text, std::size_t maxBytes);

/// A <text> element with baseline `y`. `text` may be any bytes; it is sanitized and escaped.
[[nodiscard]] std::string formatSvgText(double x, double y, std::string_view text,
                                        std::string_view attributes = "");

/// A complete SVG document: the background, the default text style and `body`.
[[nodiscard]] std::string formatSvgDocument(Size size, std::string_view title,
                                            std::string_view body);

}  // namespace lifesearch
