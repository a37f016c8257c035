#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/region.h"

namespace lifesearch {

/// A bitmap of palette indices in row-major order.
struct Canvas {
  /// The size of one character in pixels, including spacing.
  static constexpr Size kCharacterSize{8, 14};

  Size size;
  std::vector<std::uint8_t> pixels;

  Canvas(Size extent, std::uint8_t colour) : size(extent), pixels(extent.getArea(), colour) {}

  /// `region` must be on the canvas.
  void fillRegion(Region region, std::uint8_t colour);

  /// Draws `text` with its top left at `corner`, clipped at the right edge. The font has letters,
  /// digits and the characters , - /
  void drawText(Cell corner, std::string_view text, std::uint8_t colour);
};

}  // namespace lifesearch
