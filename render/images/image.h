#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/formats/pattern.h"
#include "render/animation.h"

// Images of a game. If the game is too long to simulate, only its first generations are drawn.
// If Animation::maxTicks is set, a game that exceeds it throws std::runtime_error instead.

namespace lifesearch {

struct Image {
  std::string bytes;
  std::string truncationWarning;  ///< Describes what was omitted. Empty if nothing was.
};

/// An animated GIF with one frame per generation. Generations are skipped in a long game.
[[nodiscard]] Image drawAnimation(const Pattern& seed, const Animation& animation);

/// An SVG of generations side by side, above a plot of the population.
[[nodiscard]] Image drawFilmstrip(const Pattern& seed, const Animation& animation);

struct ImageFormat {
  std::string_view name;  ///< Also the file extension.
  Image (*draw)(const Pattern& seed, const Animation& animation);
};

inline constexpr std::array kImageFormats = {ImageFormat{"gif", drawAnimation},
                                             ImageFormat{"svg", drawFilmstrip}};

}  // namespace lifesearch
