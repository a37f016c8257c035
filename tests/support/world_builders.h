#pragma once

#include <string>
#include <vector>

#include "engine/world.h"

// Worlds drawn as rows of '*' and '.', so that tests and their failures can be read.

namespace lifesearch {

inline World makeWorldFromRows(const std::vector<std::string>& rows, Rule rule = {},
                               Border border = Border::dead) {
  World world({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())}, rule, border);
  std::vector<Cell> cells;
  for (int y = 0; y < world.getRowCount(); ++y) {
    for (int x = 0; x < world.getColumnCount(); ++x) {
      if (rows[y][x] == '*') cells.emplace_back(x, y);
    }
  }
  world.seed(cells);
  return world;
}

/// The winner of 3 3 12 12 on its grid.
inline World makePuzzleWinner() {
  World world({12, 12});
  world.seed({{4, 4}, {5, 4}, {6, 4}, {5, 5}, {6, 5}, {4, 6}, {5, 6}, {6, 6}});
  return world;
}

inline std::vector<std::string> formatWorldRows(const World& world) {
  std::vector<std::string> rows(world.getRowCount(), std::string(world.getColumnCount(), '.'));
  for (const Cell cell : world.getLiveCells()) rows[cell.getY()][cell.getX()] = '*';
  return rows;
}

}  // namespace lifesearch
