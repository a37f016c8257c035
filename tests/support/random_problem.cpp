#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

#include <array>

#include "search/seeds/seed_space.h"
#include "support/errors.h"
#include "tests/support/random_rule.h"

namespace lifesearch {
namespace {

/// The result may be invalid: it can exceed the limits of a search.
Problem generateGridProblem(std::mt19937& random) {
  const auto randomBelow = [&random](int bound) { return static_cast<int>(random() % bound); };
  const auto isOneIn = [&randomBelow](int denominator) { return randomBelow(denominator) == 0; };
  Problem problem{.box = {1 + randomBelow(9), 1 + randomBelow(9)}};
  if (isOneIn(2)) problem.box.height = problem.box.width;
  const int marginLimit = isOneIn(3) ? 3 : 12;
  problem.grid = {problem.box.width + randomBelow(marginLimit),
                  problem.box.height + randomBelow(marginLimit)};
  if (isOneIn(2) && problem.box.isSquare()) problem.grid.height = problem.grid.width;
  if (isOneIn(6)) problem.rule = Rule::parse("B36/S23");
  if (isOneIn(6)) problem.rule = makeRandomRule(random);
  if (isOneIn(3)) problem.border = Border::torus;
  if (problem.border == Border::torus && isOneIn(3)) problem.grid = problem.box;
  problem.objective = kObjectives[randomBelow(kObjectives.size())];
  if (isOneIn(4)) problem.fate = static_cast<Fate>(randomBelow(3));
  if (isOneIn(5)) problem.period = 1 + randomBelow(4);
  if (isOneIn(2)) problem.top = 1 + randomBelow(40);
  problem.census = isOneIn(4);
  if (isOneIn(4)) problem.maxCells = randomBelow(13);
  if (isOneIn(4)) problem.symmetry = static_cast<Symmetry>(randomBelow(kSymmetryNames.size()));
  return problem;
}

/// Takes a copy of the engine, so that the other parameters do not depend on these choices.
void addPatternFilters(Problem& problem, std::mt19937 random) {
  random.seed(random());
  const auto isOneIn = [&random](int denominator) { return random() % denominator == 0; };
  const bool hasObjects = problem.fate != Fate::unsettled;
  const std::array queries = {"xs", "xp", "xq", "xp2", "xs4", "xp,xs6"};
  const std::array targets = {".**/**./.*.", "***/*.*/*.*", "***/.*.", "***", "**", "***/*../.*."};
  if (problem.becomes && isOneIn(2)) {
    problem.becomes = kTrafficLightCode;
  } else if (hasObjects && isOneIn(6)) {
    problem.contains = queries[random() % queries.size()];
  } else if (isOneIn(4)) {
    problem.reaches = targets[random() % targets.size()];
  }
  problem.distinct = hasObjects && problem.top > 1 && isOneIn(3);
}

Problem generatePlaneProblem(std::mt19937& random) {
  const auto isOneIn = [&random](int denominator) { return random() % denominator == 0; };
  const std::array objects = {"xs4_33", "xs6_696", "xp2_7", "xq4_153"};
  Problem problem = generateGridProblem(random);
  problem.grid = {};
  problem.border = Border::dead;
  // Most rules far from Life explode, which makes a simulation about 1000 times slower.
  if (!problem.rule.isConway()) {
    problem.rule = isOneIn(3) ? Rule::parse("B36/S23") : makeRuleNearLife(random);
  }
  if (isOneIn(10)) problem.fate = Fate::escapes;
  if (problem.objective.minimizesCellCount && isOneIn(3)) problem.fate = Fate::unsettled;
  if (problem.rule.isConway() && isOneIn(4)) {
    (isOneIn(2) ? problem.contains : problem.becomes) = objects[random() % objects.size()];
  }
  addPatternFilters(problem, random);
  problem.objects = isOneIn(3);
  problem.maxTicks = 1 + random() % (problem.rule.isConway() && !isOneIn(3) ? 1500 : 60);
  return problem;
}

/// Calls `generate` until it returns a valid problem with at most 2^`maxSeedBits` seeds. Problems
/// with under 1/16 of that count are accepted with probability 1/10.
Problem generateValidProblem(int maxSeedBits, Problem (*generate)(std::mt19937&),
                             std::mt19937& random) {
  for (;;) {
    const Problem problem = generate(random);
    try {
      const std::uint64_t seedCount = SeedSpace(problem).getSeedCount();
      if (seedCount <= 1U << maxSeedBits &&
          (seedCount >= 1U << (maxSeedBits - 4) || random() % 10 == 0)) {
        return problem;
      }
    } catch (const BadArgument&) {  // NOLINT(bugprone-empty-catch): retry
    }
  }
}

}  // namespace

std::mt19937 makeRandomEngine() {
  return std::mt19937(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed()
                                              : 1);
}

Problem makeRandomProblem(std::mt19937& random, int maxSeedBits) {
  return generateValidProblem(maxSeedBits, generateGridProblem, random);
}

Problem makeRandomPlaneProblem(std::mt19937& random, int maxSeedBits) {
  return generateValidProblem(maxSeedBits, generatePlaneProblem, random);
}

}  // namespace lifesearch
