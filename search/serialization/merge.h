#pragma once

#include <span>
#include <string>
#include <vector>

#include "search/results/replay.h"
#include "search/results/result.h"

namespace lifesearch {

/// A result to merge, and its name for error messages.
struct NamedResult {
  std::string name;
  Result result;
};

/// Merges one or more `inputs`, in any order, into an unsharded result, and replays its top seeds.
/// An input whose chunks are all duplicates contributes only its top seeds. Throws if the inputs
/// differ in problem or format version, or overlap partially, since counts are not kept per chunk.
[[nodiscard]] Result mergeResults(std::span<const NamedResult> inputs, ReplayOptions replay);

/// The indices of the shards that are missing or unfinished in a merged result.
struct IncompleteShards {
  int shardCount = 1;  ///< The maximum shard count among the inputs.
  std::vector<int> missing{};
  std::vector<int> unfinished{};
};

[[nodiscard]] IncompleteShards findIncompleteShards(const Result& merged,
                                                    std::span<const NamedResult> inputs);

}  // namespace lifesearch
