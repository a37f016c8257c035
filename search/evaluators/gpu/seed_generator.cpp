#include "search/evaluators/gpu/seed_generator.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "search/evaluators/gpu/kernel_interface.h"

namespace lifesearch {
namespace {

/// Tabulates, by the bytes of its argument, a function that maps each of `bitCount` bits by itself.
void fillByteTables(auto& tables, int bitCount, const auto& mapBit) {
  for (int bitIndex = 0; bitIndex < bitCount; ++bitIndex) {
    auto& table = tables[bitIndex / 8];
    const unsigned bit = 1U << (bitIndex % 8);
    const auto image = mapBit(bitIndex);
    for (unsigned value = 0; value < bit; ++value) table[bit | value] = table[value] | image;
  }
}

std::vector<abi::PermutationTable> makePermutationTables(const OrbitRanking& ranking) {
  std::vector<abi::PermutationTable> tables;
  for (const BitPermutation& permutation : ranking.group) {
    abi::PermutationTable& table = tables.emplace_back();
    const int bitCount = static_cast<int>(permutation.size());
    // A block always has six variable bits. Those that the seed lacks stay in place.
    const auto mapIndex = [&](int bit) { return bit < bitCount ? permutation[bit] : bit; };
    fillByteTables(table.images, 64, [&](int bit) { return std::uint64_t{1} << mapIndex(bit); });
    for (int bit = 0; bit < 64; ++bit) table.sourceBits[mapIndex(bit)] = bit;
  }
  return tables;
}

class ExhaustiveSeedGenerator final : public SeedGenerator {
 public:
  ExhaustiveSeedGenerator(const EquivalencePruner& equivalence, const OrbitRanking& ranking,
                          DeviceSeeds& seeds, const DeviceTuning& tuning)
      : seeds_(seeds),
        groupSize_(tuning.groupSize),
        launchDuration_(tuning.launchDuration),
        ranksPerSeed_(ranking.group.size() * (equivalence.isEnabled() ? 32 : 2)),
        kernel_(seeds.device.getKernel("generateSeeds")),
        counters_(seeds.device.allocateBuffer(sizeof(abi::Counters))),
        windows_(seeds.device.allocateBuffer(sizeof(RankRange) * kMaxWindowCount)),
        permutations_(seeds.device.uploadBuffer(makePermutationTables(ranking))) {
    std::vector<abi::EdgeTable> tables;
    std::vector<std::uint64_t> bitmaps;
    for (const EdgeWindowTable& edge : equivalence.getEdgeTables()) {
      abi::EdgeTable& table = tables.emplace_back();
      for (const auto& masks : edge.getSeedMasksByTableByte()) {
        std::ranges::copy(masks, table.seedMasks[table.byteCount++]);
      }
      fillByteTables(table.windowIndices, 64,
                     [&](int bit) { return edge.getTableIndex(std::uint64_t{1} << bit); });
      table.bitmapOffset = bitmaps.size();
      bitmaps.append_range(edge.getUndominatedBitmap());
    }
    edges_ = seeds.device.uploadBuffer(tables);
    bitmaps_ = seeds.device.uploadBuffer(bitmaps);
  }

  [[nodiscard]] std::uint64_t getMaxRankCount() const override {
    return std::min(kMaxWindowCount / 2 * kWindowSize, seeds_.capacity * ranksPerSeed_);
  }

  [[nodiscard]] bool generateSeeds(std::span<const RankRange> ranges, bool prunes) override {
    std::vector<RankRange> windows;
    for (auto [begin, end] : ranges) {
      for (; begin < end; begin = windows.back().end) {
        windows.push_back({begin, std::min(end, (begin | (kWindowSize - 1)) + 1)});
      }
    }
    if (windows.size() > kMaxWindowCount) return false;
    const OpenClDevice& device = seeds_.device;
    const abi::Counters zeros{};
    device.writeBuffer(counters_, std::span(&zeros, 1));
    for (std::span remaining(windows); !remaining.empty();) {
      const std::span slice = remaining.first(std::min(remaining.size(), launchWindowCount_));
      launchWindows(slice, prunes);
      remaining = remaining.subspan(slice.size());
    }
    const abi::Counters counters = device.readBuffer<abi::Counters>(counters_, 1).front();
    seeds_.count = counters.seedCount;
    seeds_.coveredCount =
        counters.coveredCount[0] + (std::uint64_t{counters.coveredCount[1]} << 32);
    return counters.blockedCount == 0;
  }

 private:
  /// Adds the seeds of `windows` to the buffer, and adapts `launchWindowCount_` to the duration.
  void launchWindows(std::span<RankRange> windows, bool prunes) {
    const OpenClDevice& device = seeds_.device;
    device.writeBuffer(windows_, windows);
    const std::size_t groupCount = windows.size() << (int{abi::kWindowBits} - abi::kSpanBits);
    const Stopwatch stopwatch;
    device.launchKernel(kernel_, groupCount * groupSize_, groupSize_, windows_, counters_,
                        seeds_.words, seeds_.multiplicities, seeds_.capacity, permutations_, edges_,
                        bitmaps_, cl_uint{prunes ? 1U : 0U});
    const Seconds duration = stopwatch.getElapsed();
    if (duration > launchDuration_) {
      launchWindowCount_ = (windows.size() + 1) / 2;
    } else if (duration < launchDuration_ / 4) {
      launchWindowCount_ = std::max(launchWindowCount_, 2 * windows.size());
    }
  }

  static constexpr std::uint64_t kWindowSize = 1 << abi::kWindowBits;
  static constexpr std::uint64_t kMaxWindowCount = 1 << 17;

  DeviceSeeds& seeds_;
  std::size_t groupSize_;
  Seconds launchDuration_;
  std::size_t launchWindowCount_ = 1;
  std::uint64_t ranksPerSeed_;  ///< More than the average, after pruning.
  cl::Kernel kernel_;
  cl::Buffer counters_;
  cl::Buffer windows_;
  cl::Buffer permutations_;
  cl::Buffer edges_;
  cl::Buffer bitmaps_;
};

class RandomSeedGenerator final : public SeedGenerator {
 public:
  RandomSeedGenerator(RandomRanking ranking, DeviceSeeds& seeds, std::uint32_t groupSize)
      : key_(ranking.key),
        seeds_(seeds),
        groupSize_(groupSize),
        kernel_(seeds.device.getKernel("generateSeeds")) {}

  [[nodiscard]] std::uint64_t getMaxRankCount() const override { return seeds_.capacity; }

  [[nodiscard]] bool generateSeeds(std::span<const RankRange> ranges, bool /*prunes*/) override {
    seeds_.count = 0;
    for (const auto [begin, end] : ranges) {
      const cl_uint count = end - begin;
      seeds_.device.launchKernel(kernel_, count, groupSize_, cl_ulong{key_ + begin}, count,
                                 seeds_.count, seeds_.words, seeds_.multiplicities);
      seeds_.count += count;
    }
    seeds_.coveredCount = seeds_.count;
    return true;
  }

 private:
  std::uint64_t key_;
  DeviceSeeds& seeds_;
  std::size_t groupSize_;
  cl::Kernel kernel_;
};

class HostSeedGenerator final : public SeedGenerator {
 public:
  HostSeedGenerator(const SeedSource& source, DeviceSeeds& seeds)
      : source_(source), seeds_(seeds) {}

  [[nodiscard]] std::uint64_t getMaxRankCount() const override {
    return std::min<std::uint64_t>(seeds_.capacity, 16 * source_.getBatchRankCount());
  }

  [[nodiscard]] bool generateSeeds(std::span<const RankRange> ranges, bool /*prunes*/) override {
    SeedBatch batch(source_.getEncoding().getWordCount());
    for (const auto [begin, end] : ranges) source_.enumerateSeeds(begin, end, batch);
    seeds_.uploadSeeds(batch);
    return true;
  }

 private:
  const SeedSource& source_;
  DeviceSeeds& seeds_;
};

}  // namespace

std::unique_ptr<SeedGenerator> makeSeedGenerator(const EquivalencePruner& equivalence,
                                                 DeviceSeeds& seeds, const DeviceTuning& tuning) {
  const SeedSource& source = equivalence.getSpace().getSource();
  const Ranking ranking = source.getRanking();
  if (const auto* const orbits = std::get_if<OrbitRanking>(&ranking)) {
    return std::make_unique<ExhaustiveSeedGenerator>(equivalence, *orbits, seeds, tuning);
  }
  if (const auto* const random = std::get_if<RandomRanking>(&ranking)) {
    return std::make_unique<RandomSeedGenerator>(*random, seeds, tuning.groupSize);
  }
  return std::make_unique<HostSeedGenerator>(source, seeds);
}

}  // namespace lifesearch
