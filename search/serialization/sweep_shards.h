#pragma once

#include <functional>
#include <span>
#include <string>

#include "search/problem/problem_sequence.h"
#include "search/results/replay.h"
#include "search/results/result.h"

// Splitting a sweep into shards, and merging their checkpoints.

namespace lifesearch {

/// Returns the problems of `shard`. Throws BadArgument if there are more shards than problems.
[[nodiscard]] ProblemSequence selectSweepShard(const ProblemSequence& problems, Shard shard);

/// Passes each result of a sweep to `callback`, in order, given the checkpoints of its shards in
/// any order. Throws if a shard is missing, repeated, unfinished or of another sweep, possibly
/// after some calls. If `replay` is set, also replays every listed seed.
void mergeSweepShards(std::span<const std::string> paths, std::optional<ReplayOptions> replay,
                      const std::function<void(const Result&)>& callback);

}  // namespace lifesearch
