#pragma once

#include <cstdint>

#include "engine/formats/pattern.h"
#include "render/animation.h"

namespace lifesearch {

enum class CtrlC : std::uint8_t { endsProgram, endsViewer };

/// Animates `seed` on standard output, on its grid or on the plane, and returns the last generation
/// shown. On a terminal it uses colour and handles keys; otherwise it prints plain frames. Throws
/// std::runtime_error if the game exceeds its limits.
Pattern animate(const Pattern& seed, const Animation& animation = {},
                CtrlC ctrlC = CtrlC::endsProgram);

}  // namespace lifesearch
