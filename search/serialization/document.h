#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/problem/problem_sequence.h"
#include "search/results/replay.h"
#include "search/results/result.h"
#include "search/serialization/json_file.h"
#include "support/spool.h"

// The result document: the JSON that --json prints, -o saves and a checkpoint contains. "format" is
// the format version of the result's chunk plan, so a resumed search keeps its original version.

namespace lifesearch {

[[nodiscard]] std::string serializeResult(const Result& result);

/// Parses the text from serializeResult(), with the checks of loadResult().
[[nodiscard]] Result parseResult(std::string_view text);

/// For passing what some chunks have added between processes. It is a document too, but its counts
/// need not be consistent with its top seeds, so parsePartialResult() does not check that.
[[nodiscard]] std::string serializePartialResult(const SeedSpace& space, PartialResult partial);
[[nodiscard]] PartialResult parsePartialResult(const SeedSpace& space, std::string_view text);

/// Builds a JSON array of documents incrementally, in bounded memory.
class DocumentArray {
 public:
  /// The array of a sweep's `shard` starts with a header: {"sweep": {...}}.
  explicit DocumentArray(const std::optional<SweepShard>& shard = {});

  void addResult(const Result& result);

  /// Streams the array with `trailingResults` at its end. addResult() invalidates the stream.
  [[nodiscard]] ByteStream openStream(std::span<const Result> trailingResults = {});

 private:
  Spool text_;
  bool isEmpty_ = true;
};

/// Reads a file of one document or an array of them, with the checks of forEachResult().
class ResultReader {
 public:
  explicit ResultReader(const std::string& path, std::optional<ReplayOptions> replay = {});

  /// Returns nullopt at the end of the file.
  [[nodiscard]] std::optional<Result> readNext();

  [[nodiscard]] const std::string& getPath() const { return path_; }
  /// Set if the file is the checkpoint of a shard of a sweep.
  [[nodiscard]] const std::optional<SweepShard>& getSweepShard() const { return sweepShard_; }

 private:
  std::string path_;
  std::optional<ReplayOptions> replay_;
  JsonFile file_;
  std::optional<SweepShard> sweepShard_;
  std::shared_ptr<nlohmann::json> firstDocument_;  ///< Read while looking for the header.
  int resultNumber_ = 1;
};

/// Calls `callback` for each document in a file of one document or an array of them, keeping only
/// one in memory at a time. Throws, naming `path` and the cause, if one is corrupt or inconsistent.
/// If `replay` is set, also simulates every listed seed and checks its recorded outcome.
void forEachResult(const std::string& path, std::optional<ReplayOptions> replay,
                   const std::function<void(Result)>& callback);

/// Like forEachResult(), but returns all results.
[[nodiscard]] std::vector<Result> loadResults(const std::string& path,
                                              std::optional<ReplayOptions> replay = {});

/// Like loadResults(), but throws unless the file contains exactly one result.
[[nodiscard]] Result loadResult(const std::string& path, std::optional<ReplayOptions> replay = {});

}  // namespace lifesearch
