#include "render/scene.h"

#include <algorithm>

#include "engine/plane/cells.h"
#include "engine/plane/plane.h"

namespace lifesearch {
namespace {

std::string sliceRow(std::string_view row, Region region) {
  return std::string(
      row.substr(std::min<std::size_t>(region.left, row.size()), region.size().width));
}

/// Sets each element of `columns` to the maximum of itself and the state of its cell in this row.
void accumulateColumnStates(std::string previousRow, std::string currentRow,
                            std::vector<CellState>& columns) {
  const std::size_t width = std::max({previousRow.size(), currentRow.size(), columns.size()});
  previousRow.resize(width, World::kDead);
  currentRow.resize(width, World::kDead);
  columns.resize(width);
  // Raw pointers, because a byte store could alias the containers' members and force reloads.
  const char* previousCells = previousRow.data();
  const char* currentCells = currentRow.data();
  CellState* maxStates = columns.data();
  for (std::size_t x = 0; x < width; ++x) {
    // Branchless, using the order of CellState: a branch on a cell is mispredicted half the time.
    const int wasAlive = previousCells[x] == World::kAlive ? 1 : 0;
    const int state = currentCells[x] == World::kAlive ? 3 - wasAlive : wasAlive;
    maxStates[x] = static_cast<CellState>(std::max(state, static_cast<int>(maxStates[x])));
  }
}

class GridScene final : public Scene {
 public:
  explicit GridScene(const Pattern& seed) : world_(seed.makeWorld()) {}

  [[nodiscard]] std::unique_ptr<Scene> clone() const override {
    return std::make_unique<GridScene>(*this);
  }
  std::int64_t tick() override { return world_.tick(); }
  [[nodiscard]] std::int64_t getPopulation() const override { return world_.getPopulation(); }
  [[nodiscard]] Region getActiveRegion() const override { return world_.getLiveRegion(); }
  [[nodiscard]] Pattern toPattern() const override { return Pattern::fromWorld(world_); }

  [[nodiscard]] std::vector<CellState> computeCellStates(const View& view) const override {
    const auto [region, scale] = view;
    std::vector<CellState> states(view.getSizeInDots().getArea());
    std::vector<CellState> columns;
    auto dotRow = states.begin();
    for (int top = region.top; top < region.bottom;
         top += scale, dotRow += view.getSizeInDots().width) {
      columns.clear();
      for (int y = top; y < std::min(top + scale, region.bottom); ++y) {
        accumulateColumnStates(sliceRow(world_.getPreviousRow(y), region),
                               sliceRow(world_.getRow(y), region), columns);
      }
      auto dot = dotRow;
      for (auto column = columns.begin(); column != columns.end(); ++dot) {
        const auto end = column + std::min<std::ptrdiff_t>(scale, columns.end() - column);
        *dot = *std::max_element(column, end);
        column = end;
      }
    }
    return states;
  }

 private:
  World world_;
};

class PlaneScene final : public Scene {
 public:
  explicit PlaneScene(const Pattern& seed) : plane_(seed.cells, seed.universe.rule) {}

  [[nodiscard]] std::unique_ptr<Scene> clone() const override {
    return std::make_unique<PlaneScene>(*this);
  }
  std::int64_t tick() override { return plane_.tick(); }
  [[nodiscard]] std::int64_t getPopulation() const override { return plane_.getPopulation(); }
  [[nodiscard]] Region getActiveRegion() const override { return plane_.getActiveRegion(); }
  [[nodiscard]] Pattern toPattern() const override {
    return Pattern::fromCells(plane_.getLiveCells(), plane_.getRule());
  }

  [[nodiscard]] std::vector<CellState> computeCellStates(const View& view) const override {
    std::vector<CellState> states(view.getSizeInDots().getArea());
    const auto clipToView = [&view](Cells cells) {
      for (Cell& cell : cells) cell = translateCell(cell, -view.region.left, -view.region.top);
      std::erase_if(cells, [&view](Cell cell) { return !view.region.size().contains(cell); });
      return cells;
    };
    const auto mergeState = [&](Cell cell, CellState state) {
      CellState& dot = states[(cell.getY() / view.scale * view.getSizeInDots().width) +
                              (cell.getX() / view.scale)];
      dot = std::max(dot, state);
    };
    Cells previousCells = clipToView(plane_.getLiveCellsBeforeTick());
    std::ranges::sort(previousCells, RowMajorOrder());
    for (const Cell cell : previousCells) mergeState(cell, CellState::died);
    for (const Cell cell : clipToView(plane_.getLiveCells())) {
      mergeState(cell, std::ranges::binary_search(previousCells, cell, RowMajorOrder())
                           ? CellState::survived
                           : CellState::born);
    }
    return states;
  }

 private:
  Plane plane_;
};

}  // namespace

std::unique_ptr<Scene> Scene::create(const Pattern& seed) {
  if (seed.universe.grid) return std::make_unique<GridScene>(seed);
  return std::make_unique<PlaneScene>(seed);
}

}  // namespace lifesearch
