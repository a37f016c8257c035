#include "search/run.h"

#include <format>

#include "search/problem/pattern_filters.h"
#include "search/scheduler/backends.h"
#include "search/scheduler/estimate.h"
#include "search/scheduler/single_search.h"
#include "search/scheduler/sweep.h"
#include "search/serialization/sweep_shards.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Validates `problem`, and returns it with canonical apgcodes and a size for a timed sample.
Problem normalizeProblem(Problem problem, const RunOptions& options) {
  problem.validate();
  getBackend(options.engine).checkSupport(problem, getBackendOptions(options));
  for (const PatternFilter& filter : kPatternFilters) {
    std::optional<std::string>& value = problem.*filter.value;
    if (value) value = normalizeFilterValue(filter, *value, problem.rule);
  }
  if (options.sampleFor && !problem.sample) problem.sample = Problem::kUnboundedSampleSize;
  return problem;
}

/// Validates all `problems`. The result refers to both arguments.
ProblemSequence normalizeProblems(const ProblemSequence& problems, const RunOptions& options) {
  options.validate();
  if (problems.size() == 0 || problems.size() > kMaxSweepProblemCount) {
    throw BadArgument(std::format("a sweep takes 1 to {} searches, not {}", kMaxSweepProblemCount,
                                  problems.size()));
  }
  for (std::size_t index = 0; index < problems.size(); ++index) {
    if (normalizeProblem(problems[index], options).isStreamed()) {
      throw BadArgument(
          "an estimate or sweep cannot read a stream of seeds; save the seeds in a regular file");
    }
  }
  return {problems.size(),
          [&](std::size_t index) { return normalizeProblem(problems[index], options); }};
}

/// The options of each search in a sweep, whose shards consist of whole searches.
RunOptions removeShard(RunOptions options) {
  options.shard = {};
  return options;
}

}  // namespace

Result run(const Problem& problem, const RunOptions& options, const Observer& observer,
           const std::stop_token& stop) {
  options.validate();
  RunOptions effectiveOptions = options;
  if (problem.isStreamed()) {
    if (options.checkpoint || !options.shard.isWhole() || options.cluster) {
      throw BadArgument(
          "a checkpoint, shard or cluster cannot read a stream of seeds again; save the seeds in a "
          "regular file");
    }
    effectiveOptions.enablesAutoCheckpoint = false;
  }
  return runSingleSearch(normalizeProblem(problem, options), effectiveOptions, observer, stop);
}

std::optional<Result> runSearchSweep(const ProblemSequence& problems, const RunOptions& options,
                                     const Observer& observer, const std::stop_token& stop) {
  if (options.cluster || options.sampleFor) {
    throw BadArgument("a sweep takes no cluster or timed sample");
  }
  return runSweep(selectSweepShard(normalizeProblems(problems, options), options.shard),
                  removeShard(options), observer, stop);
}

Estimate estimateRunTime(const ProblemSequence& problems, const RunOptions& options) {
  const ProblemSequence normalized = normalizeProblems(problems, options);
  if (options.sampleFor) return {*options.sampleFor};
  if (problems.size() == 1) return estimateFromTrials(normalized, options);
  return estimateFromTrials(selectSweepShard(normalized, options.shard), removeShard(options));
}

}  // namespace lifesearch
