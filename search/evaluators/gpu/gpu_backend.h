#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "search/evaluators/backend.h"

namespace lifesearch {

/// Searches grids on OpenCL 1.2 devices. docs/gpu.md describes the method.
extern const Backend kGpuBackend;

struct DeviceInfo {
  std::string name;
  std::string platform;
  bool isGpu = false;
  unsigned computeUnitCount = 0;
  std::uint64_t memoryBytes = 0;
};

/// Every OpenCL device, in the order of the indices in BackendOptions::devices. Throws
/// std::runtime_error if this build has no OpenCL.
[[nodiscard]] std::vector<DeviceInfo> listDevices();

/// True if kGpuBackend supports `problem`, and this machine has a GPU. Loads the OpenCL drivers.
[[nodiscard]] bool canRunOnGpu(const Problem& problem);

}  // namespace lifesearch
