#pragma once

#include <cstdint>
#include <stop_token>
#include <string_view>

#include "engine/tiles/grid_simulator.h"
#include "search/evaluators/gpu/device_simulator.h"
#include "search/evaluators/gpu/seed_generator.h"

namespace lifesearch {

/// Compares a device with the CPU, since consumer cards have no error correction and drivers have
/// compiler bugs. Each function throws std::runtime_error on a mismatch, and Stopped on a stop.
class DeviceChecker {
 public:
  /// The arguments must outlive this.
  DeviceChecker(const EquivalencePruner& equivalence, DeviceSeeds& seeds);

  /// Simulates a record's seed on the CPU, and returns its outcome. The period is 0 if the game
  /// takes more than `maxTicks`.
  Outcome checkRecord(const DeviceRecords& records, std::size_t index, std::int64_t maxTicks,
                      const std::stop_token& stop);

  /// Checks every game of some random seeds. Overwrites the device's seeds.
  void checkSimulator(DeviceSimulator& simulator, const std::stop_token& stop);

  /// Checks the seeds at a random position in `chunks`. Overwrites the device's seeds.
  void checkGenerator(SeedGenerator& generator, ChunkRange chunks);

  [[noreturn]] void throwMismatch(std::string_view difference) const;

 private:
  const EquivalencePruner& equivalence_;
  const SeedSpace& space_;
  DeviceSeeds& seeds_;
  GridSimulator simulator_;
  std::mt19937_64 random_{std::random_device{}()};
};

}  // namespace lifesearch
