#include "search/seeds/levels.h"

#include <algorithm>
#include <format>

#include "support/errors.h"

namespace lifesearch {
namespace {

/// Calls `visit(level, levelSource)` for each non-empty level, by ascending cell count, until it
/// returns false. Visits none if the search needs every seed.
template <class Visit>
void forEachLevel(const SeedSource& source, Visit visit) {
  const Problem& problem = source.getProblem();
  if (!problem.objective.minimizesCellCount || problem.census || problem.objects ||
      problem.seedList) {
    return;
  }
  std::uint64_t rankCount = 0;
  for (int cellCount = static_cast<int>(source.getEncoding().getBaseCells().size());
       rankCount < source.getRankCount(); ++cellCount) {
    std::unique_ptr<SeedSource> levelSource = source.makeLevel(cellCount);
    if (!levelSource) return;
    const Level level{cellCount, levelSource->getRankCount()};
    rankCount += level.rankCount;
    if (level.rankCount > 0 && !visit(level, std::move(levelSource))) return;
  }
}

/// The limit on the ranks of all levels together.
std::uint64_t getLevelRankBudget(const SeedSource& source) {
  // A smaller search on a grid takes under a millisecond in any order.
  constexpr std::uint64_t kMinGridRankCount = 1 << 14;
  const std::uint64_t rankCount = source.getRankCount();
  if (source.getProblem().isOnPlane()) return rankCount;
  if (rankCount < kMinGridRankCount) return 0;
  const Ranking ranking = source.getRanking();
  const auto* const orbits = std::get_if<OrbitRanking>(&ranking);
  if (orbits == nullptr) return rankCount;
  // A level has no equivalence pruning or torus shifts, and a GPU cannot generate its seeds. So the
  // levels are a small share of a search that finds no winner, and smaller where a GPU is likely.
  constexpr std::uint64_t kMaxCpuRankCount = std::uint64_t{1} << 32;
  const std::uint64_t shiftCount =
      orbits->group.size() / source.getEncoding().getSymmetries().size();
  return std::max(std::min(rankCount / 64, kMaxCpuRankCount), rankCount / 1024) / shiftCount;
}

}  // namespace

std::vector<Level> chooseLevels(const SeedSource& source) {
  std::vector<Level> levels;
  std::optional<std::uint64_t> budget;
  forEachLevel(source, [&](Level level, std::unique_ptr<SeedSource> /*levelSource*/) {
    if (!budget) budget = getLevelRankBudget(source);
    if (level.rankCount > *budget) return false;
    *budget -= level.rankCount;
    levels.push_back(level);
    return true;
  });
  return levels;
}

std::vector<std::unique_ptr<SeedSource>> makeLevelSources(const SeedSource& source,
                                                          const std::vector<Level>& levels) {
  std::vector<std::unique_ptr<SeedSource>> sources;
  if (levels.empty()) return sources;
  std::uint64_t rankCount = 0;
  forEachLevel(source, [&](Level level, std::unique_ptr<SeedSource> levelSource) {
    if (level != levels[sources.size()]) return false;
    sources.push_back(std::move(levelSource));
    rankCount += level.rankCount;
    return sources.size() < levels.size();
  });
  // The chunks after the levels would count the unsettled seeds of the levels again.
  if (sources.size() < levels.size() ||
      (source.getProblem().isOnPlane() && rankCount < source.getRankCount())) {
    throw BadArgument(
        std::format("a plan of this search cannot have these {} levels", levels.size()));
  }
  return sources;
}

}  // namespace lifesearch
