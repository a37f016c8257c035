#pragma once

#include <cstdint>

/// The types that the host and the kernels exchange.
namespace lifesearch::abi {

using uint = std::uint32_t;
using ulong = std::uint64_t;

#include "search/evaluators/gpu/kernels/interface.cl"

}  // namespace lifesearch::abi
