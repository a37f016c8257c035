#pragma once

#include <string>

#include "engine/cell.h"

namespace lifesearch {

/// The extent of a box or a grid, in cells.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int getArea() const { return width * height; }
  [[nodiscard]] constexpr bool isSquare() const { return width == height; }

  [[nodiscard]] constexpr bool fitsIn(Size outer) const {
    return width <= outer.width && height <= outer.height;
  }

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.getX() >= 0 && cell.getX() < width && cell.getY() >= 0 && cell.getY() < height;
  }

  /// The top-left corner when centred in `outer`. An odd margin rounds up and to the left.
  [[nodiscard]] constexpr Cell getCentredOrigin(Size outer) const {
    return {(outer.width - width) / 2, (outer.height - height) / 2};
  }

  /// In command-line notation: "12x8".
  [[nodiscard]] std::string toString() const {
    return std::to_string(width) + "x" + std::to_string(height);
  }

  bool operator==(const Size&) const = default;
};

}  // namespace lifesearch
