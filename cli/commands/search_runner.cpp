#include "cli/commands/search_runner.h"

#include <iostream>

#include "cli/commands/auto_checkpoint_guard.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/own_seed_options.h"
#include "cli/options/search_options.h"
#include "cli/output/result_output.h"
#include "cli/output/run_display.h"
#include "cli/output/seed_list_output.h"
#include "cli/output/summary.h"
#include "search/problem/description.h"
#include "search/run.h"
#include "support/errors.h"
#include "support/signals.h"

namespace lifesearch {
namespace {

/// Calls run(), printing its progress and then its summary to standard error.
Result runWithSummary(const Problem& problem, const RunOptions& options, RunDisplay& display,
                      const Observer& observer, const Arguments& arguments,
                      const std::stop_token& stop) {
  const Stopwatch stopwatch;
  Result result = run(problem, options, observer, stop);
  display.eraseProgressBar();
  showSummary(result, stopwatch.getElapsed(), arguments);
  if (options.sampleFor && result.isFinished()) {
    printWarning("to repeat this sample, use " +
                 display.formatCommandLine({"--sample-for", "--sample", "--checkpoint"},
                                           {"--sample", std::to_string(result.seedCount)}));
  }
  return result;
}

}  // namespace

int runSearch(const Arguments& arguments, const Cluster& cluster) {
  const Problem problem = buildProblem(arguments);
  RunOptions options = parseRunOptions(arguments);
  options.cluster = cluster;
  const ResultOutputs outputs(arguments, problem, arguments.getValues("checkpoint"));
  if (arguments.hasOption("estimate")) {
    const Estimate timeEstimate = estimateRunTime({&problem, 1}, options);
    if (!arguments.hasOption("quiet")) {
      std::cerr << formatSummaryLine("search", describeProblem(problem));
    }
    printEstimate(timeEstimate, arguments);
    return 0;
  }
  RunDisplay display("", arguments);
  AutoCheckpointGuard checkpointGuard(display);
  std::optional<StopOnSignal> signals(std::in_place);
  const Result result = runWithSummary(problem, options, display, checkpointGuard.makeObserver(),
                                       arguments, signals->getToken());
  const bool wasInterrupted = signals->getCaughtSignal() != 0;
  const int stoppedStatus = wasInterrupted ? signals->getExitStatus() : kTimeLimitStatus;
  signals.reset();

  const bool isWritten = outputs.writeResult(result);
  if (isWritten) checkpointGuard.removeCheckpoint();
  if (!wasInterrupted) outputs.animateIfRequested(result);
  if (!isWritten || display.hasCheckpointFailed()) return 1;
  if (result.hasRemainingWork()) return stoppedStatus;
  return result.getRejectedCount() > 0 ? 1 : 0;
}

void searchFromConsole(const std::vector<std::string>& args, const std::stop_token& stop,
                       const std::function<void(Pattern)>& acceptWinner) {
  const Arguments arguments({.operands = kSearchOperands,
                             .groups = {makeProblemOptionGroup(), makeSeedOptionGroup(),
                                        makeOwnSeedOptionGroup(), makeRunOptionGroup()}},
                            args);
  if (arguments.hasOption("help") || arguments.hasOption("version")) {
    throw BadArgument("a search here takes X Y N M, or X Y --plane; see lifesearch --help");
  }
  RunDisplay display("", arguments);
  AutoCheckpointGuard checkpointGuard(display);
  const Result result = runWithSummary(buildProblem(arguments), parseRunOptions(arguments), display,
                                       checkpointGuard.makeObserver(), arguments, stop);
  if (!result.isFinished()) return;
  if (std::optional<Pattern> winner = makeWinningPattern(result)) acceptWinner(std::move(*winner));
  checkpointGuard.removeCheckpoint();
}

}  // namespace lifesearch
