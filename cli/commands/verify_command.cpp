#include <format>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "cli/commands/search_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/search_options.h"
#include "cli/output/summary.h"
#include "search/problem/description.h"
#include "search/serialization/document.h"
#include "search/serialization/validation.h"
#include "support/files.h"
#include "support/spool.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Returns one line per result in the file. Throws if any result is invalid.
Spool verifyFile(const std::string& path, ReplayOptions replay) {
  Spool report;
  std::vector<Winner> newlySettledSeeds;
  replay.newlySettledSeeds = &newlySettledSeeds;
  forEachResult(path, replay, [&](const Result& result) {
    try {
      validateCoveredSeedCount(result);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(std::format("'{}' is rejected: {}", path, error.what()));
    }
    std::string lines = std::format("{}: ok: {}: {}{} from {}{}\n", sanitizeText(path),
                                    describeProblem(result.problem), describeBest(result),
                                    result.isFinished() ? "" : " so far", describeCoverage(result),
                                    formatUnsettledSuffix(result));
    for (const Winner& seed : std::exchange(newlySettledSeeds, {})) {
      lines += std::format(
          "{}: note: an earlier release left seed {} unsettled, but it {}; search again to score "
          "it\n",
          sanitizeText(path), joinText(seed.rows, "/"), seed.outcome.describeEnding());
    }
    report.append(lines);
  });
  return report;
}

int runVerify(const Arguments& arguments) {
  const ReplayOptions replay = parseReplayOptions(arguments);
  int status = 0;
  for (const std::string& path : arguments.getOperands()) {
    try {
      Spool report = verifyFile(path, replay);
      if (!arguments.hasOption("quiet")) writeStandardOutput(report.openStream());
    } catch (const std::runtime_error& error) {
      printWarning(describeError(error));
      status = 1;
    }
  }
  if (status == 0 && !arguments.hasOption("quiet")) {
    std::cerr << "Every winner was replayed and the chunks add up. This does not repeat the "
                 "search,\nso it does not show that no better seed exists.\n";
  }
  return status;
}

}  // namespace

Command makeVerifyCommand() {
  return {.name = "verify",
          .operands = "FILE...",
          .summary = "replay the winners of result files",
          .examples = "  lifesearch verify result.json sweep.json\n",
          .description =
              "Replays every winner in each FILE, and checks that its finished chunks cover the\n"
              "seeds that it claims. This does not repeat the search.\n",
          .groups = {makeReplayOptionGroup(),
                     {"Output",
                      {{.name = "quiet", .shortName = 'q', .help = "print only rejected files"}}}},
          .run = runVerify};
}

}  // namespace lifesearch
