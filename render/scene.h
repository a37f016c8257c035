#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/formats/pattern.h"
#include "render/view.h"

namespace lifesearch {

/// One generation of a game, for rendering. The viewer and the image writers access both grids and
/// the plane only through this interface.
class Scene {
 public:
  [[nodiscard]] static std::unique_ptr<Scene> create(const Pattern& seed);
  virtual ~Scene() = default;

  /// Returns a copy. Its cell states are valid only after its first tick().
  [[nodiscard]] virtual std::unique_ptr<Scene> clone() const = 0;

  /// Advances one generation and returns the number of cells born.
  virtual std::int64_t tick() = 0;

  [[nodiscard]] virtual std::int64_t getPopulation() const = 0;

  /// The bounding box of the live cells, excluding escaping spaceships on the plane.
  [[nodiscard]] virtual Region getActiveRegion() const = 0;

  /// The state of each dot of `view`, in row-major order.
  [[nodiscard]] virtual std::vector<CellState> computeCellStates(const View& view) const = 0;

  /// The current generation as a Pattern.
  [[nodiscard]] virtual Pattern toPattern() const = 0;
};

}  // namespace lifesearch
