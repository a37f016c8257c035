#pragma once

#include <optional>
#include <stop_token>

#include "search/problem/problem.h"
#include "search/problem/problem_sequence.h"
#include "search/results/result.h"
#include "search/scheduler/observer.h"
#include "search/scheduler/run_options.h"

// The search entry points for all front ends. Each validates its arguments, and throws BadArgument
// with the invalid value. None of them prints.

namespace lifesearch {

/// Evaluates every seed of `problem`, or of `options.shard`, and replays the listed seeds. After a
/// stop or a timeout the result is unfinished: see Result::hasRemainingWork(). Throws GameTooLong,
/// after saving the checkpoint, if a game on a grid exceeds `options.maxTicks`.
[[nodiscard]] Result run(const Problem& problem, const RunOptions& options = {},
                         const Observer& observer = {}, const std::stop_token& stop = {});

inline constexpr std::size_t kMaxSweepProblemCount = 1'000'000;

/// Runs many searches with one checkpoint, and passes each result to Observer::finished in order.
/// After a stop or a timeout it returns the first unfinished result. If a search fails, those
/// before it are finished first. `options.shard` selects a subset of the searches. Clusters and
/// timed samples are not supported.
std::optional<Result> runSearchSweep(const ProblemSequence& problems, const RunOptions& options,
                                     const Observer& observer, const std::stop_token& stop = {});

/// Estimates the duration of run() or runSearchSweep() from a few seconds' trial. Writes no file.
[[nodiscard]] Estimate estimateRunTime(const ProblemSequence& problems,
                                       const RunOptions& options = {});

}  // namespace lifesearch
