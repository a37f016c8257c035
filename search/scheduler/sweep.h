#pragma once

#include <optional>
#include <stop_token>

#include "search/problem/problem_sequence.h"
#include "search/scheduler/observer.h"
#include "search/scheduler/run_options.h"

namespace lifesearch {

/// Implements runSearchSweep() for validated arguments.
[[nodiscard]] std::optional<Result> runSweep(const ProblemSequence& problems,
                                             const RunOptions& options, const Observer& observer,
                                             const std::stop_token& stop);

}  // namespace lifesearch
