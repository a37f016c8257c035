#pragma once

#include <array>
#include <cstdint>

// The colours of all images, as 0xRRGGBB.

namespace lifesearch {

/// Indexed by CellState: grid background, brown, green and lime.
inline constexpr std::array<std::uint32_t, 4> kCellStateColours = {0x1A2027, 0x8B5A2B, 0x2E9E44,
                                                                   0xB4F82E};
inline constexpr std::uint32_t kPageColour = 0x0D1117;
inline constexpr std::uint32_t kLineColour = 0x39424E;
inline constexpr std::uint32_t kTextColour = 0xC9D1D9;

}  // namespace lifesearch
