#include "search/evaluators/result_collector.h"

#include <cassert>
#include <format>
#include <utility>

#include "engine/plane/cells.h"
#include "search/problem/pattern_filters.h"
#include "search/seeds/canonical_form.h"
#include "search/seeds/isolated_cells.h"
#include "support/text.h"

namespace lifesearch {

void ResultCollector::flushCensus() {
  partial_.merge({.topSeeds = TopK(), .census = std::exchange(histogram_, {}).getCounts()});
}

SeedBits ResultCollector::getSeedBits(SeedRef seed) {
  seed.batch.readSeed(seed.index, seedBits_);
  return seedBits_;
}

bool ResultCollector::canReachThreshold(SeedRef seed, std::int64_t upperBound) {
  if (space_.getProblem().census) return true;
  const Threshold threshold = getCandidateThreshold();
  if (upperBound != threshold.objectiveValue) return upperBound > threshold.objectiveValue;
  return countLiveCells(seed) <= threshold.cellCount;
}

bool ResultCollector::losesTie(SeedBits seedBits, std::int64_t objectiveValue, int cellCount) {
  const std::optional<RankedSeed>& threshold = partial_.topSeeds.getThreshold();
  if (!threshold || threshold->objectiveValue != objectiveValue ||
      threshold->cellCount != cellCount) {
    return false;
  }
  if (!thresholdCells_) thresholdCells_ = Problem::parseSeedCells(threshold->rows);
  const SeedEncoding& encoding = space_.getEncoding();
  return !std::ranges::lexicographical_compare(
      canonicalizeCells(encoding.getLiveCells(seedBits), encoding.getBox()), *thresholdCells_,
      RowMajorOrder());
}

void ResultCollector::submitCandidate(SeedRef seed, std::int64_t objectiveValue,
                                      const ObjectCounts* distinctObjects) {
  const SeedBits seedBits = getSeedBits(seed);
  if (listener_ != nullptr) listener_->onObjectiveValue(seedBits, objectiveValue);
  const int cellCount = space_.getEncoding().countLiveCells(seedBits);
  if (!getTopSeedsThreshold().isReachedBy(objectiveValue, cellCount)) return;
  if (space_.getEncoding().isCellList() && losesTie(seedBits, objectiveValue, cellCount)) return;
  thresholdCells_.reset();
  for (Rows& rows : space_.getCanonicalSeeds(seedBits)) {
    partial_.topSeeds.insert(
        {objectiveValue, cellCount, std::move(rows), space_.getEncoding().getListIndex(seedBits),
         distinctObjects != nullptr ? std::optional(*distinctObjects) : std::nullopt});
  }
}

void ResultCollector::recordValues(const SeedBatch& seeds,
                                   std::span<const std::int32_t> objectiveValues) {
  assert(objectiveValues.size() == seeds.size());
  if (space_.getProblem().census) addAllToHistogram(seeds, objectiveValues);
  const std::int64_t minValue = getCandidateThreshold().objectiveValue;
  std::vector<std::uint32_t> candidates;
  for (std::size_t seedIndex = 0; seedIndex < objectiveValues.size(); ++seedIndex) {
    if (objectiveValues[seedIndex] >= minValue) candidates.push_back(seedIndex);
  }
  // Submit the best first, so that few entries are inserted and then evicted. Most candidates may
  // tie with the threshold, and those need no sorting.
  const auto getValue = [&](std::uint32_t seedIndex) { return objectiveValues[seedIndex]; };
  const auto ties = std::ranges::partition(
      candidates, [=](std::int32_t objectiveValue) { return objectiveValue > minValue; }, getValue);
  std::ranges::sort(candidates.begin(), ties.begin(), std::greater{}, getValue);
  for (const std::uint32_t seedIndex : candidates) {
    if (objectiveValues[seedIndex] >= getCandidateThreshold().objectiveValue) {
      submitCandidate({seeds, seedIndex}, objectiveValues[seedIndex]);
    }
  }
}

void ResultCollector::addAllToHistogram(const SeedBatch& seeds,
                                        std::span<const std::int32_t> objectiveValues) {
  for (const SeedBatch::Run run : seeds.getRuns()) {
    for (std::uint64_t index = run.start; index < run.start + run.length; ++index) {
      if (objectiveValues[index] < 0) continue;
      histogram_.addSeeds(computeScore({seeds, index}, objectiveValues[index]), run.multiplicity);
    }
  }
}

void ResultCollector::recordOutcome(SeedRef seed, const Outcome& outcome) {
  const Problem& problem = space_.getProblem();
  if (outcome.period == 0) {
    throw GameTooLong(
        std::format("the game of seed {}", joinText(makeUnscoredEntry(seed).rows, "/")), maxTicks_);
  }
  if (listener_ != nullptr) listener_->onOutcome(getSeedBits(seed), outcome);
  if (problem.passesFilters(outcome.getFate(), outcome.period)) {
    recordValue(seed, problem.objective.computeValue(outcome));
  }
}

/// The entry has objective value 0, so that it is ordered by cell count.
RankedSeed ResultCollector::makeUnscoredEntry(SeedRef seed) {
  return {0, countLiveCells(seed), std::move(space_.getCanonicalSeeds(getSeedBits(seed)).front())};
}

void ResultCollector::recordOutcome(SeedRef seed, const Outcome& outcome,
                                    const ObjectCounts& finalObjects,
                                    const std::optional<Growth>& growth) {
  const Problem& problem = space_.getProblem();
  if (outcome.getFate() == Fate::unsettled) {
    const SearchPlan& plan = space_.getPlan();
    if (plan.skipsIsolatedCells &&
        hasIsolatedCell(space_.getEncoding().getLiveCells(getSeedBits(seed)))) {
      return;
    }
    if (!plan.chunks.levels.empty()) {
      partial_.unsettled.countsByLevel[{countLiveCells(seed), growth.value_or(Growth{})}] +=
          seed.getMultiplicity();
    }
    TopK& smallestSeeds = partial_.unsettled.smallestSeeds;
    partial_.unsettled.seedCount += seed.getMultiplicity();
    if (Threshold::fromSeed(smallestSeeds.getThreshold()).isReachedBy(0, countLiveCells(seed))) {
      smallestSeeds.insert(makeUnscoredEntry(seed));
    }
    if (growth) {
      partial_.unsettled.seedsByGrowth[*growth].addSeeds(seed.getMultiplicity(),
                                                         makeUnscoredEntry(seed));
    }
  }
  if (!problem.passesFilters(outcome, finalObjects)) return;
  const std::int64_t objectiveValue = problem.objective.computeValue(outcome);
  if (problem.hasTarget()) {
    // Matching a target simulates the seed again, so skip a seed that cannot affect the result.
    if (!problem.objects && !canReachThreshold(seed, objectiveValue)) return;
    const auto getCells = [&] { return space_.getEncoding().getLiveCells(getSeedBits(seed)); };
    if (!reachesTargets(problem, outcome, std::cref(getCells))) return;
  }
  recordValue(seed, objectiveValue, problem.distinct ? &finalObjects : nullptr);
  if (problem.objects && !finalObjects.empty()) recordObjects(seed, finalObjects);
}

void ResultCollector::recordObjects(SeedRef seed, const ObjectCounts& finalObjects) {
  const std::uint64_t multiplicity = seed.getMultiplicity();
  const int cellCount = countLiveCells(seed);
  std::optional<RankedSeed> entry;
  for (const auto& [apgcode, count] : finalObjects) {
    ObjectSeeds& objectSeeds = partial_.objects[apgcode];
    objectSeeds.occurrenceCount += multiplicity * count;
    // Computing a seed's rows is slow, so do it only if the seed may become `smallestSeed`.
    if (objectSeeds.seedCount == 0 || cellCount <= objectSeeds.smallestSeed.cellCount) {
      if (!entry) entry = makeUnscoredEntry(seed);
      objectSeeds.addSeeds(multiplicity, *entry);
    } else {
      objectSeeds.seedCount += multiplicity;
    }
  }
}

}  // namespace lifesearch
