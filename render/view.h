#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/region.h"
#include "engine/universe.h"

// A view is the part of the universe that is rendered, as a raster of dots. A dot represents a
// square of cells, and is drawn as a character, a Braille dot or a square of pixels.

namespace lifesearch {

/// A cell's transition in the last tick. A dot that covers several cells has their maximum.
enum class CellState : std::uint8_t { empty, died, survived, born };

/// In all member functions, an empty `grid` means the plane.
struct View {
  Region region;
  int scale = 1;  ///< Each dot covers scale x scale cells.

  /// A view of at most `maxSize` dots, centred on `target` as far as `grid` allows, at the smallest
  /// scale that contains `target`. An empty `target` selects the centre of `grid`.
  [[nodiscard]] static View makeCentred(Region target, Size maxSize, std::optional<Size> grid);

  /// Like makeCentred(), but no larger than `target` plus `margin` cells on each side.
  [[nodiscard]] static View makeFitted(Region target, int margin, int maxDotCount,
                                       std::optional<Size> grid);

  /// A square of the plane around `target`, `side` cells and at most `maxDotCount` dots wide.
  [[nodiscard]] static View makeSquare(Region target, int side, int maxDotCount);

  [[nodiscard]] Size getSizeInDots() const;

  [[nodiscard]] bool contains(Region target) const {
    return !region.isEmpty() && region.getUnion(target) == region;
  }

  /// Describes cropping and scaling, if any: "columns 8-87, rows 0-21, 2x2 cells a dot".
  [[nodiscard]] std::string describeLimits(std::optional<Size> grid) const;
};

/// "12x12 grid, B3/S23", "8x6 torus, B36/S23" or "plane, B3/S23".
[[nodiscard]] std::string describeUniverse(const Universe& universe);

}  // namespace lifesearch
