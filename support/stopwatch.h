#pragma once

#include <chrono>

namespace lifesearch {

using Seconds = std::chrono::duration<double>;

/// Measures the time since its construction.
class Stopwatch {
 public:
  [[nodiscard]] Seconds getElapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace lifesearch
