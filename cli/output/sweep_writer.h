#pragma once

#include <cstddef>
#include <vector>

#include "cli/options/arguments.h"
#include "cli/output/result_output.h"
#include "search/serialization/document.h"

namespace lifesearch {

/// Writes the results of a sweep to standard output and the -o files. Only a chart keeps results in
/// memory.
class SweepWriter {
 public:
  /// Validates the outputs. `problems` is empty if they are not known in advance.
  SweepWriter(const Arguments& arguments, const ProblemSequence& problems,
              std::span<const std::string> checkpointPaths);

  /// Prints the CSV header, once. It is deferred so that a rejected sweep prints nothing.
  void printHeader(const Problem& problem);

  /// Prints the CSV row of `result` immediately, and stores it for the other outputs.
  void addResult(const Result& result);

  [[nodiscard]] std::size_t getResultCount() const { return resultCount_; }

  /// Writes the files and the JSON. Returns false if a file could not be written.
  [[nodiscard]] bool finishOutputs(bool isSweepFinished);

 private:
  /// Further searches with unsettled seeds are only counted.
  static constexpr std::size_t kMaxUnsettledWarningCount = 10;

  bool printsJson_;
  bool needsDocuments_;
  bool needsChart_ = false;
  bool hasPrintedHeader_ = false;
  OutputFiles files_;
  DocumentArray documents_;
  std::vector<Result> chartResults_;
  std::size_t resultCount_ = 0;
  std::size_t unsettledSearchCount_ = 0;
};

}  // namespace lifesearch
