#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/cell.h"
#include "engine/region.h"
#include "engine/rule.h"

namespace lifesearch {

class TileBoard;

/// Live cells on the unbounded plane, at any x and y. Time and memory scale with the live cells.
class Plane {
 public:
  explicit Plane(std::span<const Cell> cells, const Rule& rule = {});
  Plane(const Plane& other);
  Plane(Plane&& other) noexcept;
  Plane& operator=(Plane other) noexcept;
  ~Plane();

  /// Advances one generation and returns the number of cells born.
  std::int64_t tick();

  [[nodiscard]] std::int64_t getPopulation() const;
  [[nodiscard]] const Rule& getRule() const;

  /// In no particular order.
  [[nodiscard]] std::vector<Cell> getLiveCells() const;
  /// The live cells of the previous generation. Equals getLiveCells() before the first tick.
  [[nodiscard]] std::vector<Cell> getLiveCellsBeforeTick() const;

  /// Returns the bounding box of the live cells, excluding isolated spaceships unless there are no
  /// other cells. It costs as much as some tens of ticks.
  [[nodiscard]] Region getActiveRegion() const;

 private:
  std::unique_ptr<TileBoard> board_;
};

}  // namespace lifesearch
