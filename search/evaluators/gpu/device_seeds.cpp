#include "search/evaluators/gpu/device_seeds.h"

#include <algorithm>
#include <cassert>

namespace lifesearch {
namespace {

std::uint32_t chooseSeedCapacity(const SeedSpace& space, const DeviceTuning& tuning) {
  constexpr std::uint64_t kMinCapacity = 1 << 10;  // For the self-test.
  const std::uint64_t capacity =
      std::min(tuning.seedWordCapacity / space.getEncoding().getWordCount(),
               space.getPlan().chunks.rankCount);
  return std::max({capacity, space.getChunkSize(), kMinCapacity});
}

}  // namespace

DeviceSeeds::DeviceSeeds(const OpenClDevice& owner, const SeedSpace& space,
                         const DeviceTuning& tuning)
    : device(owner),
      wordCount(space.getEncoding().getWordCount()),
      capacity(chooseSeedCapacity(space, tuning)),
      words(device.allocateBuffer(sizeof(cl_ulong) * wordCount * capacity)),
      multiplicities(device.allocateBuffer(sizeof(cl_ushort) * capacity)) {}

void DeviceSeeds::uploadSeeds(const SeedBatch& seeds) {
  assert(seeds.size() <= capacity);
  std::vector<cl_ulong> hostWords(seeds.size() * wordCount);
  std::vector<cl_ushort> hostMultiplicities(seeds.size());
  seeds.forEach([&](std::uint64_t index, SeedBits seedBits, int multiplicity) {
    for (std::size_t i = 0; i < wordCount; ++i) hostWords[(index * wordCount) + i] = seedBits[i];
    hostMultiplicities[index] = multiplicity;
  });
  device.writeBuffer(words, std::span(hostWords));
  device.writeBuffer(multiplicities, std::span(hostMultiplicities));
  count = seeds.size();
  coveredCount = seeds.getCoveredCount();
}

}  // namespace lifesearch
