#include "cli/output/sweep_writer.h"

#include <format>
#include <utility>

#include "cli/diagnostics/warning.h"
#include "cli/output/summary.h"
#include "cli/output/sweep_output.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {

SweepWriter::SweepWriter(const Arguments& arguments, const ProblemSequence& problems,
                         std::span<const std::string> checkpointPaths)
    : printsJson_(arguments.hasOption("json")),
      needsDocuments_(printsJson_),
      files_(arguments.getValues("output"), problems, checkpointPaths) {
  for (const std::string& path : arguments.getValues("output")) {
    const std::string extension = getExtension(path);
    if (extension != "svg" && extension != "json") {
      throw BadArgument(std::format(
          "a sweep saves .svg or .json, not '{}'; its CSV goes to standard output", path));
    }
    (extension == "svg" ? needsChart_ : needsDocuments_) = true;
  }
  if (needsChart_) checkChartCompatibility(problems);
  if (!needsDocuments_ && problems.size() > 0 && (problems[0].top > 1 || problems[0].census)) {
    printWarning("the CSV shows only winners; for the rest, add --json or -o FILE.json");
  }
}

void SweepWriter::printHeader(const Problem& problem) {
  if (!printsJson_ && !std::exchange(hasPrintedHeader_, true)) {
    writeStandardOutput(formatSweepCsvHeader(problem));
  }
}

void SweepWriter::addResult(const Result& result) {
  printHeader(result.problem);
  if (!printsJson_) writeStandardOutput(formatSweepCsvRow(result));
  if (needsDocuments_) documents_.addResult(result);
  if (needsChart_) chartResults_.push_back(result);
  ++resultCount_;
  if (result.partial.unsettled.seedCount > 0 &&
      ++unsettledSearchCount_ <= kMaxUnsettledWarningCount) {
    printWarning(describeSweepSearch(result.problem) + ": " + describeUnsettled(result));
  }
}

bool SweepWriter::finishOutputs(bool isSweepFinished) {
  if (unsettledSearchCount_ > kMaxUnsettledWarningCount) {
    printWarning(std::format("{} of {} searches have unsettled seeds; see each one's 'unsettled'",
                             groupDigits(unsettledSearchCount_), groupDigits(resultCount_)));
  }
  if (resultCount_ == 0) return true;
  const bool isWritten = files_.writeFiles(isSweepFinished, [&](const std::string& path) {
    if (getExtension(path) == "json") {
      writeFileAtomically(path, documents_.openStream());
    } else {
      checkChartCompatibility(
          {chartResults_.size(), [&](std::size_t index) { return chartResults_[index].problem; }});
      writeFileAtomically(path, drawSweepChart(chartResults_));
    }
  });
  if (printsJson_) writeStandardOutput(documents_.openStream());
  return isWritten;
}

}  // namespace lifesearch
