#pragma once

#include <string>

#include "render/scene.h"

namespace lifesearch {

/// SVG elements that draw `view` with its top left at `corner` and a longer side of `side` pixels.
[[nodiscard]] std::string drawSvgDots(const Scene& scene, const View& view, Cell corner, int side);

}  // namespace lifesearch
