#include "search/evaluators/gpu/opencl_device.h"

#include <bit>
#include <exception>
#include <format>

#include "search/evaluators/gpu/gpu_backend.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

struct DeviceEntry {
  cl::Device handle;
  DeviceInfo info;
};

std::string describeOpenClError(const cl::Error& error) {
  const bool isOutOfMemory =
      error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
  return std::format("{} ({} returned error {})",
                     isOutOfMemory ? "it is out of memory" : "it failed or was lost", error.what(),
                     error.err());
}

/// False for a device that is offline, or cannot compile OpenCL C 1.2.
bool canCompileKernels(const cl::Device& device) {
  return device.getInfo<CL_DEVICE_AVAILABLE>() != 0 &&
         device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0 &&
         device.getInfo<CL_DEVICE_OPENCL_C_VERSION>() >= "OpenCL C 1.2";
}

void appendDevices(const cl::Platform& platform, std::vector<DeviceEntry>& entries) {
  std::vector<cl::Device> devices;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  for (const cl::Device& device : devices) {
    if (!canCompileKernels(device)) continue;
    entries.push_back({device,
                       {sanitizeText(device.getInfo<CL_DEVICE_NAME>()),
                        sanitizeText(platform.getInfo<CL_PLATFORM_NAME>()),
                        (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
                        device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                        device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()}});
  }
}

/// A driver's error is reported only if no other driver has a device.
std::vector<DeviceEntry> queryDevices() try {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<DeviceEntry> entries;
  std::exception_ptr driverError;
  for (const cl::Platform& platform : platforms) {
    try {
      appendDevices(platform, entries);
    } catch (const cl::Error&) {
      driverError = std::current_exception();
    }
  }
  if (entries.empty() && driverError) std::rethrow_exception(driverError);
  return entries;
} catch (const cl::Error& error) {
  if (error.err() == CL_PLATFORM_NOT_FOUND_KHR) return {};
  throw std::runtime_error("cannot query the OpenCL driver: " + describeOpenClError(error));
}

/// The first call loads the drivers.
const std::vector<DeviceEntry>& getDeviceEntries() {
  static const std::vector<DeviceEntry> kEntries = queryDevices();
  return kEntries;
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> devices;
  for (const DeviceEntry& entry : getDeviceEntries()) devices.push_back(entry.info);
  return devices;
}

std::vector<int> selectDevices(std::span<const int> requested) {
  const std::vector<DeviceEntry>& entries = getDeviceEntries();
  if (entries.empty()) {
    throw std::runtime_error("there is no OpenCL device; install the OpenCL driver of your GPU");
  }
  for (const int index : requested) {
    if (index < 0 || index >= std::ssize(entries)) {
      throw BadArgument(
          std::format("there is no device {}; use 0 to {}", index, entries.size() - 1));
    }
    if (std::ranges::count(requested, index) > 1) {
      throw BadArgument(std::format("device {} is selected twice", index));
    }
  }
  if (!requested.empty()) return {requested.begin(), requested.end()};
  std::vector<int> gpus;
  for (int index = 0; index < std::ssize(entries); ++index) {
    if (entries[index].info.isGpu) gpus.push_back(index);
  }
  if (!gpus.empty()) return gpus;
  throw std::runtime_error(
      std::format("no OpenCL device is a GPU; install its driver, or select device 0 ({})",
                  entries.front().info.name));
}

DeviceTuning chooseDeviceTuning(int deviceIndex) {
  constexpr cl_uint kNvidiaVendorId = 0x10DE;
  const auto& [device, info] = getDeviceEntries().at(deviceIndex);
  const bool isCpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
  DeviceTuning tuning{.wordBitCount = isCpu ? 64 : 32};
  tuning.hasTernaryGates = device.getInfo<CL_DEVICE_VENDOR_ID>() == kNvidiaVendorId;
  // `lop3` needs compute capability 5.0, and NVIDIA's own compiler.
  tuning.usesInlinePtx =
      device.getInfo<CL_DEVICE_EXTENSIONS>().contains("cl_nv_device_attribute_query") &&
      device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 5;
  tuning.groupSize = std::bit_floor(
      std::min<std::size_t>(isCpu ? 4 : 128, device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()));
  tuning.workItemCount = info.computeUnitCount * tuning.groupSize * (isCpu ? 2 : 8);

  // With its other buffers, a search takes at most about a third of the memory.
  constexpr std::uint64_t kMinCapacity = 1 << 20;
  const std::uint64_t maxBytes =
      std::min<std::uint64_t>(info.memoryBytes / 8, device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  if (maxBytes / 8 < kMinCapacity) {
    throw std::runtime_error(
        std::format("OpenCL device {} ({}) has too little memory: {} MiB, where a search needs {}",
                    deviceIndex, info.name, info.memoryBytes >> 20, (64 * kMinCapacity) >> 20));
  }
  tuning.seedWordCapacity =
      std::clamp<std::uint64_t>(std::uint64_t{tuning.workItemCount} << 10, kMinCapacity,
                                std::min<std::uint64_t>(maxBytes / 8, 1 << 28));
  return tuning;
}

OpenClDevice::OpenClDevice(int deviceIndex)
    : device_(getDeviceEntries().at(deviceIndex).handle),
      description_(std::format("OpenCL device {} ({})", deviceIndex,
                               getDeviceEntries().at(deviceIndex).info.name)) {}

std::runtime_error OpenClDevice::makeError(std::string_view cause) const {
  return std::runtime_error(std::format("cannot use {}: {}", description_, cause));
}

std::runtime_error OpenClDevice::makeError(const cl::Error& error) const {
  return makeError(describeOpenClError(error));
}

void OpenClDevice::buildProgram(const std::string& source) {
  context_ = cl::Context(device_);
  queue_ = cl::CommandQueue(context_, device_);
  program_ = cl::Program(context_, source);
  try {
    program_.build("-cl-std=CL1.2 -w");
  } catch (const cl::BuildError& error) {
    const std::string log = program_.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_);
    throw makeError(std::format("its compiler rejected the kernels (error {}): {:.2000}",
                                error.err(), sanitizeText(joinText(splitWords(log, "\n"), " | "))));
  }
}

}  // namespace lifesearch
