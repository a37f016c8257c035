#include "search/pruning/warm_up.h"

#include <array>
#include <random>

#include "support/stopwatch.h"

namespace lifesearch {

void warmUpThreshold(BatchEvaluator& evaluator, const SeedSpace& space, std::int64_t maxTicks,
                     PartialResult& partial, const std::stop_token& stop) {
  constexpr Seconds kTimeout(0.01);
  constexpr std::uint64_t kFirstSeedCount = 16;
  constexpr std::uint64_t kSeedsPerWarmUpSeed = 4096;
  if (!space.getPlan().pruning.isEnabled()) return;
  ResultCollector results(space, partial, maxTicks);
  std::mt19937_64 random;
  const Stopwatch stopwatch;
  std::uint64_t seedCount = kFirstSeedCount;
  do {
    SeedBatch seeds(1);
    while (seeds.size() < seedCount) {
      seeds.addRange(std::array{random() % space.getSeedCount()}, 1, 0);
    }
    evaluator.evaluateBatch({seeds, results, stop});
    seedCount *= 8;
  } while (seedCount <= space.getSeedCount() / kSeedsPerWarmUpSeed &&
           stopwatch.getElapsed() < kTimeout);
}

}  // namespace lifesearch
