#include "search/serialization/merge.h"

#include <algorithm>
#include <format>
#include <set>
#include <stdexcept>

#include "search/seeds/seed_space.h"

namespace lifesearch {

Result mergeResults(std::span<const NamedResult> inputs, ReplayOptions replay) {
  std::vector<const NamedResult*> largestFirst;
  for (const NamedResult& input : inputs) {
    if (input.result.problem != inputs.front().result.problem) {
      throw std::runtime_error(std::format("'{}' and '{}' are results of different searches",
                                           inputs.front().name, input.name));
    }
    if (input.result.plan != inputs.front().result.plan) {
      throw std::runtime_error(
          std::format("'{}' and '{}', in formats {} and {}, have different plans of the search; "
                      "run all shards with one release",
                      inputs.front().name, input.name, inputs.front().result.plan.formatVersion,
                      input.result.plan.formatVersion));
    }
    largestFirst.push_back(&input);
  }
  std::ranges::sort(largestFirst, std::greater{}, [](const NamedResult* input) {
    return input->result.partial.finishedChunks.size();
  });

  const SeedSpace space(inputs.front().result.problem, inputs.front().result.plan);
  PartialResult combined{TopK(space.getProblem().top)};
  for (const NamedResult* input : largestFirst) {
    const PartialResult& partial = input->result.partial;
    const ChunkSet newChunks = partial.finishedChunks.getDifference(combined.finishedChunks);
    if (newChunks == partial.finishedChunks) {
      combined.merge(partial);
    } else if (newChunks.empty()) {
      combined.merge({partial.topSeeds});
    } else {
      throw std::runtime_error(std::format(
          "'{}' shares only some of its chunks with the other files; merge shards of one split",
          input->name));
    }
  }
  Result merged(space);
  merged.updatePartialResult(std::move(combined));
  replayTopSeeds(merged, replay);
  replayObjectSeeds(merged, replay);
  return merged;
}

IncompleteShards findIncompleteShards(const Result& merged, std::span<const NamedResult> inputs) {
  IncompleteShards incomplete;
  for (const NamedResult& input : inputs) {
    incomplete.shardCount = std::max(incomplete.shardCount, input.result.shard.count);
  }
  std::set<int> presentIndices;
  for (const NamedResult& input : inputs) {
    if (input.result.shard.count == incomplete.shardCount) {
      presentIndices.insert(input.result.shard.index);
    }
  }
  for (int index = 1; index <= incomplete.shardCount; ++index) {
    const ChunkSet shardChunks =
        merged.plan.chunks.getChunksOfShard({index, incomplete.shardCount});
    if (shardChunks.getDifference(merged.partial.finishedChunks).empty()) continue;
    (presentIndices.contains(index) ? incomplete.unfinished : incomplete.missing).push_back(index);
  }
  return incomplete;
}

}  // namespace lifesearch
