#include "search/scheduler/checkpoint.h"

#include <algorithm>
#include <format>
#include <random>
#include <stdexcept>
#include <system_error>

#include "search/problem/description.h"
#include "search/seeds/seed_space.h"
#include "search/serialization/document.h"
#include "support/files.h"

namespace lifesearch {
namespace {

/// Appends a random suffix, since concurrent runs may create checkpoints in the same directory.
std::string makeUniqueFileName(const std::string& stem) {
  std::string name;
  do {
    name = std::format("{}-{:06x}.json", stem, std::random_device{}() & 0xFFFFFF);
  } while (std::filesystem::exists(name));
  return name;
}

void checkSeedListUnchanged(const std::string& path, const Problem& saved, const Problem& current) {
  if (!saved.seedList || !current.seedList || saved.seedList == current.seedList) return;
  throw std::runtime_error(
      std::format("'{}' is rejected: its list of seeds had {} bytes with CRC-32 {}, but this one "
                  "has {} with {}; "
                  "restore the list, or use another checkpoint",
                  path, saved.seedList->byteCount, saved.seedList->checksum,
                  current.seedList->byteCount, current.seedList->checksum));
}

}  // namespace

void readCheckpoint(const ProblemSequence& problems, const RunOptions& options,
                    const std::function<void(std::size_t index, Result)>& callback) {
  if (!options.checkpoint || !std::filesystem::exists(*options.checkpoint)) return;
  const std::string path = *options.checkpoint;
  if (!std::filesystem::is_regular_file(path) || isStream(path)) {
    throw std::runtime_error(
        std::format("'{}' is rejected: a checkpoint must be a regular file", path));
  }
  ResultReader reader(path);
  if (const std::optional<SweepShard>& shard = reader.getSweepShard();
      shard != problems.getShard()) {
    throw std::runtime_error(
        std::format("'{}' is rejected: it is the checkpoint of another search ({})", path,
                    shard ? std::format("shard {} of a sweep of {} searches",
                                        shard->shard.toString(), shard->searchCount)
                          : "not a shard of a sweep"));
  }
  // A sweep saves its results in order, so each lookup starts after the previous match.
  for (std::size_t index = 0; std::optional<Result> result = reader.readNext(); ++index) {
    if (result->problem.seedList) checkSeedListUnchanged(path, result->problem, problems[0]);
    index = problems.findIndex(result->problem, index);
    if (index == problems.size() || result->shard != options.shard) {
      throw std::runtime_error(std::format(
          "'{}' is rejected: it is the checkpoint of another search ({}, {})", path,
          describeProblem(result->problem),
          result->shard.isWhole() ? "not a shard" : "shard " + result->shard.toString()));
    }
    result->problem = problems[index];  // It is equal, and has the open input of a seed list.
    callback(index, std::move(*result));
  }
}

Result loadOrCreateResult(const Problem& problem, const RunOptions& options) {
  std::optional<Result> saved;
  readCheckpoint({&problem, 1}, options,
                 [&](std::size_t /*index*/, Result result) { saved = std::move(result); });
  return saved ? std::move(*saved) : Result(SeedSpace(problem), options.shard);
}

Checkpoint::Checkpoint(const RunOptions& options, const Observer& observer,
                       std::string autoFileStem)
    : options_(options),
      observer_(observer),
      autoFileStem_(std::move(autoFileStem)),
      path_(options.checkpoint) {
  if (path_) lock_.emplace(*path_);
}

void Checkpoint::saveInitial(const Serializer& serialize) {
  if (path_) writeFileAtomically(*path_, serialize());
  sinceSave_ = {};
}

bool Checkpoint::needsAutoCheckpoint() const {
  return !path_ && options_.enablesAutoCheckpoint &&
         sinceStart_.getElapsed() >= 2 * options_.saveEvery;
}

bool Checkpoint::isSaveDue() const {
  return (path_ || needsAutoCheckpoint()) && sinceSave_.getElapsed() >= options_.saveEvery;
}

void Checkpoint::saveIntermediate(const Serializer& serialize) {
  writeCheckpointFile(serialize, false);
  sinceSave_ = {};
}

void Checkpoint::saveFinal(const Serializer& serialize, bool isFinished) {
  if (isFinished && !options_.checkpoint) {
    if (!path_) return;
    try {
      writeFileAtomically(*path_, serialize());
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The caller still gets the result, and the previous save is intact.
    }
    observer_.leftAutoCheckpoint(*path_);
    return;
  }
  if (writeCheckpointFile(serialize, true) && path_ && !isFinished) {
    observer_.savedUnfinished(*path_);
  }
}

bool Checkpoint::writeCheckpointFile(const Serializer& serialize, bool isLast) {
  const bool startsAutoCheckpoint = needsAutoCheckpoint();
  if (!path_ && !startsAutoCheckpoint) return false;
  const std::filesystem::path path =
      path_ ? *path_ : std::filesystem::path(makeUniqueFileName(autoFileStem_));
  try {
    if (startsAutoCheckpoint) lock_.emplace(path);
    writeFileAtomically(path, serialize());
  } catch (const std::system_error& error) {
    observer_.failedToSave(error.what(), isLast);
    return false;
  }
  path_ = path;
  if (startsAutoCheckpoint && !isLast) observer_.startedAutoCheckpoint(path);
  return true;
}

}  // namespace lifesearch
