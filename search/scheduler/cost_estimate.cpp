#include "search/scheduler/cost_estimate.h"

#include <algorithm>
#include <cmath>

#include "search/seeds/seed_space.h"

namespace lifesearch {
namespace {

double countProblemSeeds(const Problem& problem) {
  return static_cast<double>(problem.sample ? *problem.sample : SeedSpace(problem).getSeedCount());
}

/// The number of seeds depends on neither the rule nor the size of the grid.
bool hasSameSeedCount(Problem left, const Problem& right) {
  left.rule = right.rule;
  if (!left.isOnPlane() && !right.isOnPlane()) left.grid = right.grid;
  return left == right;
}

}  // namespace

double estimateCostPerSeed(const Problem& problem) {
  // Up to about this area a game fills its grid. On larger grids, a growing fraction is empty.
  constexpr double kFilledArea = 4000;
  if (problem.isOnPlane()) return kFilledArea;
  const double area = problem.grid.getArea();
  return std::min(area, std::sqrt(area * kFilledArea));
}

void estimateCosts(const ProblemSequence& problems, const std::function<void(double)>& callback) {
  Problem countedProblem;
  double seedCount = 0;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem problem = problems[index];
    // Counting seeds requires a SeedSpace, which is slow to construct for a large box.
    if (index == 0 || !hasSameSeedCount(problem, countedProblem)) {
      countedProblem = problem;
      seedCount = countProblemSeeds(problem);
    }
    callback(seedCount * estimateCostPerSeed(problem));
  }
}

}  // namespace lifesearch
