#include <format>
#include <stdexcept>

#include "cli/commands/search_commands.h"
#include "cli/options/search_options.h"
#include "cli/output/sweep_output.h"
#include "engine/formats/format.h"
#include "search/problem/description.h"
#include "search/serialization/checkpoint_guard.h"
#include "search/serialization/document.h"
#include "support/errors.h"
#include "support/files.h"

namespace lifesearch {
namespace {

/// Requires finished results that differ only in their sizes: all points share one title, and a
/// partial score would be mistaken for an optimum.
void checkChartable(std::span<const Result> results) {
  Problem problemTemplate = results.front().problem;
  std::vector<Problem> problems;
  for (const Result& result : results) problems.push_back(result.problem);
  checkChartCompatibility(problems);
  for (const Result& result : results) {
    problemTemplate.box = result.problem.box;
    problemTemplate.grid = result.problem.grid;
    if (result.isFinished() && result.problem == problemTemplate) continue;
    throw std::runtime_error(
        std::format("cannot chart the search for {}: {}", describeProblem(result.problem),
                    result.isFinished() ? "it differs from the first in more than its sizes"
                                        : "it is not finished"));
  }
}

int runChart(const Arguments& arguments) {
  const std::string& output = arguments.getOperands()[1];
  if (getExtension(output) != "svg") {
    throw BadArgument(std::format("a chart is saved as .svg, not as '{}'", output));
  }
  checkWritable(output);
  checkSafeToOverwrite(output);
  const std::vector<Result> results =
      loadResults(arguments.getOperands()[0], parseReplayOptions(arguments));
  checkChartable(results);
  writeFileAtomically(output, drawSweepChart(results));
  return 0;
}

}  // namespace

Command makeChartCommand() {
  return {.name = "chart",
          .operands = "IN OUT",
          .summary = "plot saved results against grid size",
          .examples = "  lifesearch chart all.json chart.svg\n",
          .description =
              "Draws the chart of a sweep from the array of result documents in IN, without\n"
              "searching again. The searches must be finished, and differ only in their sizes.\n",
          .groups = {makeReplayOptionGroup()},
          .run = runChart};
}

}  // namespace lifesearch
