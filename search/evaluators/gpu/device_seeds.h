#pragma once

#include <cstdint>
#include <vector>

#include "search/evaluators/gpu/opencl_device.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// The seeds to simulate, in the memory of a device.
struct DeviceSeeds {
  const OpenClDevice& device;
  std::size_t wordCount;  ///< Of each seed.
  std::uint32_t capacity;
  cl::Buffer words;
  cl::Buffer multiplicities;  ///< 16 bits each. Kernels use them only for a census.
  std::uint32_t count = 0;
  std::uint64_t coveredCount = 0;  ///< Includes the seeds that were pruned.

  DeviceSeeds(const OpenClDevice& owner, const SeedSpace& space, const DeviceTuning& tuning);

  /// Replaces the seeds. There are at most `capacity`.
  void uploadSeeds(const SeedBatch& seeds);
};

}  // namespace lifesearch
