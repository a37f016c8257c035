#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/options/arguments.h"
#include "cli/output/pattern_output.h"
#include "search/problem/problem_sequence.h"
#include "search/results/result.h"
#include "support/stopwatch.h"

// The destinations of a Result: the summary, standard output, the -o files and the viewer.

namespace lifesearch {

inline constexpr int kTimeLimitStatus = 3;

/// The options that ResultOutputs reads.
[[nodiscard]] OptionGroup makeResultOptionGroup();

/// Prints the summary and warnings to standard error.
void showSummary(const Result& result, std::optional<Seconds> time, const Arguments& arguments);

/// The -o files of a search or a sweep. They never overwrite a checkpoint that is still needed.
class OutputFiles {
 public:
  /// Rejects a path that is unwritable, is in `checkpointPaths`, or is the checkpoint of a search
  /// that is not in `problems`.
  OutputFiles(std::vector<std::string> paths, ProblemSequence problems,
              std::span<const std::string> checkpointPaths);

  /// Calls `write` for each path, and returns false if any call failed. Unless `isFinished`,
  /// existing files are skipped, because they may contain a finished result.
  [[nodiscard]] bool writeFiles(bool isFinished,
                                const std::function<void(const std::string& path)>& write) const;

 private:
  std::vector<std::string> paths_;
  ProblemSequence problems_;
};

/// The outputs that the options request for a Result, validated before the search starts.
class ResultOutputs {
 public:
  /// `problem` must outlive this object.
  ResultOutputs(const Arguments& arguments, const Problem& problem,
                std::span<const std::string> checkpointPaths);

  /// Writes the files and then standard output. Returns false if a file could not be written.
  [[nodiscard]] bool writeResult(const Result& result) const;

  void animateIfRequested(const Result& result) const;

 private:
  using ResultSerializer = std::string (*)(const Result&);

  /// Returns null if `path` is to contain only the winning pattern.
  [[nodiscard]] ResultSerializer findSerializer(const std::string& path) const;
  [[nodiscard]] std::optional<std::string> getRequestedFormat(const std::string& path) const;
  [[nodiscard]] PatternOutput getPatternOutput(const std::string& path) const;
  void saveFile(const std::string& path, const Result& result) const;

  const Problem& problem_;
  std::vector<std::string> paths_;
  std::optional<std::string> requestedFormat_;
  Animation animation_;
  bool printsJson_;
  bool shouldAnimate_;
  bool isQuiet_;
  OutputFiles files_;
};

}  // namespace lifesearch
