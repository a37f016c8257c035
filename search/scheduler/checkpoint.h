#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "search/problem/problem_sequence.h"
#include "search/scheduler/observer.h"
#include "search/scheduler/run_options.h"
#include "support/file_lock.h"
#include "support/files.h"
#include "support/stopwatch.h"

namespace lifesearch {

/// Passes each result in `options.checkpoint`, if the file exists, to `callback` with its index in
/// `problems`. Throws if a result is for another problem or shard.
void readCheckpoint(const ProblemSequence& problems, const RunOptions& options,
                    const std::function<void(std::size_t index, Result)>& callback);

/// The initial state of a single search: its checkpoint if there is one, otherwise an empty result.
[[nodiscard]] Result loadOrCreateResult(const Problem& problem, const RunOptions& options);

/// Saves the progress of a run to `options.checkpoint`, or else to an automatic checkpoint file.
class Checkpoint {
 public:
  /// Returns the file's contents. It is called only if there is a file to write.
  using Serializer = std::function<ByteStream()>;

  /// Locks the file, and throws if another process holds the lock. `autoFileStem` is the file name
  /// prefix of the automatic checkpoint.
  Checkpoint(const RunOptions& options, const Observer& observer, std::string autoFileStem);

  /// Throws on failure, so that an unwritable path is detected before the search starts.
  void saveInitial(const Serializer& serialize);

  [[nodiscard]] bool isSaveDue() const;

  /// A failure is reported to the observer, and leaves the previous file intact.
  void saveIntermediate(const Serializer& serialize);

  /// If `isFinished`, an automatic checkpoint is passed to Observer::leftAutoCheckpoint.
  void saveFinal(const Serializer& serialize, bool isFinished);

 private:
  [[nodiscard]] bool needsAutoCheckpoint() const;
  bool writeCheckpointFile(const Serializer& serialize, bool isLast);

  const RunOptions& options_;
  const Observer& observer_;
  std::string autoFileStem_;
  std::optional<std::filesystem::path> path_;  ///< The explicit or the created automatic file.
  std::optional<FileLock> lock_;
  Stopwatch sinceStart_;
  Stopwatch sinceSave_;
};

}  // namespace lifesearch
