#include "search/seeds/chunk_plan.h"

#include <algorithm>
#include <bit>

namespace lifesearch {
namespace {

/// A bijection on [0, count). Stored checkpoints rely on it.
std::uint64_t permuteBlockIndex(std::uint64_t index, std::uint64_t count) {
  const int bitCount = std::bit_width(count - 1);
  const std::uint64_t mask = (std::uint64_t{1} << bitCount) - 1;
  const std::uint64_t goldenStep = (0x9E3779B97F4A7C15 >> 1 >> (63 - bitCount)) | 1;
  do {
    index = ((index * goldenStep) + 1) & mask;
  } while (index >= count);
  return index;
}

std::uint64_t divideRoundingUp(std::uint64_t dividend, std::uint64_t divisor) {
  return dividend == 0 ? 0 : ((dividend - 1) / divisor) + 1;
}

/// Returns the ranks of the chunks in `range`, if those of `plan` start at chunk `firstChunk`.
std::vector<RankRange> mapChunksToRanks(const ChunkPlan& plan, std::uint64_t firstChunk,
                                        ChunkRange range) {
  const auto& [rankCount, chunkSize, chunksPerBlock, shuffledBlockCount, levels] = plan;
  const std::uint64_t chunkCount = divideRoundingUp(rankCount, chunkSize);
  range = {std::max(range.begin, firstChunk) - firstChunk,
           std::min(std::max(range.end, firstChunk) - firstChunk, chunkCount)};
  std::vector<ChunkRange> unshuffledRanges;  // Where the chunks would be if they were not shuffled.
  for (std::uint64_t chunk = range.begin; chunk < range.end;
       chunk += unshuffledRanges.back().size()) {
    const std::uint64_t block = chunk / chunksPerBlock;
    const std::uint64_t offset = chunk % chunksPerBlock;
    if (block < shuffledBlockCount) {
      const std::uint64_t begin =
          (permuteBlockIndex(block, shuffledBlockCount) * chunksPerBlock) + offset;
      unshuffledRanges.push_back(
          {begin, begin + std::min(chunksPerBlock - offset, range.end - chunk)});
    } else {
      unshuffledRanges.push_back({chunk, range.end});
    }
  }
  std::ranges::sort(unshuffledRanges, {}, &ChunkRange::begin);
  ChunkSet merged;
  for (const ChunkRange unshuffledRange : unshuffledRanges) merged.add(unshuffledRange);

  std::vector<RankRange> rankRanges;
  for (const auto [begin, end] : merged.getRanges()) {
    rankRanges.push_back({begin * chunkSize, end == chunkCount ? rankCount : end * chunkSize});
  }
  return rankRanges;
}

}  // namespace

std::vector<ChunkRange> ChunkPlan::getSections() const {
  std::vector<ChunkRange> sections;
  std::uint64_t end = 0;
  std::uint64_t levelRankCount = 0;
  for (const Level& level : levels) {
    sections.push_back({end, end + divideRoundingUp(level.rankCount, chunkSize)});
    end = sections.back().end;
    levelRankCount += level.rankCount;
  }
  if (levelRankCount == rankCount) {
    sections.push_back({end, end});
    return sections;
  }
  // Empty chunks pad the last level, so that the blocks after it are aligned.
  if (end > 0) end = sections.back().end = divideRoundingUp(end, chunksPerBlock) * chunksPerBlock;
  sections.push_back({end, end + divideRoundingUp(rankCount, chunkSize)});
  return sections;
}

ChunkSet ChunkPlan::getChunksOfShard(Shard shard) const {
  ChunkSet chunks;
  for (const ChunkRange section : getSections()) {
    const ChunkSet share = getShardChunks(shard, section.size());
    for (const ChunkRange range : share.getRanges()) {
      chunks.add({section.begin + range.begin, section.begin + range.end});
    }
  }
  return chunks;
}

std::vector<RankRange> ChunkPlan::getRankRanges(ChunkRange range) const {
  return mapChunksToRanks(*this, getSections().back().begin, range);
}

std::vector<RankRange> ChunkPlan::getLevelRankRanges(std::size_t levelIndex,
                                                     ChunkRange range) const {
  // Stored checkpoints rely on these constants.
  constexpr std::uint64_t kMinBlockCount = 128;
  constexpr std::uint64_t kMinBlockSize = 1 << 14;
  const std::uint64_t levelRankCount = levels[levelIndex].rankCount;
  const std::uint64_t blockSize =
      std::clamp(std::max(std::bit_floor(levelRankCount) / kMinBlockCount, kMinBlockSize),
                 chunkSize, chunkSize * chunksPerBlock);
  return mapChunksToRanks(
      {levelRankCount, chunkSize, blockSize / chunkSize, levelRankCount / blockSize},
      getSections()[levelIndex].begin, range);
}

}  // namespace lifesearch
