#include "search/evaluators/gpu/device_checker.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <utility>

#include "support/text.h"

namespace lifesearch {
namespace {

using SeedWords = std::vector<std::uint64_t>;

/// An audit of pass 1 overestimates a lifespan by less than this, which exceeds every round.
constexpr std::int64_t kMaxLifespanExcess = 16;

bool isConsistent(const abi::RecordHeader& record, const Outcome& outcome, const Problem& problem) {
  if (record.kind == abi::kUnresolved) return true;
  if (outcome.period == 0) return false;
  const bool qualifies = problem.passesFilters(outcome.getFate(), outcome.period);
  const std::int64_t value = qualifies ? problem.objective.computeValue(outcome) : +abi::kNoValue;
  const std::int64_t deviceValue = record.value;
  const std::int64_t deviceLifespan = record.lifespan;
  if (record.kind != abi::kBoundAudit) {
    return deviceValue == value && deviceLifespan == outcome.lifespan;
  }
  return outcome.period <= 2 && qualifies == (record.value != abi::kNoValue) &&
         deviceValue >= value && deviceLifespan >= outcome.lifespan &&
         deviceLifespan < outcome.lifespan + kMaxLifespanExcess;
}

}  // namespace

DeviceChecker::DeviceChecker(const EquivalencePruner& equivalence, DeviceSeeds& seeds)
    : equivalence_(equivalence),
      space_(equivalence.getSpace()),
      seeds_(seeds),
      simulator_(space_.getProblem().getUniverse()) {}

void DeviceChecker::throwMismatch(std::string_view difference) const {
  throw seeds_.device.makeError(std::format(
      "it disagrees with the CPU on {}; its hardware or its driver is faulty", difference));
}

Outcome DeviceChecker::checkRecord(const DeviceRecords& records, std::size_t index,
                                   std::int64_t maxTicks, const std::stop_token& stop) {
  const SeedEncoding& encoding = space_.getEncoding();
  SeedWords seedBits;
  records.seeds.readSeed(index, seedBits);
  if (seedBits.back() >> ((encoding.getBitCount() - 1) % 64) > 1) {
    throwMismatch("the size of a seed");
  }
  const Outcome outcome =
      simulator_.simulate(encoding.getLiveCells(seedBits), maxTicks, stop).value_or(Outcome{});
  const abi::RecordHeader& record = records.headers[index];
  if (!isConsistent(record, outcome, space_.getProblem())) {
    throwMismatch(std::format(
        "seed {}, for which it reports value {} and lifespan {}, and the CPU {} and {}",
        joinText(encoding.getCanonicalRows(seedBits), "/"), record.value, record.lifespan,
        space_.getProblem().objective.computeValue(outcome), outcome.lifespan));
  }
  return outcome;
}

void DeviceChecker::checkSimulator(DeviceSimulator& simulator, const std::stop_token& stop) {
  constexpr std::int64_t kMaxTicks = 1 << 11;
  const SeedEncoding& encoding = space_.getEncoding();
  // Games on a large grid are long, and each checks many cells.
  const std::size_t seedCount = std::clamp<std::size_t>(
      (1 << 15) / space_.getProblem().grid.getArea(), 16, DeviceSimulator::kMaxAuditCount);
  SeedBatch seeds(encoding.getWordCount());
  std::set<SeedWords> unreported;
  for (SeedWords seedBits(encoding.getWordCount()); seeds.size() < seedCount;) {
    std::ranges::generate(seedBits, std::ref(random_));
    seedBits.back() >>= (64 * encoding.getWordCount()) - encoding.getBitCount();
    seeds.addRange(seedBits, 1, 0);
    unreported.insert(seedBits);
  }
  seeds_.uploadSeeds(seeds);
  // Every seed reaches the threshold, so it must either fail the filters or reach the host.
  const auto checkRecords = [&](const DeviceRecords& records) {
    records.seeds.forEach([&](std::uint64_t index, SeedBits seedBits, int /*multiplicity*/) {
      checkRecord(records, index, kMaxTicks, stop);
      const abi::RecordHeader& record = records.headers[index];
      if (record.kind >= abi::kCandidate || record.value == abi::kNoValue) {
        unreported.erase({seedBits.begin(), seedBits.end()});
      }
    });
  };
  simulator.simulateSeeds(
      {kMaxTicks, DeviceSimulator::kMaxAuditCount, [] { return Threshold{}; }, checkRecords}, stop);
  if (!unreported.empty()) {
    throwMismatch(
        std::format("{} of {} test seeds, which it dropped", unreported.size(), seedCount));
  }
}

void DeviceChecker::checkGenerator(SeedGenerator& generator, ChunkRange chunks) {
  // Without a ranking, the host generates the seeds.
  if (std::holds_alternative<std::monostate>(space_.getSource().getRanking())) return;
  constexpr std::uint64_t kMaxRankCount = 1 << 10;
  // Most ranges have no seed that survives symmetry reduction and pruning.
  constexpr int kMaxAttemptCount = 64;
  const std::size_t wordCount = seeds_.wordCount;
  SeedBatch seeds(static_cast<int>(wordCount));
  RankRange ranks;
  std::multiset<SeedWords> expected;
  for (int attempt = 0; attempt < kMaxAttemptCount && expected.empty(); ++attempt) {
    const std::uint64_t chunk = chunks.begin + (random_() % chunks.size());
    const std::uint64_t end =
        std::min(chunks.end, chunk + (kMaxRankCount / space_.getChunkSize()) + 1);
    ranks = space_.getPlan().chunks.getRankRanges({chunk, end}).front();
    ranks.end = std::min(ranks.end, ranks.begin + kMaxRankCount);
    seeds = SeedBatch(static_cast<int>(wordCount));
    space_.getSource().enumerateSeeds(ranks.begin, ranks.end, seeds);
    seeds.forEach([&](std::uint64_t /*index*/, SeedBits seedBits, int /*multiplicity*/) {
      if (!equivalence_.isDominatedAtEdge(seedBits[0])) expected.emplace(std::from_range, seedBits);
    });
  }

  std::multiset<SeedWords> actual;
  if (generator.generateSeeds({&ranks, 1}, true) && seeds_.count <= seeds_.capacity) {
    const std::vector words =
        seeds_.device.readBuffer<std::uint64_t>(seeds_.words, seeds_.count * wordCount);
    for (const auto seedBits : words | std::views::chunk(wordCount)) {
      actual.emplace(std::from_range, seedBits);
    }
  }
  if (actual != expected || seeds_.coveredCount != seeds.getCoveredCount()) {
    throwMismatch(std::format("the seeds of ranks [{}, {})", ranks.begin, ranks.end));
  }
}

}  // namespace lifesearch
