#include "engine/formats/pattern.h"

#include <algorithm>
#include <format>
#include <utility>

#include "engine/plane/cells.h"
#include "support/errors.h"

namespace lifesearch {

Pattern Pattern::fromWorld(const World& world) {
  return {world.getLiveCells(),
          world.getGridSize(),
          {world.getRule(), world.getBorder(), world.getGridSize()}};
}

Pattern Pattern::fromCells(std::vector<Cell> cells, const Rule& rule) {
  if (!std::ranges::is_sorted(cells, RowMajorOrder())) std::ranges::sort(cells, RowMajorOrder());
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  Pattern pattern{.cells = std::move(cells), .universe = {.rule = rule}};
  pattern.moveToPlane();
  return pattern;
}

Pattern Pattern::ofRows(const std::vector<std::string>& rows, const Universe& universe) {
  Pattern pattern{.universe = universe};
  for (int y = 0; y < std::ssize(rows); ++y) {
    pattern.growFrame({static_cast<int>(rows[y].size()), y + 1});
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (rows[y][x] == '*') pattern.addRun(x, y);
    }
  }
  if (universe.grid) {
    pattern.centreOnGrid(*universe.grid);
  } else {
    pattern.moveToPlane();
  }
  return pattern;
}

void Pattern::checkLimits(Size frame, std::size_t cellCount) {
  if (!frame.fitsIn({kMaxSide, kMaxSide})) {
    throw std::runtime_error(std::format("the pattern is over {} cells {}", kMaxSide,
                                         frame.width > kMaxSide ? "wide" : "high"));
  }
  if (cellCount > kMaxCellCount) {
    throw std::runtime_error(std::format("the pattern has over {} live cells", kMaxCellCount));
  }
}

void Pattern::addRun(int x, int y, int count) {
  growFrame({x + count, y + 1});
  checkLimits(frame, cells.size() + count);
  for (int i = 0; i < count; ++i) cells.emplace_back(x + i, y);
}

void Pattern::growFrame(Size minSize) {
  checkLimits(minSize, cells.size());
  frame = {std::max(frame.width, minSize.width), std::max(frame.height, minSize.height)};
}

void Pattern::placeOnGrid(Size grid, Cell corner) {
  const auto staysOnGrid = [&](Cell cell) {
    return grid.contains(translateCell(cell, corner.getX(), corner.getY()));
  };
  if (!std::ranges::all_of(cells, staysOnGrid)) {
    throw std::runtime_error(std::format("a live cell is outside the {} grid", grid.toString()));
  }
  for (Cell& cell : cells) cell = translateCell(cell, corner.getX(), corner.getY());
  frame = grid;
  universe.grid = grid;
}

void Pattern::centreOnGrid(Size grid) {
  if (!frame.fitsIn(grid)) {
    throw BadArgument(std::format("a {0} pattern does not fit in a {1} grid; use {0} or more",
                                  frame.toString(), grid.toString()));
  }
  placeOnGrid(grid, frame.getCentredOrigin(grid));
}

void Pattern::moveToPlane() {
  frame = {1, 1};
  growFrame(getLiveRegion().size());
  moveToOrigin(cells);
  universe = {.rule = universe.rule};
}

void Pattern::assignCells(Pattern other) {
  cells = std::move(other.cells);
  frame = other.frame;
  universe = other.universe;
}

Region Pattern::getLiveRegion() const { return computeBoundingBox(cells); }

std::vector<std::string> Pattern::formatRows(char alive, char dead) const {
  if (!canFormatRows()) {
    throw std::runtime_error(std::format("a {} pattern exceeds the limit of {} cells for rows",
                                         frame.toString(), kMaxCellCount));
  }
  std::vector<std::string> rows(frame.height, std::string(frame.width, dead));
  for (const Cell cell : cells) rows[cell.getY()][cell.getX()] = alive;
  return rows;
}

World Pattern::makeWorld() const {
  World world(frame, universe.rule, universe.border);
  world.seed(cells);
  return world;
}

}  // namespace lifesearch
