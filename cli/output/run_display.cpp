#include "cli/output/run_display.h"

#include <algorithm>
#include <format>
#include <iostream>

#include "cli/diagnostics/warning.h"
#include "cli/output/number_format.h"
#include "cli/output/summary.h"
#include "search/evaluators/gpu/gpu_backend.h"
#include "search/problem/description.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {

RunDisplay::RunDisplay(std::string_view command, const Arguments& arguments)
    : command_(command), arguments_(arguments), statusLine_(arguments.hasOption("quiet")) {}

Observer RunDisplay::makeObserver() {
  const auto formatResumeCommand = [this](const std::filesystem::path& path) {
    return formatCommandLine({}, {"--checkpoint", path.string()});
  };
  return {.progressed = [this](const Progress& progress) { showProgress(progress); },
          .resumed =
              [this](const Result& result) {
                if (arguments_.hasOption("quiet")) return;
                const std::string sizePrefix =
                    command_.empty() ? "" : describeSizes(result.problem) + ", ";
                std::cerr << formatSummaryLine("resumed",
                                               sizePrefix + "after " + describeCoverage(result));
              },
          .startedAutoCheckpoint =
              [this, formatResumeCommand](const std::filesystem::path& path) {
                printAboveProgressBar(
                    std::format("progress is kept in '{}' until the end; after a crash, use {}",
                                path.string(), formatResumeCommand(path)));
              },
          .savedUnfinished =
              [this, formatResumeCommand](const std::filesystem::path& path) {
                printAboveProgressBar(
                    arguments_.hasOption("checkpoint")
                        ? std::format("saved in '{}'; the same command resumes it", path.string())
                        : "the work so far is saved; resume it with " + formatResumeCommand(path));
              },
          .failedToSave =
              [this](std::string_view reason, bool wasLast) {
                hasCheckpointFailed_ = wasLast;
                printAboveProgressBar(
                    std::format("{}{}", reason, wasLast ? "" : "; it will be tried again"));
              }};
}

std::string RunDisplay::formatCommandLine(std::initializer_list<std::string_view> removedOptions,
                                          const std::vector<std::string>& addedArgs) const {
  std::vector<std::string> args;
  if (!command_.empty()) args.emplace_back(command_);
  bool isDroppedValue = false;
  for (const std::string& arg : arguments_.getArgs()) {
    const std::size_t equalsIndex = arg.find('=');
    const bool isDropped = std::ranges::count(removedOptions, arg.substr(0, equalsIndex)) > 0;
    if (!isDropped && !isDroppedValue) args.push_back(arg);
    isDroppedValue = isDropped && equalsIndex == std::string::npos;
  }
  args.insert_range(std::ranges::find(args, "--"), addedArgs);
  std::string line = "lifesearch";
  for (const std::string& arg : args) line += ' ' + quoteForShell(arg);
  return line;
}

void RunDisplay::showProgress(const Progress& progress) {
  std::string details;
  if (progress.seedsPerSecond) details += formatSiPrefix(*progress.seedsPerSecond) + " seeds/s  ";
  if (progress.timeLeft) details += describeDuration(*progress.timeLeft) + " left  ";
  if (!command_.empty()) details += describeSizes(*progress.problem) + "  ";
  if (progress.best) details += std::format("best {}", *progress.best);
  if (progress.unsettledSeedCount > 0) {
    details += std::format("  {} unsettled", groupDigits(progress.unsettledSeedCount));
  }
  // Throughput is still rising before this delay, so earlier estimates are too long.
  constexpr Seconds kWarningDelay(2);
  if (progress.timeLeft && progress.elapsed >= kWarningDelay) {
    warnIfLong(*progress.timeLeft, *progress.problem);
  }
  statusLine_.drawProgress(progress.done, details);
}

void RunDisplay::warnIfLong(Seconds remainingTime, const Problem& problem) {
  if (hasWarned_ || remainingTime < std::chrono::minutes(1) || arguments_.hasOption("sample-for")) {
    return;
  }
  hasWarned_ = true;
  printAboveProgressBar(std::format(
      "this {} will take {} {}; {}", command_.empty() ? "search" : command_,
      problem.objective.minimizesCellCount ? "up to" : "about", describeDuration(remainingTime),
      arguments_.hasOption("checkpoint")
          ? "Ctrl-C saves it, and the same command resumes it"
          : "Ctrl-C shows the best so far, and after a minute also saves it"));
  if (!arguments_.hasOption("engine") && canRunOnGpu(problem)) {
    printAboveProgressBar("a GPU is available, and --engine gpu may be much faster");
  }
}

void RunDisplay::printAboveProgressBar(std::string_view message) {
  statusLine_.erase();
  printWarning(message);
}

void printEstimate(const Estimate& estimate, const Arguments& arguments) {
  if (arguments.hasOption("json")) {
    writeStandardOutput(std::format("{{\"seconds\": {:.3f}{}}}\n", estimate.time.count(),
                                    estimate.isLowerBound ? ", \"at_least\": true" : ""));
  } else {
    writeStandardOutput(std::format("{} {}\n", estimate.isLowerBound ? "at least" : "about",
                                    describeDuration(estimate.time)));
  }
}

}  // namespace lifesearch
