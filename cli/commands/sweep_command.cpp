#include <exception>
#include <format>

#include "cli/commands/auto_checkpoint_guard.h"
#include "cli/commands/search_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "cli/options/search_options.h"
#include "cli/options/sweep_options.h"
#include "cli/output/result_output.h"
#include "cli/output/run_display.h"
#include "cli/output/summary.h"
#include "cli/output/sweep_output.h"
#include "cli/output/sweep_writer.h"
#include "search/run.h"
#include "support/errors.h"
#include "support/signals.h"

namespace lifesearch {
namespace {

/// Streams the results to `writer` with a progress bar. Returns the exit status.
int streamSweep(const ProblemSequence& problems, const RunOptions& options, RunDisplay& display,
                Observer observer, SweepWriter& writer) {
  observer.finished = [&](const Result& result) {
    display.eraseProgressBar();
    writer.addResult(result);
  };
  const StopOnSignal signals;
  const std::optional<Result> unfinishedResult =
      runSearchSweep(problems, options, observer, signals.getToken());
  display.eraseProgressBar();
  writer.printHeader(problems[0]);
  if (unfinishedResult) {
    const std::size_t searchCount = SweepShard{options.shard, problems.size()}.size();
    printWarning(std::format(
        "stopped with {} of {} searches done; for the {}, {} after {}{}", writer.getResultCount(),
        searchCount, describeSweepSearch(unfinishedResult->problem),
        describeBestSoFar(*unfinishedResult), describeCoverage(*unfinishedResult),
        formatUnsettledSuffix(*unfinishedResult)));
  }
  if (display.hasCheckpointFailed()) return 1;
  if (!unfinishedResult) return 0;
  return signals.getCaughtSignal() != 0 ? signals.getExitStatus() : kTimeLimitStatus;
}

int runSweepCommand(const Arguments& arguments) {
  const ProblemSequence problems = buildSweepProblems(arguments);
  const RunOptions options = parseRunOptions(arguments);
  SweepWriter writer(arguments, problems, arguments.getValues("checkpoint"));
  if (arguments.hasOption("estimate")) {
    printEstimate(estimateRunTime(problems, options), arguments);
    return 0;
  }
  RunDisplay display("sweep", arguments);
  AutoCheckpointGuard checkpointGuard(display);
  int status = 1;
  try {
    status = streamSweep(problems, options, display, checkpointGuard.makeObserver(), writer);
  } catch (const BadArgument&) {
    throw;
  } catch (const std::exception& error) {
    display.eraseProgressBar();
    printWarning(describeError(error));  // Continue, to save the searches that finished.
  }
  if (!writer.finishOutputs(writer.getResultCount() == problems.size())) return 1;
  checkpointGuard.removeCheckpoint();
  return status;
}

}  // namespace

Command makeSweepCommand() {
  return {
      .name = "sweep",
      .summary = "run a table of searches, as CSV",
      .examples =
          "  lifesearch sweep --boxes 2..4 --grids 5..16,20x10\n"
          "  lifesearch sweep --boxes 3,4 --grids 4..32 --objective lifespan -o chart.svg\n"
          "  lifesearch sweep --boxes 2..5 --grids plane --objective lifespan\n"
          "  lifesearch sweep --boxes 3 --grids plane --rules B3/S23..B3678/S2378 --objects\n",
      .description =
          "Searches every box in every grid that it fits, and prints a row of CSV for each.\n"
          "A LIST has commas between sizes: 20x10, the square 12, or the squares 5..16.\n"
          "The rules MIN..MAX have all transitions of MIN, and only those of MAX.\n",
      .groups =
          {{"The table",
            {{.name = "boxes", .valueName = "LIST", .help = "the boxes to search"},
             {.name = "grids", .valueName = "LIST", .help = "the grids to play them on, or plane"},
             {.name = "rules",
              .valueName = "LIST",
              .help = "the rules: names, B/S rules and ranges, or @FILE with one on each line"},
             {.name = "output",
              .shortName = 'o',
              .valueName = "FILE",
              .help = "save a chart as .svg, or the results as .json; may be repeated",
              .isRepeatable = true},
             {.name = "json", .help = "print the results as JSON instead of CSV"},
             kQuietOption}},
           makeProblemOptionGroup(SearchMode::sweep),
           makeSeedOptionGroup(SearchMode::sweep),
           makeRunOptionGroup(),
           makeLongRunOptionGroup()},
      .run = runSweepCommand};
}

}  // namespace lifesearch
