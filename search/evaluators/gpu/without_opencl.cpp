#include <stdexcept>

#include "search/evaluators/gpu/gpu_backend.h"
#include "support/errors.h"

// Replaces the other files of this directory in a build without OpenCL's headers.

namespace lifesearch {
namespace {

constexpr const char* kNoOpenClMessage =
    "this build has no GPU back end; install OpenCL's headers and loader, and build again";

}  // namespace

std::vector<DeviceInfo> listDevices() { throw std::runtime_error(kNoOpenClMessage); }

bool canRunOnGpu(const Problem& /*problem*/) { return false; }

constinit const Backend kGpuBackend{
    [](const Problem&, const BackendOptions&) { throw BadArgument(kNoOpenClMessage); },
    [](const BackendOptions&) -> int { throw BadArgument(kNoOpenClMessage); },
    [](const SeedSpace&, const BackendOptions&) -> std::unique_ptr<EvaluatorFactory> {
      throw BadArgument(kNoOpenClMessage);
    }};

}  // namespace lifesearch
