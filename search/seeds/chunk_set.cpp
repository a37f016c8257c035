#include "search/seeds/chunk_set.h"

#include <algorithm>

namespace lifesearch {

void ChunkSet::add(ChunkRange range) {
  if (range.begin >= range.end) return;
  const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &ChunkRange::end);
  const auto last = std::ranges::upper_bound(ranges_, range.end, {}, &ChunkRange::begin);
  if (first != last) {
    range = {std::min(range.begin, first->begin), std::max(range.end, last[-1].end)};
  }
  ranges_.insert(ranges_.erase(first, last), range);
}

void ChunkSet::remove(ChunkRange range) {
  ChunkSet remaining;
  for (const ChunkRange existing : ranges_) {
    remaining.add({existing.begin, std::min(existing.end, range.begin)});
    remaining.add({std::max(existing.begin, range.end), existing.end});
  }
  *this = std::move(remaining);
}

ChunkSet ChunkSet::getDifference(const ChunkSet& other) const {
  ChunkSet remaining = *this;
  for (const ChunkRange range : other.ranges_) remaining.remove(range);
  return remaining;
}

std::uint64_t ChunkSet::size() const {
  std::uint64_t chunkCount = 0;
  for (const ChunkRange range : ranges_) chunkCount += range.size();
  return chunkCount;
}

ChunkSet getShardChunks(Shard shard, std::uint64_t chunkCount) {
  // chunkCount * index / shard.count, in steps that cannot overflow.
  const auto getEndChunk = [&](std::uint64_t index) {
    return (chunkCount / shard.count * index) + (chunkCount % shard.count * index / shard.count);
  };
  return ChunkSet({getEndChunk(shard.index - 1), getEndChunk(shard.index)});
}

}  // namespace lifesearch
