#include "engine/plane/placements.h"

#include <algorithm>

#include "engine/plane/apgcode.h"
#include "engine/plane/split.h"
#include "engine/plane/stabilization_detector.h"

namespace lifesearch {

std::vector<ObjectPlacement> findPlacements(std::span<const Cell> seed, const Rule& rule,
                                            PlaneLimits limits, const std::stop_token& stop) {
  if (seed.empty()) return {};
  Cells cells(seed.begin(), seed.end());
  moveToOrigin(cells);
  StabilizationDetector detector(rule);
  const Outcome outcome = detector.simulate(cells, limits, stop);
  if (outcome.getFate() == Fate::unsettled) return {};

  TileBoard board({.rule = rule});
  std::vector<ObjectPlacement> placements;
  for (const PlacedCycle& component : detector.decomposeFinalPattern().getComponents()) {
    const auto [phase, offset] = component.getPhaseOffset(outcome.lifespan);
    for (Cycle& object : splitIntoCycles(component.getCycle(), board)) {
      // The period of an object divides that of its component.
      const int period = object.getPeriod();
      const Cell corner = moveToOrigin(object.phases[phase % period]);
      placements.push_back(
          {computeApgcode(object),
           translateCell(corner, offset.getX() + (phase / period * object.shift.getX()),
                         offset.getY() + (phase / period * object.shift.getY())),
           period, object.isMoving() ? std::optional(object.shift) : std::nullopt});
    }
  }
  std::ranges::stable_sort(placements, RowMajorOrder(), &ObjectPlacement::corner);
  return placements;
}

}  // namespace lifesearch
