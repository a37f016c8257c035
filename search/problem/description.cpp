#include "search/problem/description.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "search/problem/pattern_filters.h"
#include "support/text.h"

namespace lifesearch {
namespace {

std::string describeSeedSpace(const Problem& problem) {
  if (const std::optional<Mutation>& mutation = problem.mutation) {
    const int count = mutation->maxChangeCount;
    return std::format("at most {} change{} to {} cells", count, count == 1 ? "" : "s",
                       Problem::parseSeedCells(mutation->rows).size());
  }
  if (problem.isStreamed()) return "stream of seeds";
  if (const std::optional<SeedList>& list = problem.seedList) {
    return std::format("list of {} seed{}", list->entryCount, list->entryCount == 1 ? "" : "s");
  }
  if (problem.seedTemplate.empty()) return problem.box.toString() + " box";
  const auto freeCount = std::ranges::count(problem.seedTemplate | std::views::join, '?');
  return std::format("{} template with {} free cell{}", problem.box.toString(), freeCount,
                     freeCount == 1 ? "" : "s");
}

}  // namespace

std::string describeProblem(const Problem& problem) {
  return std::format("{}, {}, {}", problem.objective.description, describeSizes(problem),
                     describeConditions(problem));
}

std::string describeSizes(const Problem& problem) {
  if (problem.isOnPlane()) return describeSeedSpace(problem) + ", plane";
  return std::format("{}, {} {}", describeSeedSpace(problem), problem.grid.toString(),
                     problem.border == Border::torus ? "torus" : "grid");
}

std::string describeConditions(const Problem& problem) {
  std::string text = problem.rule.toString();
  if (problem.fate) text += std::format(", fate {}", kFateNames[std::to_underlying(*problem.fate)]);
  if (problem.period) text += std::format(", period {}", *problem.period);
  text += describePatternFilters(problem);
  if (const std::optional<int> maxCellCount = problem.maxCells) {
    text += std::format(", at most {} cell{}", *maxCellCount, *maxCellCount == 1 ? "" : "s");
  }
  if (problem.symmetry) {
    text += std::format(", symmetry {}", kSymmetryNames[std::to_underlying(*problem.symmetry)]);
  }
  if (problem.sample) {
    const std::string size = problem.sample == Problem::kUnboundedSampleSize
                                 ? ""
                                 : std::format(" of {}", *problem.sample);
    text += std::format(", sample{} with random seed {}", size, problem.randomSeed);
  }
  if (problem.maxTicks != kDefaultPlaneTicks) {
    text += std::format(", at most {} ticks", problem.maxTicks);
  }
  if (problem.top > 1) text += std::format(", top {}", problem.top);
  if (problem.distinct) text += ", distinct";
  if (problem.census) text += ", census";
  if (problem.objects) text += ", objects";
  return text;
}

}  // namespace lifesearch
