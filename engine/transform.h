#pragma once

#include <array>

#include "engine/cell.h"
#include "engine/size.h"

namespace lifesearch {

/// One of the eight rotations and reflections of a box: the flips apply before the transposition.
struct Transform {
  bool flipsX = false;
  bool flipsY = false;
  bool transposes = false;

  [[nodiscard]] constexpr Cell operator()(Cell cell, Size box) const {
    const int x = flipsX ? box.width - 1 - cell.getX() : cell.getX();
    const int y = flipsY ? box.height - 1 - cell.getY() : cell.getY();
    return transposes ? Cell(y, x) : Cell(x, y);
  }

  /// Returns the size of `box` after this transform.
  [[nodiscard]] constexpr Size transformSize(Size box) const {
    return transposes ? Size{box.height, box.width} : box;
  }
};

/// The dihedral group of the square, with the identity first.
inline constexpr auto kAllTransforms = [] {
  std::array<Transform, 8> transforms;
  for (unsigned bits = 0; bits < transforms.size(); ++bits) {
    transforms[bits] = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
  }
  return transforms;
}();

}  // namespace lifesearch
