#include "search/serialization/sweep_shards.h"

#include <boost/crc.hpp>
#include <format>
#include <map>
#include <stdexcept>

#include "search/serialization/document.h"
#include "search/serialization/problem_json.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// The CRC-32 of the problems of a sweep, in order.
class SweepChecksum {
 public:
  void addProblem(const Problem& problem) {
    const std::string text = formatProblemJson(problem);
    crc_.process_bytes(text.data(), text.size());
  }
  [[nodiscard]] std::uint32_t getValue() const { return crc_.checksum(); }

 private:
  boost::crc_32_type crc_;
};

SweepShard requireSweepShard(const ResultReader& reader) {
  if (const std::optional<SweepShard>& shard = reader.getSweepShard()) return *shard;
  throw std::runtime_error(std::format("'{}' is not a shard of a sweep", reader.getPath()));
}

/// Returns a reader for each shard index. Throws unless `paths` has each shard of one sweep once.
std::map<int, ResultReader> openSweepShards(std::span<const std::string> paths,
                                            std::optional<ReplayOptions> replay) {
  SweepShard expected = requireSweepShard(ResultReader(paths.front()));
  std::map<int, ResultReader> readers;
  for (const std::string& path : paths) {
    ResultReader reader(path, replay);
    const SweepShard actual = requireSweepShard(reader);
    expected.shard.index = actual.shard.index;
    if (actual != expected) {
      throw std::runtime_error(std::format("'{}' and '{}' are shards of different sweeps or splits",
                                           paths.front(), path));
    }
    if (const auto other = readers.find(actual.shard.index); other != readers.end()) {
      throw std::runtime_error(std::format("'{}' and '{}' are both shard {}; merge only one",
                                           other->second.getPath(), path, actual.shard.toString()));
    }
    readers.emplace(actual.shard.index, std::move(reader));
  }
  std::vector<int> missingIndices;
  for (int index = 1; index <= expected.shard.count; ++index) {
    if (!readers.contains(index)) missingIndices.push_back(index);
  }
  if (missingIndices.empty()) return readers;
  const bool isOne = missingIndices.size() == 1;
  throw std::runtime_error(std::format("{} {:.200} of {} {} missing", isOne ? "shard" : "shards",
                                       joinText(missingIndices, ", "), expected.shard.count,
                                       isOne ? "is" : "are"));
}

}  // namespace

ProblemSequence selectSweepShard(const ProblemSequence& problems, Shard shard) {
  if (shard.isWhole()) return problems;
  if (std::cmp_greater(shard.count, problems.size())) {
    throw BadArgument(std::format("a sweep of {} searches cannot have {} shards; use at most {}",
                                  problems.size(), shard.count, problems.size()));
  }
  SweepChecksum checksum;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    checksum.addProblem(problems[index]);
  }
  const SweepShard sweepShard{shard, problems.size(), checksum.getValue()};
  return {sweepShard.size(),
          [problems, sweepShard](std::size_t index) {
            return problems[sweepShard.getSweepIndex(index)];
          },
          sweepShard};
}

void mergeSweepShards(std::span<const std::string> paths, std::optional<ReplayOptions> replay,
                      const std::function<void(const Result&)>& callback) {
  std::map<int, ResultReader> readers = openSweepShards(paths, replay);
  const SweepShard first = requireSweepShard(readers.at(1));
  const std::size_t shardCount = readers.size();
  SweepChecksum checksum;
  for (std::size_t index = 0; index < first.searchCount; ++index) {
    // Within a group, the shards follow shard 1 cyclically.
    const std::size_t offset =
        (index + shardCount - first.getSweepIndex(index / shardCount)) % shardCount;
    ResultReader& reader = readers.at(static_cast<int>(offset) + 1);
    const std::optional<Result> result = reader.readNext();
    if (!result || !result->isFinished()) {
      throw std::runtime_error(std::format("shard {} of {} is unfinished; resume it from '{}'",
                                           offset + 1, shardCount, reader.getPath()));
    }
    checksum.addProblem(result->problem);
    callback(*result);
  }
  if (checksum.getValue() != first.checksum) {
    throw std::runtime_error(
        "the searches in the shards do not match the sweep's checksum, so a file was changed");
  }
}

}  // namespace lifesearch
