#include <gtest/gtest.h>

#include "search/seeds/seed_space.h"
#include "support/errors.h"
#include "tests/support/brute_force.h"

// Stored checkpoints name chunks by number. If a row here fails, fix the code and not the row.

namespace lifesearch {
namespace {

struct PinnedPlan {
  Problem problem;
  std::uint64_t chunkSize;
  std::uint64_t chunkCount;
  std::uint64_t digest;
};

/// Hashes the seeds and multiplicities in five ranges of `length` chunks, including the first and
/// last chunk.
std::uint64_t computeDigest(const SeedSpace& space, std::uint64_t length) {
  std::uint64_t digest = 0;
  const auto mix = [&digest](std::uint64_t value) {
    digest = (digest ^ value) * 0x100000001B3;
    digest ^= digest >> 29;
  };
  const std::uint64_t chunkCount = space.getChunkCount();
  for (const std::uint64_t chunk :
       {std::uint64_t{0}, 1 % chunkCount, chunkCount / 3, chunkCount / 2, chunkCount - 1}) {
    const SeedBatch seeds = space.enumerateSeeds({chunk, std::min(chunk + length, chunkCount)});
    seeds.forEach([&mix](std::uint64_t /*number*/, SeedBits seedBits, int multiplicity) {
      for (const std::uint64_t word : seedBits) mix(word);
      mix(multiplicity);
    });
    mix(seeds.size());
  }
  return digest;
}

void expectPlans(int formatVersion, std::uint64_t length, const std::vector<PinnedPlan>& plans) {
  for (const PinnedPlan& pinned : plans) {
    const SeedSpace space(pinned.problem, formatVersion);
    EXPECT_EQ(std::tuple(space.getChunkSize(), space.getChunkCount(), computeDigest(space, length)),
              std::tuple(pinned.chunkSize, pinned.chunkCount, pinned.digest))
        << pinned.problem;
  }
}

// The values are those of release 1.0. The chunk size is set by the minimum chunk size in the first
// two rows, by the minimum chunk count in the third, and then by memory and by time in each space.
TEST(ChunkPlanTest, FormatOneChunksAreFrozen) {
  // clang-format off
  expectPlans(1, 1, {
      {{.box = {2, 2}, .grid = {6, 6}}, 256, 1, 0xA4BDB1AA1678FDD2},
      {{.box = {4, 3}, .grid = {9, 8}}, 256, 16, 0x502F80D808A063BA},
      {{.box = {5, 4}, .grid = {7, 6}}, 8192, 128, 0x51C3CFFCBAD57E74},
      {{.box = {6, 5}, .grid = {13, 14}}, 1048576, 1024, 0x3824FA9016C0FEE3},
      {{.box = {6, 6}, .grid = {12, 12}}, 1048576, 65536, 0x6B29AD2916F31137},
      {{.box = {9, 7}, .grid = {10, 10}}, 1048576, 8796093022208, 0xD8144B5D67FC7D93},
      {{.box = {5, 4}, .grid = {5, 4}, .border = Border::torus}, 8192, 128, 0x51C3CFFCBAD57E74},
      {{.box = {5, 5}, .grid = {300, 200}}, 65536, 512, 0xC0218AA84CF3FE95},
      {{.box = {5, 5}, .grid = {1024, 1024}}, 4096, 8192, 0x377B119A32F80C3B},
      {{.box = {7, 7}, .grid = {9, 9}, .maxCells = 4}, 1024, 227, 0xEAA82E65CB8E24B9},
      {{.box = {8, 8}, .grid = {21, 21}, .maxCells = 8}, 131072, 39144, 0x042EF06607B63122},
      {{.box = {13, 11}, .grid = {20, 20}, .maxCells = 5}, 32768, 14695, 0xEC34A9E542D3D5D8},
      {{.box = {13, 11}, .grid = {1000, 1000}, .maxCells = 5}, 4096, 117553, 0x94BE4BA324CC0A24},
      {{.box = {6, 6}, .grid = {8, 8}, .symmetry = Symmetry::c2}, 2048, 128, 0xC981266490EE2A06},
      {{.box = {9, 9}, .grid = {15, 15}, .symmetry = Symmetry::c4}, 16384, 128, 0xCB75B5B631FCC285},
      {{.box = {7, 6}, .grid = {12, 12}, .symmetry = Symmetry::d2Plus},
       131072, 128, 0xCD766DB709721827},
      {{.box = {6, 6}, .grid = {12, 12}, .symmetry = Symmetry::d2Cross},
       16384, 128, 0xD06DD895461930D3},
      {{.box = {9, 8}, .grid = {12, 12}, .symmetry = Symmetry::d4Plus},
       8192, 128, 0x24786D4DA0480675},
      {{.box = {8, 8}, .grid = {12, 12}, .symmetry = Symmetry::d4Cross},
       8192, 128, 0xC724AB89794B554A},
      {{.box = {15, 15}, .grid = {21, 21}, .maxCells = 30, .symmetry = Symmetry::d8},
       2048, 197, 0xEC0DF5C62D2787BD},
      {{.box = {9, 9}, .grid = {9, 9}, .sample = 50'000, .randomSeed = 7},
       256, 196, 0xDE1D2C2531FDBE2B},
      {{.box = {6, 6}, .grid = {9, 9}, .sample = 100'000'000}, 131072, 763, 0x25E2BCD23FE49722},
      {{.box = {20, 20}, .grid = {30, 30}, .sample = 100'000'000}, 16384, 6104, 0xB5142325A763AAE4},
      {{.box = {64, 64}, .grid = {1024, 1024}, .sample = 1'000'000}, 2048, 489, 0x07DDD7C48468697C},
      {{.box = {16, 16}, .grid = {1024, 1024}, .sample = 1'000'000}, 4096, 245, 0xB289F679DBD37D1A},
      {{.box = {8, 8}, .grid = {9, 9}, .maxCells = 9, .symmetry = Symmetry::c2, .sample = 999},
       256, 4, 0x690C8B96EE51F8D9},
  });
  // clang-format on
}

TEST(ChunkPlanTest, FormatTwoAndThreeChunksAreFrozen) {
  // clang-format off
  const std::vector<PinnedPlan> plans = {
      {{.box = {4, 3}, .grid = {9, 8}}, 64, 64, 0x77C697D4F0952C3D},
      {{.box = {6, 5}, .grid = {13, 14}}, 64, 16777216, 0xE9BC218026295D8A},
      {{.box = {5, 5}, .grid = {100, 40}}, 16, 2097152, 0x0A15BC2126274824},
      {{.box = {5, 5}, .grid = {1024, 1024}}, 1, 33554432, 0xC7D0F074E155C340},
      {{.box = {8, 8}, .grid = {21, 21}, .maxCells = 8}, 64, 80166556, 0x5C7B2DBF8AE715E4},
      {{.box = {6, 6}, .grid = {12, 12}, .symmetry = Symmetry::c2}, 64, 4096, 0x0CDF4CBBDBF76E36},
      {{.box = {9, 9}, .grid = {9, 9}, .sample = 50'000, .randomSeed = 7},
       64, 782, 0x6BB8E673E4132CFD},
      {{.box = {4, 4}, .grid = {4, 4}, .border = Border::torus}, 64, 1024, 0xCCC16D3C4815C73B},
      {{.box = {5, 5}, .grid = {5, 5}, .border = Border::torus}, 64, 524288, 0x1617236A32F4D895},
      {{.box = {6, 6}, .grid = {6, 6}, .border = Border::torus},
       64, 1073741824, 0x9B8AA5BD568239B0},
      {{.box = {5, 5}, .grid = {5, 12}, .border = Border::torus}, 64, 524288, 0xB40CFC26C379B858},
      {{.box = {3, 4}}, 1, 3358, 0x3A84523108EB58AA},
      {{.box = {5, 5}}, 1, 30623278, 0x59FD94CB66B3064C},
      {{.box = {6, 6}}, 1, 65611712046, 0x2978341E721C92AC},
      {{.box = {9, 9}, .maxCells = 6}, 1, 61176184, 0xDF36402FB62CE4A9},
      {{.box = {5, 4}, .symmetry = Symmetry::d2Plus}, 1, 3585, 0x8C923D31DA098676},
      {{.box = {7, 7}, .symmetry = Symmetry::d2Cross}, 1, 266338305, 0x6F5FDBD260550F1C},
      {{.box = {7, 6}, .symmetry = Symmetry::c2}, 1, 2097152, 0x5298A7F80BEFCF79},
      {{.box = {16, 16}, .sample = 100'000}, 1, 100000, 0x3ABEEDD34374CDB3},
  };
  // clang-format on
  expectPlans(2, 1000, plans);
  expectPlans(3, 1000, plans);
}

TEST(ChunkPlanTest, RejectsUnknownOrIncompatibleFormatVersion) {
  EXPECT_THROW(SeedSpace({.box = {3, 3}}, 1), BadArgument);
  EXPECT_THROW(SeedSpace({.box = {3, 3}}, SearchPlan::kLatestFormatVersion + 1), BadArgument);
}

TEST(ChunkPlanTest, ChunksAreContiguousWithinBlockAndBlocksAreShuffled) {
  const ChunkPlan plan = SeedSpace({.box = {6, 5}, .grid = {13, 13}}).getPlan().chunks;
  const std::vector<RankRange> block = plan.getRankRanges({0, plan.chunksPerBlock});
  ASSERT_EQ(block.size(), 1);
  EXPECT_EQ(block[0].end - block[0].begin, 1 << 20);
  EXPECT_EQ(plan.getRankRanges({0, 2 * plan.chunksPerBlock}).size(), 2);
  EXPECT_EQ(plan.getRankRanges({0, plan.getChunkCount()}).size(), 1);
}

TEST(ChunkPlanTest, ChunkSizeIsOneForSlowestSimulations) {
  EXPECT_EQ(SeedSpace({.box = {64, 64}, .grid = {1024, 1024}, .sample = 1'000'000}).getChunkSize(),
            1);
  EXPECT_EQ(SeedSpace({.box = {6, 6}}).getChunkSize(), 1);
}

}  // namespace
}  // namespace lifesearch
