#include "tests/support/reference_plane.h"

#include <algorithm>
#include <map>

namespace lifesearch {

Cells parseCells(std::string_view rows, Cell corner) {
  Cells cells;
  Cell position = corner;
  for (const char symbol : rows) {
    if (symbol == '*') cells.push_back(position);
    position =
        symbol == '/' ? Cell(corner.getX(), position.getY() + 1) : translateCell(position, 1, 0);
  }
  return cells;
}

Cells makeRandomSoupAt(Cell corner, Size size, std::mt19937& random) {
  Cells cells;
  for (int i = 0; i < size.getArea(); ++i) {
    if (random() % 2 == 0) cells.push_back(translateCell(corner, i % size.width, i / size.width));
  }
  return cells;
}

Cells stepReference(const Cells& cells, const Rule& rule) {
  std::map<Cell, unsigned, RowMajorOrder> blocks;
  for (const Cell cell : cells) {
    for (int i = 0; i < 9; ++i) blocks[translateCell(cell, 1 - (i % 3), 1 - (i / 3))] |= 1U << i;
  }
  Cells next;
  for (const auto& [cell, block] : blocks) {
    if (rule.getNextState(block)) next.push_back(cell);
  }
  return next;
}

bool hasLeadingGliderInReference(const Cells& cells) {
  return !cells.empty() &&
         std::ranges::any_of(Cells{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, [&](Cell step) {
           const auto getDiagonal = [=](Cell cell) {
             return (step.getX() * cell.getX()) + (step.getY() * cell.getY());
           };
           const int maxDiagonal = getDiagonal(std::ranges::max(cells, {}, getDiagonal));
           Cells leading = cells;
           std::erase_if(leading, [&](Cell cell) { return getDiagonal(cell) <= maxDiagonal - 9; });
           if (leading.size() != 5) return false;
           const Cells later =
               stepReference(stepReference(stepReference(stepReference(leading, {}), {}), {}), {});
           for (Cell& cell : leading) cell = translateCell(cell, step.getX(), step.getY());
           return std::ranges::is_permutation(leading, later);
         });
}

}  // namespace lifesearch
