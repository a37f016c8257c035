#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lifesearch {

/// The back end that evaluates seeds: the CPU with every optimization, the CPU with none, or OpenCL
/// devices. The result is the same.
enum class EngineKind : std::uint8_t { fast, world, gpu };
inline constexpr std::array<std::string_view, 3> kEngineNames = {"fast", "world", "gpu"};

}  // namespace lifesearch
