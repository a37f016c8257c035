// A library for LD_PRELOAD that injects the fault named by the environment variable OPENCL_FAULT.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>

#include "search/evaluators/gpu/kernel_interface.h"

namespace {

/// The late faults start after this many launches, when some chunks are finished.
constexpr int kHealthyLaunchCount = 24;
std::atomic<int> launchCount = 0;

bool isFault(std::string_view name) {
  const char* const fault = std::getenv("OPENCL_FAULT");
  return fault != nullptr && name == fault;
}

template <class Function>
Function* findRealFunction(Function* /*type*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

#define CALL_REAL(function, ...) findRealFunction(&(function), #function)(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* returnedSize) {
  const cl_int status = CALL_REAL(clGetDeviceInfo, device, name, size, value, returnedSize);
  if (name == CL_DEVICE_GLOBAL_MEM_SIZE && isFault("small")) {
    *static_cast<cl_ulong*>(value) = 16 << 20;
  }
  if (name == CL_DEVICE_TYPE && isFault("gpu")) {
    *static_cast<cl_device_type*>(value) |= CL_DEVICE_TYPE_GPU;
  }
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* hostPointer,
                      cl_int* status) {
  if (!isFault("allocation")) {
    return CALL_REAL(clCreateBuffer, context, flags, size, hostPointer, status);
  }
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint /*count*/, const char** strings,
                                     const size_t* lengths, cl_int* status) {
  std::string source(strings[0], lengths[0]);
  const auto replaceText = [&](std::string_view from, std::string_view to) {
    source.replace(source.find(from), from.size(), to);
  };
  if (isFault("build")) source += "#error injected\n";
  if (isFault("wrong-tick")) replaceText("row[0] >> 1", "row[0] >> 2");
  if (isFault("wrong-seeds")) {
    replaceText("keepMasks[b] = kept;", "keepMasks[b] = kept << 1 | kept >> 63;");
  }
  const char* text = source.c_str();
  return CALL_REAL(clCreateProgramWithSource, context, 1, &text, nullptr, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensionCount,
                              const size_t* offsets, const size_t* globalSizes,
                              const size_t* localSizes, cl_uint waitCount, const cl_event* waitList,
                              cl_event* event) {
  if (++launchCount > kHealthyLaunchCount && isFault("lost")) return CL_OUT_OF_RESOURCES;
  return CALL_REAL(clEnqueueNDRangeKernel, queue, kernel, dimensionCount, offsets, globalSizes,
                   localSizes, waitCount, waitList, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool isBlocking, size_t offset,
                           size_t size, void* data, cl_uint waitCount, const cl_event* waitList,
                           cl_event* event) {
  namespace abi = lifesearch::abi;
  const cl_int status = CALL_REAL(clEnqueueReadBuffer, queue, buffer, isBlocking, offset, size,
                                  data, waitCount, waitList, event);
  // Changes only audits, so that nothing else can notice. A seed of one word follows the header.
  auto* const record = static_cast<abi::RecordHeader*>(data);
  const bool isAudit = size % (sizeof *record + 8) == 0 && record->kind == abi::kBoundAudit;
  if (isAudit && launchCount > kHealthyLaunchCount && isFault("bit-flip")) {
    record->lifespan ^= 1 << 12;
  }
  return status;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
