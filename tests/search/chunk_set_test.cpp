#include "search/seeds/chunk_set.h"

#include <gmock/gmock.h>

#include <bitset>
#include <random>

#include "search/problem/shard.h"

namespace lifesearch {
namespace {

using testing::ElementsAre;

TEST(ChunkSetTest, JoinsRangesThatTouch) {
  ChunkSet chunks({4, 6});
  chunks.add({0, 2});
  EXPECT_THAT(chunks.getRanges(), ElementsAre(ChunkRange{0, 2}, ChunkRange{4, 6}));
  chunks.add({2, 4});
  EXPECT_THAT(chunks.getRanges(), ElementsAre(ChunkRange{0, 6}));
}

TEST(ChunkSetTest, AgreesWithASetOfBits) {
  constexpr std::size_t kChunkCount = 40;
  std::mt19937 random(1);
  ChunkSet chunks;
  std::bitset<kChunkCount> bits;
  for (int step = 0; step < 500; ++step) {
    const std::uint64_t begin = random() % (kChunkCount - 6);
    const ChunkRange range{begin, begin + (random() % 6)};
    const bool isInsertion = random() % 2 == 0;
    isInsertion ? chunks.add(range) : chunks.remove(range);
    for (std::uint64_t chunk = range.begin; chunk < range.end; ++chunk) bits[chunk] = isInsertion;

    std::vector<ChunkRange> runs;
    for (std::uint64_t chunk = 0; chunk < kChunkCount; ++chunk) {
      if (!bits[chunk]) continue;
      if (chunk == 0 || !bits[chunk - 1]) runs.push_back({chunk, chunk});
      ++runs.back().end;
    }
    ASSERT_EQ(chunks.getRanges(), runs) << "step " << step;
    ASSERT_EQ(chunks.size(), bits.count());
  }
}

TEST(ShardTest, ShardsPartitionChunksEvenly) {
  for (const std::uint64_t chunks : {1ULL, 5ULL, 64ULL, 1000ULL, ~0ULL}) {
    for (const int count : {1, 2, 7, 100}) {
      ChunkSet remaining({0, chunks});
      for (int index = 1; index <= count; ++index) {
        const ChunkSet shardChunks = getShardChunks(Shard{index, count}, chunks);
        EXPECT_LE(shardChunks.size() - (chunks / count), 1U);
        EXPECT_TRUE(shardChunks.getDifference(remaining).empty());
        remaining = remaining.getDifference(shardChunks);
      }
      EXPECT_TRUE(remaining.empty()) << chunks << " chunks, " << count << " shards";
    }
  }
}

}  // namespace
}  // namespace lifesearch
