#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "search/evaluators/gpu/device_tuning.h"

namespace lifesearch {

/// The indices of the `requested` devices, or of every GPU if that is empty. Throws BadArgument for
/// an index that does not exist, and std::runtime_error if there is no device to use.
[[nodiscard]] std::vector<int> selectDevices(std::span<const int> requested);

/// A device with an in-order queue and one program. Its functions throw cl::Error, which the caller
/// passes to makeError().
class OpenClDevice {
 public:
  explicit OpenClDevice(int deviceIndex);

  /// An error that names the device and the cause.
  [[nodiscard]] std::runtime_error makeError(std::string_view cause) const;
  [[nodiscard]] std::runtime_error makeError(const cl::Error& error) const;

  /// Call it before any function below. Throws std::runtime_error with the compiler's log.
  void buildProgram(const std::string& source);

  [[nodiscard]] cl::Kernel getKernel(const char* name) const { return {program_, name}; }

  [[nodiscard]] cl::Buffer allocateBuffer(std::size_t byteCount) const {
    return {context_, CL_MEM_READ_WRITE, std::max<std::size_t>(byteCount, 1)};
  }

  template <class Element>
  [[nodiscard]] cl::Buffer uploadBuffer(const std::vector<Element>& elements) const {
    cl::Buffer buffer = allocateBuffer(elements.size() * sizeof(Element));
    writeBuffer(buffer, std::span(elements));
    return buffer;
  }

  template <class Element>
  void writeBuffer(const cl::Buffer& buffer, std::span<Element> elements) const {
    if (elements.empty()) return;
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, elements.size_bytes(), elements.data());
  }

  /// Waits for earlier launches.
  template <class Element>
  [[nodiscard]] std::vector<Element> readBuffer(const cl::Buffer& buffer, std::size_t count) const {
    std::vector<Element> elements(count);
    if (count > 0) {
      queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(Element), elements.data());
    }
    return elements;
  }

  /// Runs at least `itemCount` work-items, in whole groups, and waits for them.
  void launchKernel(cl::Kernel& kernel, std::size_t itemCount, std::size_t groupSize,
                    const auto&... arguments) const {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    cl::Event event;

    queue_.enqueueNDRangeKernel(kernel, cl::NullRange,
                                (itemCount + groupSize - 1) / groupSize * groupSize, groupSize,
                                nullptr, &event);
    event.wait();  // Fails if the kernel did.
  }

 private:
  cl::Device device_;
  std::string description_;
  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Program program_;
};

}  // namespace lifesearch
