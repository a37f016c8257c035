#pragma once

#include "search/results/result.h"

// Consistency checks on a Result that need no simulation.

namespace lifesearch {

/// Throws unless the finished chunks, the seed counts and the top seeds are mutually consistent.
void validateResult(const Result& result);

/// Recounts the seeds of the finished chunks, and throws unless the count is `coveredSeedCount`.
void validateCoveredSeedCount(const Result& result);

}  // namespace lifesearch
