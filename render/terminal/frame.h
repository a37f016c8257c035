#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/scene.h"

namespace lifesearch {

/// The dots in one Braille character.
inline constexpr Size kBrailleDots{2, 4};

struct FrameStyle {
  bool colour = false;   ///< Also shows the cells that have just died.
  bool spaced = false;   ///< Two columns per cell, so that cells look square.
  bool braille = false;  ///< kBrailleDots per character. Omits cells that have just died.
};

/// The text lines of `view` with a border, which is dotted where the universe extends beyond it.
[[nodiscard]] std::vector<std::string> drawView(const Scene& scene, const View& view,
                                                std::optional<Size> grid, FrameStyle style);

/// The whole grid, or the active region on the plane, with a border and without escape codes.
[[nodiscard]] std::string drawPlainFrame(const Scene& scene, std::optional<Size> grid);

}  // namespace lifesearch
