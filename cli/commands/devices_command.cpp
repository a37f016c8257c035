#include <format>

#include "cli/commands/search_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/arguments.h"
#include "search/evaluators/gpu/gpu_backend.h"
#include "support/files.h"

namespace lifesearch {
namespace {

int runDevices(const Arguments& /*arguments*/) {
  const std::vector<DeviceInfo> devices = listDevices();
  if (devices.empty()) {
    printWarning("there is no OpenCL device; install the OpenCL driver of your GPU");
  }
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const DeviceInfo& device = devices[index];
    writeStandardOutput(std::format(
        "{}  {}  {}: {} compute units, {} MiB, {}\n", index, device.isGpu ? "GPU" : "CPU",
        device.name, device.computeUnitCount, device.memoryBytes >> 20, device.platform));
  }
  return 0;
}

}  // namespace

Command makeDevicesCommand() {
  return {.name = "devices",
          .summary = "list the OpenCL devices for --engine gpu",
          .examples = "  lifesearch devices\n",
          .description =
              "Lists each OpenCL device with the index that --device takes. A search with\n"
              "--engine gpu uses every GPU by default, and other devices only if named.\n",
          .run = runDevices};
}

}  // namespace lifesearch
