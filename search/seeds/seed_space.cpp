#include "search/seeds/seed_space.h"

#include <algorithm>
#include <array>
#include <bit>
#include <format>
#include <stdexcept>

#include "search/seeds/levels.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// In priority order: the first factory that returns a source is used.
constexpr std::array kSeedSources = {&makeListSeedSource,     &makeRandomSeedSource,
                                     &makeMutationSeedSource, &makePlaneSeedSource,
                                     &makeTorusSeedSource,    &makeExhaustiveSeedSource};

Problem validateSeedSpaceProblem(const Problem& problem) {
  problem.validate();
  return problem;
}

std::unique_ptr<SeedSource> makeSeedSource(const Problem& problem, int formatVersion,
                                           bool allowsCellLists) {
  if (formatVersion < 1 || formatVersion > SearchPlan::kLatestFormatVersion) {
    throw BadArgument(std::format("there is no format {}; this version knows 1 to {}",
                                  formatVersion, SearchPlan::kLatestFormatVersion));
  }
  if (formatVersion < SearchPlan::kFirstStoredVersion && problem.hasOwnSeeds()) {
    throw BadArgument(std::format("format {} can hold only a search of a box", formatVersion));
  }
  if (allowsCellLists && supportsCellLists(problem)) return makeCellListSeedSource(problem);
  for (SeedSourceFactory* const factory : kSeedSources) {
    if (std::unique_ptr<SeedSource> source = factory(problem, formatVersion)) return source;
  }
  throw std::logic_error("no seed source supports this problem");
}

/// Below this area, bitmaps are faster to enumerate and to simulate.
bool prefersCellLists(const Problem& problem) { return problem.box.getArea() > 1024; }

}  // namespace

SeedSpace::SeedSpace(const Problem& problem, int formatVersion)
    : problem_(validateSeedSpaceProblem(problem)),
      source_(makeSeedSource(
          problem_, formatVersion,
          formatVersion >= SearchPlan::kFirstStoredVersion && prefersCellLists(problem))),
      plan_(formatVersion < SearchPlan::kFirstStoredVersion ? getLegacyPlan(formatVersion, *source_)
                                                            : choosePlan(*source_)),
      levelSources_(makeLevelSources(*source_, plan_.chunks.levels)) {}

SeedSpace::SeedSpace(const Problem& problem, const SearchPlan& plan,
                     std::optional<Optimization> disabled)
    : problem_(validateSeedSpaceProblem(problem)),
      source_(makeSeedSource(problem_, plan.formatVersion, plan.usesCellLists)),
      plan_(plan),
      levelSources_(makeLevelSources(*source_, plan.chunks.levels)),
      disabled_(disabled) {
  validatePlan(plan, *source_);
}

std::uint64_t SeedSpace::getBatchRankCount() const {
  // Simulations are slower on a larger grid. Larger batches let more of them be deduplicated.
  constexpr std::uint64_t kGridCellsPerSecond = std::uint64_t{1} << 32;
  const std::uint64_t timeBound = kGridCellsPerSecond / std::max(problem_.grid.getArea(), 1);
  return std::bit_floor(std::min(source_->getBatchRankCount(), timeBound));
}

SeedBatch SeedSpace::enumerateSeeds(ChunkRange range) const {
  SeedBatch batch(getEncoding().getWordCount());
  const std::vector<ChunkRange> sections = plan_.chunks.getSections();
  for (std::size_t level = 0; level < levelSources_.size(); ++level) {
    if (range.end <= sections[level].begin || range.begin >= sections[level].end) continue;
    for (const auto [begin, end] : plan_.chunks.getLevelRankRanges(level, range)) {
      levelSources_[level]->enumerateSeeds(begin, end, batch);
    }
  }
  for (const auto [begin, end] : plan_.chunks.getRankRanges(range)) {
    source_->enumerateSeeds(begin, end, batch);
  }
  return batch;
}

std::uint64_t SeedSpace::countCoveredSeeds(const ChunkSet& chunks) const {
  const std::uint64_t step = std::max<std::uint64_t>(getBatchRankCount() / getChunkSize(), 1);
  std::uint64_t coveredCount = 0;
  for (ChunkRange remaining : chunks.getRanges()) {
    while (remaining.size() > 0) {
      const ChunkRange subrange{remaining.begin,
                                remaining.begin + std::min(remaining.size(), step)};
      coveredCount += enumerateSeeds(subrange).getCoveredCount();
      remaining.begin = subrange.end;
    }
  }
  return coveredCount;
}

bool SeedSpace::isCanonicalSeed(const Rows& rows) const {
  const std::optional<std::vector<std::uint64_t>> seedBits = getEncoding().encodeRows(rows);
  return seedBits && source_->contains(*seedBits) &&
         std::ranges::binary_search(getCanonicalSeeds(*seedBits), rows);
}

bool SeedSpace::isOnGrid(Cell cell) const {
  const Cell corner = problem_.box.getCentredOrigin(problem_.grid);
  return problem_.border == Border::torus ||
         problem_.grid.contains({corner.getX() + cell.getX(), corner.getY() + cell.getY()});
}

}  // namespace lifesearch
