#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace lifesearch {

/// Options for rendering a game, in the terminal or as an image.
struct Animation {
  /// Delays in milliseconds.
  static constexpr int kTerminalDelay = 500;
  static constexpr int kGifDelay = 100;
  static constexpr int kMaxDelay = 600'000;

  std::optional<int> generations{};        ///< Fixed tick count instead of the whole game.
  std::optional<std::int64_t> maxTicks{};  ///< A game that exceeds this tick count is an error.
  std::optional<int> delayMilliseconds{};  ///< After each frame.
  std::string caption{};                   ///< An extra heading line in an image.
};

}  // namespace lifesearch
