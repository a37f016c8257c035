#pragma once

#include <algorithm>
#include <span>

#include "engine/size.h"

namespace lifesearch {

/// A rectangle of cells. `right` and `bottom` are exclusive.
struct Region {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr Size size() const { return {right - left, bottom - top}; }
  [[nodiscard]] constexpr bool isEmpty() const { return left == right; }

  /// The smallest region that contains this one and `other`.
  [[nodiscard]] constexpr Region getUnion(Region other) const {
    if (isEmpty() || other.isEmpty()) return isEmpty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  bool operator==(const Region&) const = default;
};

/// Returns the smallest region that contains `cells`. It is empty if they are.
[[nodiscard]] constexpr Region computeBoundingBox(std::span<const Cell> cells) {
  if (cells.empty()) return {};
  Region region{cells[0].getX(), cells[0].getY(), cells[0].getX(), cells[0].getY()};
  for (const Cell cell : cells) {
    region = {std::min(region.left, cell.getX()), std::min(region.top, cell.getY()),
              std::max(region.right, cell.getX()), std::max(region.bottom, cell.getY())};
  }
  return {region.left, region.top, region.right + 1, region.bottom + 1};
}

}  // namespace lifesearch
