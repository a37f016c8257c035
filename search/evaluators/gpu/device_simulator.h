#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <stop_token>
#include <vector>

#include "search/evaluators/candidate_listener.h"
#include "search/evaluators/gpu/board_layout.h"
#include "search/evaluators/gpu/device_seeds.h"
#include "search/evaluators/gpu/kernel_interface.h"

namespace lifesearch {

/// What a launch reports to the host. Header i belongs to seed i.
struct DeviceRecords {
  std::vector<abi::RecordHeader> headers;
  SeedBatch seeds;
};

/// Runs the two simulation passes over DeviceSeeds, in launches of bounded duration.
class DeviceSimulator {
 public:
  /// The most seeds that one call of simulateSeeds() may audit.
  static constexpr std::uint32_t kMaxAuditCount = 256;

  struct Request {
    std::int64_t maxTicks = 0;  ///< A longer game becomes an unresolved record.
    /// Each pass audits every game, or else a random half to all of this many.
    std::uint32_t auditCount = 0;
    /// Read before each launch. A seed that reaches it becomes a candidate record.
    std::function<Threshold()> getThreshold;
    std::function<void(const DeviceRecords&)> onRecords;
  };

  /// `seeds` must outlive this.
  DeviceSimulator(const SeedSpace& space, const DeviceSeeds& seeds, const DeviceTuning& tuning);

  /// Returns the number of launches. Throws Stopped on a stop request.
  std::uint64_t simulateSeeds(const Request& request, const std::stop_token& stop);

  /// The seeds by score that were counted since the last call. No candidate is among them.
  [[nodiscard]] std::map<std::int64_t, std::uint64_t> takeCensus();

 private:
  struct Pass {
    cl::Kernel kernel;
    double stepBudget;
  };

  /// Returns the final counters.
  abi::Counters runPass(Pass& pass, std::uint32_t gameCount, const Request& request,
                        const std::stop_token& stop);
  void adaptStepBudget(Pass& pass, std::uint32_t unfinishedCount, Seconds duration) const;
  [[nodiscard]] DeviceRecords readRecords(std::uint32_t count) const;
  void clearHistogram();

  const DeviceSeeds& seeds_;
  const OpenClDevice& device_;
  DeviceTuning tuning_;
  BoardLayout layout_;
  std::size_t recordWordCount_;
  std::size_t recordCapacity_;
  std::size_t histogramSize_;
  Pass filterPass_;
  Pass exactPass_;
  cl::Buffer digitTable_;
  cl::Buffer counters_;
  cl::Buffer forwarded_;
  cl::Buffer records_;
  cl::Buffer histogram_;
  cl::Buffer savedGames_;
  std::minstd_rand random_{std::random_device{}()};
  std::uint64_t launchCount_ = 0;  ///< In the current call.
};

}  // namespace lifesearch
