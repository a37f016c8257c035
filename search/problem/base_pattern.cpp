#include "search/problem/base_pattern.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "engine/plane/cells.h"
#include "support/errors.h"

namespace lifesearch {

using Rows = std::vector<std::string>;

namespace {

/// The free cells of a mutation whose live cells have the bounding box `live`.
Region getMutableRegion(Region live, Size bounds) {
  constexpr int kMargin = Mutation::kMargin;
  return {std::max(live.left - kMargin, 0), std::max(live.top - kMargin, 0),
          std::min(live.right + kMargin, bounds.width),
          std::min(live.bottom + kMargin, bounds.height)};
}

int countSymbols(const Rows& rows, char symbol) {
  return static_cast<int>(std::ranges::count(rows | std::views::join, symbol));
}

/// Sets the universe and box of `problem`, and returns the rows of `pattern` within that box.
Rows placePattern(Problem& problem, const Pattern& pattern, Size box,
                  const std::vector<bool>& isFree) {
  if (!pattern.frame.fitsIn({Problem::kMaxSide, Problem::kMaxSide})) {
    throw BadArgument(std::format("a search of a {} {} is out of range; use at most {} a side",
                                  pattern.frame.toString(), pattern.universe.grid ? "grid" : "box",
                                  Problem::kMaxSide));
  }
  problem.setUniverse(pattern.universe);
  problem.box = box;
  const Cell corner = box.getCentredOrigin(pattern.frame);
  Rows rows(box.height, std::string(box.width, '.'));
  for (const auto& [cell, isCellFree] : std::views::zip(pattern.cells, isFree)) {
    rows[cell.getY() - corner.getY()][cell.getX() - corner.getX()] = isCellFree ? '?' : '*';
  }
  return rows;
}

void validateRows(const Rows& rows, Size box, std::string_view symbols, std::string_view name) {
  const auto isValid = [&](const std::string& row) {
    return std::ssize(row) == box.width && row.find_first_not_of(symbols) == std::string::npos;
  };
  if (std::ssize(rows) == box.height && std::ranges::all_of(rows, isValid)) return;
  throw BadArgument(std::format("the {} of a {} box must be {} rows of {} characters from '{}'",
                                name, box.toString(), box.height, box.width, symbols));
}

void validateTemplate(const Problem& problem) {
  const Rows& rows = problem.seedTemplate;
  validateRows(rows, problem.box, "*.?", "template");
  const int freeCount = countSymbols(rows, '?');
  const int fixedCount = countSymbols(rows, '*');
  if (freeCount == 0) {
    throw BadArgument(std::format("the {} template has no free cell; mark at least one with '?'",
                                  problem.box.toString()));
  }
  if (freeCount >= 64 && !problem.maxCells && !problem.sample && !problem.symmetry) {
    throw BadArgument(
        std::format("the template has {0} free cells, so 2^{0} seeds; use at most 63, or narrow it "
                    "with a limit on cells or a sample",
                    freeCount));
  }
  if (problem.maxCells.value_or(fixedCount) < fixedCount) {
    throw BadArgument(
        std::format("the template has {0} fixed live cells, so no seed has at most {1}; use {0} or "
                    "more",
                    fixedCount, problem.maxCells.value_or(0)));
  }
  if (!problem.symmetry) return;
  for (const Transform transform : getSymmetryTransforms(*problem.symmetry)) {
    if (isInvariant(rows, transform)) continue;
    throw BadArgument(std::format("the template lacks symmetry {}; use one that it has, or none",
                                  kSymmetryNames[std::to_underlying(*problem.symmetry)]));
  }
}

void validateMutation(const Problem& problem, const Mutation& mutation) {
  validateRows(mutation.rows, problem.box, "*.", "base pattern");
  const int cellCount = countSymbols(mutation.rows, '*');
  if (cellCount == 0) throw BadArgument("the pattern to mutate is empty; give it a live cell");
  if (mutation.maxChangeCount < 0) {
    throw BadArgument(std::format("a limit of {} changes is out of range; use 0 or more",
                                  mutation.maxChangeCount));
  }
  if (problem.sample || problem.symmetry || !problem.seedTemplate.empty()) {
    throw BadArgument("a mutation search takes no sample, symmetry or template");
  }
  const int minCellCount = cellCount - mutation.maxChangeCount;
  if (problem.maxCells.value_or(minCellCount) < minCellCount) {
    throw BadArgument(std::format(
        "every mutation has at least {0} cells, so none has at most {1}; use {0} or more",
        minCellCount, problem.maxCells.value_or(0)));
  }
}

}  // namespace

Rows getCellMask(const Problem& problem) {
  if (!problem.mutation) {
    return countSymbols(problem.seedTemplate, '?') == problem.box.getArea() ? Rows{}
                                                                            : problem.seedTemplate;
  }
  Rows mask = problem.mutation->rows;
  const Region free =
      getMutableRegion(computeBoundingBox(Problem::parseSeedCells(mask)), problem.box);
  for (int y = free.top; y < free.bottom; ++y) {
    std::fill(mask[y].begin() + free.left, mask[y].begin() + free.right, '?');
  }
  return mask;
}

Size findCentredBox(Region region, Size grid, Size minBox) {
  if (region.isEmpty()) return minBox;
  // A box of side s starts at (gridSide - s) / 2 and ends at (gridSide + s) / 2, rounded down.
  const auto findSide = [](int begin, int end, int gridSide, int minSide) {
    return std::max({minSide, gridSide - (2 * begin) - 1, (2 * end) - gridSide});
  };
  return {findSide(region.left, region.right, grid.width, minBox.width),
          findSide(region.top, region.bottom, grid.height, minBox.height)};
}

void setTemplate(Problem& problem, const Pattern& pattern, const std::vector<bool>& isFree,
                 Size minBox) {
  const Size box = pattern.universe.grid
                       ? findCentredBox(pattern.getLiveRegion(), pattern.frame, minBox)
                       : pattern.frame;
  problem.seedTemplate = placePattern(problem, pattern, box, isFree);
}

void setMutation(Problem& problem, Pattern pattern, int maxChangeCount) {
  constexpr int kMargin = Mutation::kMargin;
  if (!pattern.universe.grid) {
    pattern.moveToPlane();
    for (Cell& cell : pattern.cells) cell = translateCell(cell, kMargin, kMargin);
    pattern.frame = {pattern.frame.width + (2 * kMargin), pattern.frame.height + (2 * kMargin)};
  }
  const Size box =
      findCentredBox(getMutableRegion(pattern.getLiveRegion(), pattern.frame), pattern.frame);
  const std::vector<bool> isFree(pattern.cells.size());
  problem.mutation = {placePattern(problem, pattern, box, isFree), maxChangeCount};
}

void validateBasePattern(const Problem& problem) {
  if (problem.mutation) {
    validateMutation(problem, *problem.mutation);
  } else if (!problem.seedTemplate.empty()) {
    validateTemplate(problem);
  }
}

}  // namespace lifesearch
