#pragma once

#include <stop_token>

#include "search/scheduler/observer.h"
#include "search/scheduler/run_options.h"

namespace lifesearch {

/// Implements run() for validated arguments.
[[nodiscard]] Result runSingleSearch(const Problem& problem, const RunOptions& options,
                                     const Observer& observer, const std::stop_token& stop);

}  // namespace lifesearch
