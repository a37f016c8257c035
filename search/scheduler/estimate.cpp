#include "search/scheduler/estimate.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <numeric>
#include <ranges>

#include "search/evaluators/cpu/cpu_backends.h"
#include "search/results/replay.h"
#include "search/scheduler/checkpoint.h"
#include "search/scheduler/cost_estimate.h"
#include "search/scheduler/scheduler.h"
#include "support/monitor.h"

namespace lifesearch {
namespace {

/// The total for all trials. With startup and shutdown, an estimate takes under five seconds.
constexpr Seconds kTrialTime(4);
/// The fraction of a trial that evaluates chunks. The remainder replays the top seeds.
constexpr double kEvaluationFraction = 0.8;
/// How many of a sweep's searches get a trial. More would sample its range of sizes more densely,
/// but time each search less accurately.
constexpr int kMaxTrialCount = 5;

/// Samples chunks from the whole search, since its first chunks may be unrepresentative, and
/// records the time of each submitted result.
class SamplingWorkQueue final : public WorkQueue {
 public:
  explicit SamplingWorkQueue(const Result& start)
      : WorkQueue(start.getUnfinishedChunks(), {start.partial.topSeeds}),
        isSequential_(start.problem.seedList.has_value()) {}

  /// The time since the first work item. Before that, a back end may be compiling its kernels.
  [[nodiscard]] Seconds getTrialTime() const {
    const std::scoped_lock lock(mutex_);
    return stopwatch_ ? stopwatch_->getElapsed() : Seconds(0);
  }

  /// Extrapolates the time to evaluate all of `start`. Call it after the workers have stopped.
  [[nodiscard]] Estimate estimateEvaluationTime(const Result& start) const {
    const Seconds elapsed = getTrialTime();
    if (partial_.finishedChunks == start.getUnfinishedChunks()) return {elapsed};
    const double remainingSeedCount = static_cast<double>(start.seedCount) *
                                      static_cast<double>(start.getUnfinishedChunks().size()) /
                                      static_cast<double>(start.plan.chunks.getChunkCount());
    const ProgressSample last = samples_.back();
    // If most of the trial was spent on games that did not end, their duration is unknown. A single
    // work item cannot separate evaluation time from startup time.
    if (last.time < elapsed / 3 || samples_.size() <= 2) return {elapsed, true};
    // Exclude the first third as warm-up: table setup, small work items and no threshold.
    ProgressSample first = samples_[1];
    for (const ProgressSample sample : samples_ | std::views::drop(1)) {
      if (sample.time <= last.time / 3) first = sample;
    }
    const Seconds timePerSeed =
        (last.time - first.time) / (last.coveredSeedCount - first.coveredSeedCount);
    return {std::max(elapsed,
                     last.time + (timePerSeed * (remainingSeedCount - last.coveredSeedCount)))};
  }

 protected:
  [[nodiscard]] ChunkRange selectChunks(std::uint64_t maxChunkCount) override {
    if (!stopwatch_) stopwatch_.emplace();
    position_ = std::fmod(position_ + std::numbers::phi, 1.0);  // A low-discrepancy sequence.
    const double position = !isSequential_ && emptyItemCount_ < kMaxEmptyItemCount ? position_ : 0;
    auto offset = static_cast<std::uint64_t>(position * static_cast<double>(pending_.size() - 1));
    auto range = pending_.getRanges().begin();
    for (; offset >= range->size(); ++range) offset -= range->size();
    const std::uint64_t alignedBegin = (range->begin + offset) / maxChunkCount * maxChunkCount;
    return getAlignedPrefix({std::max(alignedBegin, range->begin), range->end}, maxChunkCount);
  }

  void onResultSubmitted(std::uint64_t coveredSeedCount) override {
    emptyItemCount_ = coveredSeedCount > 0 ? 0 : emptyItemCount_ + 1;
    if (coveredSeedCount == 0 || !stopwatch_) return;
    samples_.push_back({stopwatch_->getElapsed(), static_cast<double>(partial_.coveredSeedCount)});
  }

 private:
  /// In some spaces nearly all chunks are empty, but never the first. After this many consecutive
  /// empty work items, the next one is taken from the front.
  static constexpr int kMaxEmptyItemCount = 16;

  struct ProgressSample {
    Seconds time{};
    double coveredSeedCount = 0;
  };

  bool isSequential_;  ///< A seed list has no random access.
  std::optional<Stopwatch> stopwatch_;
  double position_ = 0;  ///< From 0 to 1.
  int emptyItemCount_ = 0;

  std::vector<ProgressSample> samples_ = {ProgressSample{}};
};

/// Estimates the time to replay `seedCount` seeds like the top seeds of `trial`.
Estimate estimateReplayTime(Result trial, double seedCount, const RunOptions& options,
                            Seconds budget) {
  if (trial.getBestSeed() == nullptr) return {};
  const Stopwatch stopwatch;
  Seconds firstReplayTime{};  // Timed separately, since the first seed is replayed on World.
  runWithTimeout(budget, [&](const std::stop_token& stop) {
    replayTopSeeds(trial, {1, options.maxTicks}, stop, 1);
    firstReplayTime = stopwatch.getElapsed();
    replayTopSeeds(trial, {options.threads, options.maxTicks}, stop);
  });
  const Seconds elapsed = stopwatch.getElapsed();
  if (trial.winners.size() < 2) return {elapsed, trial.hasUnreplayedSeeds()};
  return {firstReplayTime + ((elapsed - firstReplayTime) * (seedCount - 1) /
                             static_cast<double>(trial.winners.size() - 1))};
}

/// The speedup per seed of a search that is `durationRatio` times as long as its trial, because the
/// outcome cache fills over time. The constants are fitted to boxes from 5x5 to 6x5 on the plane,
/// and to sparse seeds.
double estimateCacheSpeedup(double durationRatio) {
  constexpr double kExponent = 0.3;
  constexpr double kMaxSpeedup = 1.6;
  return std::clamp(std::pow(durationRatio, kExponent), 1.0, kMaxSpeedup);
}

Estimate estimateSingleSearch(const Result& start, RunOptions options, Seconds budget) {
  if (!start.hasRemainingWork()) return {};
  const Stopwatch stopwatch;
  const SeedSpace space(start.problem, start.plan);
  options.timeLimit = budget * kEvaluationFraction;  // Determines the work item duration.
  SamplingWorkQueue queue(start);
  runWithMonitor([&](const std::stop_token& stop) { dispatchSearch(space, options, queue, stop); },
                 [&] { return !options.isTimeLimitReached(queue.getTrialTime()); });
  const Seconds startupTime = stopwatch.getElapsed() - queue.getTrialTime();
  Estimate evaluationEstimate = queue.estimateEvaluationTime(start);
  if (options.engine == EngineKind::fast && usesTiledEvaluator(start.problem) &&
      !start.problem.sample && !start.problem.seedList) {
    evaluationEstimate.time /=
        estimateCacheSpeedup(evaluationEstimate.time / stopwatch.getElapsed());
  }

  Result trial(space);
  trial.partial.topSeeds = queue.takePartialResult().topSeeds;
  const auto foundCount = static_cast<double>(trial.partial.topSeeds.getEntries().size());
  const double expectedCount =
      foundCount * std::max(1.0, evaluationEstimate.time / stopwatch.getElapsed());
  const Estimate replayEstimate =
      estimateReplayTime(std::move(trial), std::min<double>(expectedCount, start.problem.top),
                         options, budget * (1 - kEvaluationFraction));
  // A replay time that is only a lower bound matters only if the evaluation time is short.
  constexpr double kNegligibleReplayRatio = 30;
  return {startupTime + evaluationEstimate.time + replayEstimate.time,
          evaluationEstimate.isLowerBound ||
              (replayEstimate.isLowerBound &&
               evaluationEstimate.time < kNegligibleReplayRatio * replayEstimate.time)};
}

/// A search with levels may end at any of them, so it first runs for half of `budget`. If it does
/// not end, the estimate is for all the levels that it has not ruled out.
Estimate estimateSearchWithLevels(Result start, RunOptions options, Seconds budget) {
  if (start.plan.chunks.levels.empty()) return estimateSingleSearch(start, options, budget);
  const Stopwatch stopwatch;
  const SeedSpace space(start.problem, start.plan);
  options.timeLimit = budget / 2;
  LocalWorkQueue queue(start, chooseWorkerCount(space, options));
  runWithMonitor([&](const std::stop_token& stop) { dispatchSearch(space, options, queue, stop); },
                 [&] { return !options.isTimeLimitReached(queue.getProgress().evaluationTime); });
  start.updatePartialResult(queue.takePartialResult());
  const Seconds elapsed = stopwatch.getElapsed();
  if (start.getUnfinishedChunks().empty()) return {elapsed};
  const Estimate remainder = estimateSingleSearch(start, options, budget / 2);
  return {elapsed + remainder.time, remainder.isLowerBound};
}

}  // namespace

// Stratified sampling: the sweep is split into strata of equal estimated cost. A trial of the
// search at the midpoint of each stratum converts that stratum's cost to seconds.
Estimate estimateFromTrials(const ProblemSequence& problems, const RunOptions& options) {
  std::vector<double> costs;
  estimateCosts(problems, [&](double cost) { costs.push_back(cost); });
  std::map<std::size_t, Result> saved;
  readCheckpoint(problems, options, [&](std::size_t index, Result result) {
    if (result.hasRemainingWork()) {
      saved.emplace(index, std::move(result));
    } else {
      costs[index] = 0;
    }
  });
  std::vector<double> cumulativeCosts;
  std::partial_sum(costs.begin(), costs.end(), std::back_inserter(cumulativeCosts));
  const double stratumCost = cumulativeCosts.back() / kMaxTrialCount;
  if (stratumCost == 0) return {};
  std::map<std::size_t, int> stratumCountByIndex;
  for (int stratum = 0; stratum < kMaxTrialCount; ++stratum) {
    ++stratumCountByIndex[std::ranges::lower_bound(cumulativeCosts, (stratum + 0.5) * stratumCost) -
                          cumulativeCosts.begin()];
  }

  Estimate total;
  for (const auto& [index, stratumCount] : stratumCountByIndex) {
    const Result start = saved.contains(index) ? std::move(saved.at(index))
                                               : Result(SeedSpace(problems[index]), options.shard);
    const Estimate searchEstimate =
        estimateSearchWithLevels(start, options, kTrialTime * stratumCount / kMaxTrialCount);
    total.time += searchEstimate.time * (stratumCount * stratumCost / costs[index]);
    total.isLowerBound = total.isLowerBound || searchEstimate.isLowerBound;
  }
  return total;
}

}  // namespace lifesearch
