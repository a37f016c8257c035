#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>

namespace lifesearch {

class EquivalencePruner;

/// Removes seeds that cannot change the result, 64 at a time. It is the only mechanism that does so
/// after enumeration. Each thread has its own instance. It supports only seeds of one word.
class SeedPruner {
 public:
  virtual ~SeedPruner() = default;

  /// Returns true if it may prune a batch while the worst of the top seeds has `thresholdValue`,
  /// after building any tables that it needs. Throws Stopped on a stop request.
  [[nodiscard]] virtual bool activate(std::int64_t thresholdValue, const std::stop_token& stop) = 0;

  /// Returns 1 to 64 words, valid until the next call. Bit i of word w is set if the seed with bits
  /// `64 * (blockIndex + w) + i` must be evaluated. Fastest with ascending indices.
  [[nodiscard]] virtual std::span<const std::uint64_t> getKeepMasks(std::uint64_t blockIndex) = 0;
};

/// Returns null if the pruner does not apply to the search. kSeedPruners, in batch_pipeline.cpp,
/// lists these.
using SeedPrunerFactory = std::unique_ptr<SeedPruner>(const EquivalencePruner& equivalence,
                                                      std::int64_t maxTicks);
SeedPrunerFactory makeDominatedSeedPruner, makeRedundantCellPruner;

}  // namespace lifesearch
