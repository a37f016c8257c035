#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "search/evaluators/gpu/device_seeds.h"
#include "search/pruning/equivalence_pruner.h"

namespace lifesearch {

/// Fills DeviceSeeds with the seeds of some ranks, in any order.
class SeedGenerator {
 public:
  virtual ~SeedGenerator() = default;

  /// The limit on the ranks of one generateSeeds() call, which bounds its duration.
  [[nodiscard]] virtual std::uint64_t getMaxRankCount() const = 0;

  /// Returns false if the seeds do not fit. If `prunes`, it omits those that an edge table prunes.
  [[nodiscard]] virtual bool generateSeeds(std::span<const RankRange> ranges, bool prunes) = 0;
};

/// Generates on the device if the seed space has a Ranking, and else on the host. The edge tables
/// of `equivalence` must be built. It and `seeds` must outlive the generator.
[[nodiscard]] std::unique_ptr<SeedGenerator> makeSeedGenerator(const EquivalencePruner& equivalence,
                                                               DeviceSeeds& seeds,
                                                               const DeviceTuning& tuning);

}  // namespace lifesearch
