#pragma once

#include <cstdint>
#include <vector>

#include "search/problem/shard.h"

namespace lifesearch {

/// The chunks from `begin` up to but not including `end`.
struct ChunkRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - begin; }
  bool operator==(const ChunkRange&) const = default;
};

/// A set of chunks, stored as sorted, non-adjacent ranges. Chunks are assigned in order, so there
/// are never many more ranges than workers.
class ChunkSet {
 public:
  ChunkSet() = default;
  explicit ChunkSet(ChunkRange range) { add(range); }

  void add(ChunkRange range);
  void remove(ChunkRange range);
  [[nodiscard]] ChunkSet getDifference(const ChunkSet& other) const;

  [[nodiscard]] const std::vector<ChunkRange>& getRanges() const { return ranges_; }
  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] std::uint64_t size() const;

  bool operator==(const ChunkSet&) const = default;

 private:
  std::vector<ChunkRange> ranges_;
};

/// Returns the range of `shard` in `chunkCount` chunks. Chunks are shuffled, so it is balanced.
[[nodiscard]] ChunkSet getShardChunks(Shard shard, std::uint64_t chunkCount);

}  // namespace lifesearch
