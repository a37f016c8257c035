#include <algorithm>
#include <format>

#include "cli/commands/search_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/search_options.h"
#include "cli/output/result_output.h"
#include "cli/output/sweep_writer.h"
#include "search/serialization/document.h"
#include "search/serialization/merge.h"
#include "search/serialization/sweep_shards.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// "shard 2 of 8 is missing", "shards 2, 5-7 of 8 are missing"
void warnAboutShards(const std::vector<int>& indices, int shardCount, std::string_view state) {
  if (indices.empty()) return;
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < indices.size(); first = ++last) {
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(indices[first])
                                 : std::format("{}-{}", indices[first], indices[last]));
  }
  const bool isOne = indices.size() == 1;
  printWarning(std::format("{} {} of {} {} {}", isOne ? "shard" : "shards", joinText(runs, ", "),
                           shardCount, isOne ? "is" : "are", state));
}

int runSweepMerge(const Arguments& arguments) {
  for (const std::string_view option : {"to", "animate", "generations", "delay"}) {
    if (arguments.hasOption(option)) {
      throw BadArgument(std::format("--{} does not apply to the shards of a sweep", option));
    }
  }
  const std::vector<std::string>& paths = arguments.getOperands();
  SweepWriter writer(arguments, {}, paths);
  // The first pass validates every shard, so that a rejected merge prints nothing.
  mergeSweepShards(paths, parseReplayOptions(arguments), [](const Result& /*result*/) {});
  mergeSweepShards(paths, std::nullopt, [&](const Result& result) { writer.addResult(result); });
  return writer.finishOutputs(true) ? 0 : 1;
}

/// Only a regular file is probed, since a pipe cannot be read twice.
bool isSweepShardFile(const std::string& path) {
  return std::filesystem::is_regular_file(path) && ResultReader(path).getSweepShard();
}

int runMerge(const Arguments& arguments) {
  if (std::ranges::any_of(arguments.getOperands(), isSweepShardFile)) {
    return runSweepMerge(arguments);
  }
  const ReplayOptions replay = parseReplayOptions(arguments);
  std::vector<NamedResult> namedResults;
  for (const std::string& path : arguments.getOperands()) {
    namedResults.push_back({path, loadResult(path)});
  }
  const ResultOutputs outputs(arguments, namedResults.front().result.problem,
                              arguments.getOperands());
  const Result merged = mergeResults(namedResults, replay);
  showSummary(merged, std::nullopt, arguments);
  const bool isWritten = outputs.writeResult(merged);
  outputs.animateIfRequested(merged);
  if (const IncompleteShards incompleteShards = findIncompleteShards(merged, namedResults);
      incompleteShards.shardCount > 1) {
    warnAboutShards(incompleteShards.missing, incompleteShards.shardCount, "missing");
    warnAboutShards(incompleteShards.unfinished, incompleteShards.shardCount, "unfinished");
  }
  return isWritten && merged.isFinished() && merged.getRejectedCount() == 0 ? 0 : 1;
}

}  // namespace

Command makeMergeCommand() {
  return {.name = "merge",
          .operands = "FILE...",
          .summary = "join the checkpoints of shards",
          .examples = "  lifesearch merge shard-*.json -o result.json -o best.rle\n",
          .description =
              "Joins the checkpoints that --shard wrote, in any order, and reports as the search\n"
              "or sweep would. If a shard is missing or unfinished, says which and fails.\n",
          .groups = {makeResultOptionGroup(), makeReplayOptionGroup()},
          .run = runMerge};
}

}  // namespace lifesearch
