#pragma once

#include "search/problem/problem_sequence.h"
#include "search/scheduler/observer.h"
#include "search/scheduler/run_options.h"

namespace lifesearch {

/// Implements estimateRunTime() for validated arguments.
[[nodiscard]] Estimate estimateFromTrials(const ProblemSequence& problems,
                                          const RunOptions& options);

}  // namespace lifesearch
