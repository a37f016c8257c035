#include "search/problem/problem.h"

#include <format>
#include <utility>

#include "search/problem/base_pattern.h"
#include "search/problem/pattern_filters.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

void validateSizes(const Problem& problem) {
  constexpr Size kMaxSize{Problem::kMaxSide, Problem::kMaxSide};
  const Size box = problem.box;
  if (problem.isOnPlane()) {
    if (box.width >= 1 && box.height >= 1 && box.fitsIn(kMaxSize)) return;
    throw BadArgument(std::format("a {} box is out of range; use 1 to {} a side", box.toString(),
                                  Problem::kMaxSide));
  }
  if (box.width < 1 || box.height < 1 || !problem.grid.fitsIn(kMaxSize)) {
    throw BadArgument(std::format("a {} box in a {} grid is out of range; use 1 to {} a side",
                                  box.toString(), problem.grid.toString(), Problem::kMaxSide));
  }
  if (!box.fitsIn(problem.grid)) {
    throw BadArgument(std::format("a {} box does not fit in a {} grid; use X <= N and Y <= M",
                                  box.toString(), problem.grid.toString()));
  }
}

void validateCounts(const Problem& problem) {
  if (problem.top < 1 || problem.top > Problem::kMaxTop) {
    throw BadArgument(std::format("a top list of {} is out of range; use 1 to {}", problem.top,
                                  Problem::kMaxTop));
  }
  if (problem.maxCells && *problem.maxCells < 0) {
    throw BadArgument(
        std::format("no seed has at most {} cells; use 0 or more", *problem.maxCells));
  }
  if (problem.period && *problem.period < 1) {
    throw BadArgument(std::format("no game has period {}; use 1 or more", *problem.period));
  }
  if (problem.sample == std::uint64_t{0}) {
    throw BadArgument("a sample of 0 seeds is empty; use 1 or more");
  }
  if (problem.maxTicks < 1 || problem.maxTicks > kMaxPlaneTicks) {
    throw BadArgument(std::format("a limit of {} ticks is out of range on the plane; use 1 to {}",
                                  problem.maxTicks, kMaxPlaneTicks));
  }
}

void validateUniverse(const Problem& problem) {
  if (problem.isOnPlane()) {
    if (problem.border == Border::torus) throw BadArgument("the plane cannot be a torus");
    return;
  }
  const auto throwPlaneOnly = [&](std::string_view feature) {
    throw BadArgument(
        std::format("{} only on the plane, not on a {} grid", feature, problem.grid.toString()));
  };
  if (problem.needsObjects() || problem.becomes) throwPlaneOnly("objects exist");
  if (problem.reaches) throwPlaneOnly("a target can be reached");
  if (problem.fate == Fate::escapes) throwPlaneOnly("spaceships escape");
  if (problem.fate == Fate::unsettled) throwPlaneOnly("games are unsettled");
  if (problem.maxTicks != kDefaultPlaneTicks) throwPlaneOnly("a tick limit is part of the problem");
}

void validateFate(const Problem& problem, Fate fate) {
  if (fate == Fate::unsettled) {
    if (!problem.objective.minimizesCellCount) {
      throw BadArgument(std::format("an unsettled game has no score for {}; use the objective {}",
                                    problem.objective.name, kFewestCells.name));
    }
    if (problem.period || problem.needsObjects() || problem.becomes) {
      throw BadArgument("an unsettled game has no period and leaves no objects");
    }
  } else if (fate != Fate::escapes && problem.period &&
             (fate == Fate::oscillates) != (*problem.period > 1)) {
    throw BadArgument(
        std::format("no game has fate {} and period {}: a game oscillates exactly when its "
                    "period is over 1",
                    kFateNames[std::to_underlying(fate)], *problem.period));
  }
}

}  // namespace

void Problem::validate() const {
  validateSizes(*this);
  validateCounts(*this);
  validateUniverse(*this);
  if (symmetry && requiresSquareBox(*symmetry) && !box.isSquare()) {
    throw BadArgument(
        std::format("symmetry {} swaps rows and columns, so it needs a square box, not {}",
                    kSymmetryNames[std::to_underlying(*symmetry)], box.toString()));
  }
  validateBasePattern(*this);
  if (seedList && (sample || symmetry || mutation || !seedTemplate.empty())) {
    throw BadArgument("a list of seeds takes no sample, symmetry, template or mutation");
  }
  if (seedList && box != SeedList::getBox(grid)) {
    throw BadArgument(std::format("a list of seeds has a {} box, not {}",
                                  SeedList::getBox(grid).toString(), box.toString()));
  }
  if (fate) validateFate(*this, *fate);
}

bool Problem::passesFilters(const Outcome& outcome, const ObjectCounts& finalObjects) const {
  if (outcome.getFate() == Fate::unsettled) return fate == Fate::unsettled;
  if (contains && !containsAllObjects(finalObjects, *contains)) return false;
  return passesFilters(outcome.getFate(), outcome.period);
}

std::vector<Cell> Problem::parseSeedCells(const std::vector<std::string>& rows, Cell corner) {
  std::vector<Cell> cells;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (rows[y][x] == '*') cells.emplace_back(corner.getX() + x, corner.getY() + y);
    }
  }
  return cells;
}

std::vector<Cell> Problem::placeSeedCells(const std::vector<std::string>& rows) const {
  return parseSeedCells(rows, (seedList ? getRowsSize(rows) : box).getCentredOrigin(grid));
}

World Problem::makeWorld(const std::vector<std::string>& rows) const {
  World world(grid, rule, border);
  world.seed(placeSeedCells(rows));
  return world;
}

}  // namespace lifesearch
