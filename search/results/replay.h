#pragma once

#include <cstdint>
#include <limits>
#include <stop_token>
#include <vector>

#include "search/results/result.h"

// Verification of the evaluators: every seed in a result is simulated again without optimizations.

namespace lifesearch {

struct ReplayOptions {
  int threadCount = 0;                       ///< 0 uses OpenMP's default.
  std::int64_t maxTicks = kDefaultMaxTicks;  ///< For a game on a grid.
  /// If set, replayUnsettledSeeds() appends the listed seeds that only this release can settle.
  std::vector<Winner>* newlySettledSeeds = nullptr;
};

/// Replays the top seeds into `result.winners`, best first, until there are `maxCount` or a stop is
/// requested. On a grid, the first is simulated on World. Throws if an outcome contradicts the
/// evaluator's.
void replayTopSeeds(Result& result, ReplayOptions options, const std::stop_token& stop = {},
                    std::size_t maxCount = std::numeric_limits<std::size_t>::max());

/// Throws unless each object's `smallestSeed` passes the filters and leaves that object. Returns
/// early if a stop is requested.
void replayObjectSeeds(const Result& result, ReplayOptions options,
                       const std::stop_token& stop = {});

/// Throws if a seed that is listed as unsettled settles, unless the release that wrote `result` had
/// a weaker stabilization proof that may have failed on it.
void replayUnsettledSeeds(const Result& result, ReplayOptions options);

}  // namespace lifesearch
