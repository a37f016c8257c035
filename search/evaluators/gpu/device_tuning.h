#pragma once

#include <cstdint>

#include "support/stopwatch.h"

namespace lifesearch {

/// The choices that depend on the device. None of them changes a result.
struct DeviceTuning {
  int wordBitCount = 32;
  /// Use the circuit for three-input gates, and write those as NVIDIA's `lop3` instruction.
  bool hasTernaryGates = false;
  bool usesInlinePtx = false;
  std::uint32_t groupSize = 128;
  /// Each simulates one game at a time. A multiple of `groupSize`.
  std::uint32_t workItemCount = 0;
  /// The size of the seed buffer, in 64-bit words. A batch ends with idle work-items, so it should
  /// have hundreds of seeds for each.
  std::uint64_t seedWordCapacity = 0;
  /// Pass 2 pauses for the host once it has written this many records.
  std::uint32_t recordLimit = 1 << 12;
  /// A display's watchdog ends launches of a few seconds, and shorter ones make it stutter.
  Seconds launchDuration{0.05};
};

/// Throws std::runtime_error if the device has too little memory.
[[nodiscard]] DeviceTuning chooseDeviceTuning(int deviceIndex);

}  // namespace lifesearch
