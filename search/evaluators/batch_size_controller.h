#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "support/stopwatch.h"

namespace lifesearch {

/// Adapts the batch size of one thread. Evaluators are faster on large batches, but a stop discards
/// the current one. Batches therefore start small, and grow while they finish in `targetDuration`.
///
/// Size is measured in enumerated seeds, as chunks differ widely in how many they contain.
class BatchSizeController {
 public:
  /// Targets batches that take `targetDuration`, within the limits on seeds and on chunks.
  BatchSizeController(Seconds targetDuration, std::uint64_t minSeedCount,
                      std::uint64_t maxChunkCount,
                      double maxSeedCount = std::numeric_limits<double>::max())
      : targetDuration_(targetDuration),
        minSeedCount_(static_cast<double>(minSeedCount)),
        maxSeedCount_(maxSeedCount),
        maxChunkCount_(std::max<std::uint64_t>(maxChunkCount, 1)),
        targetSeedCount_(minSeedCount_) {}

  /// The number of chunks to request next.
  [[nodiscard]] std::uint64_t getChunkCount() const { return chunkCount_; }

  /// How many of `chunkCount` chunks to keep: all, unless their `seedCount` is far over the target.
  [[nodiscard]] std::uint64_t clampChunkCount(std::uint64_t chunkCount, std::uint64_t seedCount) {
    if (static_cast<double>(seedCount) <= kOversizeTolerance * targetSeedCount_) return chunkCount;
    chunkCount_ = roundChunkCount(static_cast<double>(chunkCount) * targetSeedCount_ /
                                  static_cast<double>(seedCount));
    return chunkCount_;
  }

  /// Updates the target after `chunkCount` chunks with `seedCount` seeds took `duration`.
  void recordBatch(std::uint64_t chunkCount, std::uint64_t seedCount, Seconds duration) {
    const auto evaluatedCount = static_cast<double>(seedCount);
    const double seedsPerTargetDuration =
        evaluatedCount * (targetDuration_ / std::max(duration, Seconds(1e-9)));
    const double growth = duration < kNegligibleDuration && evaluatedCount >= kGrowthFactor
                              ? kGrowthFactor * kGrowthFactor
                              : kGrowthFactor;
    // Only a batch that exceeds `targetDuration_` can reduce the target seed count.
    targetSeedCount_ =
        duration > targetDuration_
            ? std::max(seedsPerTargetDuration, minSeedCount_)
            : std::max(targetSeedCount_, std::min(seedsPerTargetDuration, growth * evaluatedCount));
    targetSeedCount_ = std::min(targetSeedCount_, maxSeedCount_);
    const double projectedChunkCount =
        static_cast<double>(chunkCount) * targetSeedCount_ / std::max(evaluatedCount, 1e-9);
    chunkCount_ =
        roundChunkCount(std::min(projectedChunkCount, growth * static_cast<double>(chunkCount_)));
  }

 private:
  /// A larger factor spends less time on small batches, but overshoots further after a few games
  /// that happened to be short.
  static constexpr double kGrowthFactor = 16;
  /// A batch of at least kGrowthFactor seeds that takes less than this grows by the factor squared.
  static constexpr Seconds kNegligibleDuration{1e-3};
  /// A batch up to this multiple of the target is kept, since enumerating it again also has a cost.
  static constexpr double kOversizeTolerance = 2;

  /// Returns `maxChunkCount_` if `requestedCount` reaches it, else rounds down to a power of two.
  [[nodiscard]] std::uint64_t roundChunkCount(double requestedCount) const {
    if (requestedCount >= static_cast<double>(maxChunkCount_)) return maxChunkCount_;
    return std::bit_floor(static_cast<std::uint64_t>(std::max(requestedCount, 1.0)));
  }

  Seconds targetDuration_;
  double minSeedCount_;
  double maxSeedCount_;
  std::uint64_t maxChunkCount_;
  double targetSeedCount_;  ///< For the next batch.
  std::uint64_t chunkCount_ = 1;
};

}  // namespace lifesearch
