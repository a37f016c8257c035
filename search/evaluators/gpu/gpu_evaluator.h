#pragma once

#include <cstdint>
#include <memory>

#include "search/evaluators/backend.h"
#include "search/evaluators/gpu/device_tuning.h"
#include "search/pruning/equivalence_pruner.h"

namespace lifesearch {

/// Counters that let a test check what the device did.
struct GpuStatistics {
  std::uint64_t simulatedCount = 0;  ///< Seeds, after symmetry reduction and pruning.
  std::uint64_t recheckedCount = 0;  ///< Candidates and unresolved games, simulated on the host.
  std::uint64_t auditedCount = 0;    ///< Other games that the host simulated too.
  std::uint64_t batchCount = 0;
  std::uint64_t overflowCount = 0;  ///< Batches whose seeds did not fit.
  std::uint64_t launchCount = 0;    ///< Of the two simulation passes.
};

/// Compiles the kernels for the search of `equivalence`, which must outlive the evaluator. It
/// throws std::runtime_error if the device fails or disagrees with the CPU. It adds to `statistics`
/// unless that is null.
[[nodiscard]] std::unique_ptr<Evaluator> makeGpuEvaluator(const EquivalencePruner& equivalence,
                                                          const BackendOptions& options,
                                                          int deviceIndex,
                                                          const DeviceTuning& tuning,
                                                          GpuStatistics* statistics = nullptr);

}  // namespace lifesearch
