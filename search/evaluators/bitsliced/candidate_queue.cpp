#include "search/evaluators/bitsliced/candidate_queue.h"

#include <algorithm>

#include "search/evaluators/bitsliced/tuning.h"

namespace lifesearch {
namespace {

/// A larger queue lets the best candidates eliminate more others, but delays threshold updates.
constexpr std::size_t kMaxPendingCandidates = 1 << 13;

}  // namespace

void CandidateQueue::addBoundedCandidate(const TerminatedLane& candidate,
                                         const BatchContext& batch) {
  if (candidate.period == 0) {
    evaluateScalar(candidate.seedIndex, batch);
  } else if (batch.results.canReachThreshold(batch.getSeed(candidate.seedIndex), candidate.bound)) {
    pending_.push_back(candidate);
    if (pending_.size() >= kMaxPendingCandidates) flushCandidates(batch);
  }
}

void CandidateQueue::flushCandidates(const BatchContext& batch) {
  const Problem& problem = layout_.getProblem();
  // A census needs every candidate, and arrival order is by game length, which keeps lanes busy.
  if (!problem.census) std::ranges::sort(pending_, std::greater{}, &TerminatedLane::bound);
  const bool needsFullOutcomes = kernel_.getPolicy().dependsOnPhase() && !problem.census;
  // Many candidates soon converge to one pattern, which is cached after the first. A cache hit
  // costs a few ticks, which is a smaller fraction of a game on a larger grid.
  const std::size_t breakEvenCount = getBreakEvenGameCount(layout_.getCellCount());
  const std::uint64_t maxFullSimulationCount = simulator_.getFullSimulationCount() + breakEvenCount;
  std::size_t scalarCount = 0;
  for (const TerminatedLane& candidate : pending_) {
    if (!batch.results.canReachThreshold(batch.getSeed(candidate.seedIndex), candidate.bound)) {
      continue;
    }
    if (needsFullOutcomes || (simulator_.getFullSimulationCount() < maxFullSimulationCount &&
                              scalarCount++ < breakEvenCount * breakEvenCount)) {
      evaluateScalar(candidate.seedIndex, batch);
      continue;
    }
    batch.seeds.readSeed(candidate.seedIndex, seedBits_);
    lanes_.addRecord(candidate.seedIndex, seedBits_, layout_.getEncoding().getByteCount());
    periods_.push_back(candidate.period);
    if (lanes_.size() == kernel_.getLaneCount()) evaluateLanes(batch);
  }
  if (lanes_.size() > 0) evaluateLanes(batch);
  pending_.clear();
}

void CandidateQueue::evaluateScalar(std::uint64_t seedIndex, const BatchContext& batch) {
  batch.seeds.readSeed(seedIndex, seedBits_);
  layout_.getEncoding().decodeCells(seedBits_, cells_);
  const Outcome outcome =
      simulator_.simulate(cells_, batch.results.getMaxTicks(), batch.stop).outcome;
  batch.results.recordOutcome(batch.getSeed(seedIndex), outcome);
}

void CandidateQueue::evaluateLanes(const BatchContext& batch) {
  std::array<std::int64_t, kMaxLaneCount> values{};
  kernel_.computeExactValues(lanes_, periods_, values, batch.stop);
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    batch.results.recordValue(batch.getSeed(lanes_.getSeedIndex(i)), values[i]);
  }
  batchEvaluatedCount_ += lanes_.size();
  lanes_.resize(0);
  periods_.clear();
}

}  // namespace lifesearch
