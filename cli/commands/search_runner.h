#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "cli/options/arguments.h"
#include "engine/formats/pattern.h"
#include "search/scheduler/run_options.h"

// One search, from its command line through run() to its report.

namespace lifesearch {

/// Returns the exit status.
[[nodiscard]] int runSearch(const Arguments& arguments, const Cluster& cluster = {});

/// Searches as `lifesearch ARGS` would, with its progress and summary. Calls `acceptWinner`
/// unless the search was stopped or no seed qualifies. Throws BadArgument.
void searchFromConsole(const std::vector<std::string>& args, const std::stop_token& stop,
                       const std::function<void(Pattern)>& acceptWinner);

}  // namespace lifesearch
