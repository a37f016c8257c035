#include "engine/plane/placed_cycle.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lifesearch {
namespace {

using SweptInterval = CycleCache::SweptInterval;

/// Coordinates are integers, so an extra half cell costs little and exceeds any rounding error.
constexpr double kIntervalMargin = kInteractionRadius + 0.5;

/// The closed interval [from, until]. It is empty if `from > until`.
struct TimeInterval {
  double from = -PlacedCycle::kNever;
  double until = PlacedCycle::kNever;
};

/// Returns the swept intervals of `component` in plane coordinates, with t = 0 at generation 0.
std::array<SweptInterval, 2> getAbsoluteIntervals(const PlacedCycle& component) {
  const auto translateInterval = [&](SweptInterval interval, int corner) {
    const double offset =
        corner - (interval.speed * static_cast<double>(component.startGeneration));
    return SweptInterval{interval.speed, interval.min + offset, interval.max + offset};
  };
  return {translateInterval(component.entry->intervals[0], component.corner.getX()),
          translateInterval(component.entry->intervals[1], component.corner.getY())};
}

/// Two cycles can interact only while their intervals are within the margin on both axes at once.
TimeInterval computeInteractionTimes(const std::array<SweptInterval, 2>& first,
                                     const std::array<SweptInterval, 2>& second) {
  TimeInterval interactionTimes;
  for (const int axis : {0, 1}) {
    // They can interact while the relative displacement is in [minDistance, maxDistance].
    const double minDistance = second[axis].min - first[axis].max - kIntervalMargin;
    const double maxDistance = second[axis].max - first[axis].min + kIntervalMargin;
    const double speed = first[axis].speed - second[axis].speed;
    if (speed != 0) {
      interactionTimes.from =
          std::max(interactionTimes.from, (speed > 0 ? minDistance : maxDistance) / speed);
      interactionTimes.until =
          std::min(interactionTimes.until, (speed > 0 ? maxDistance : minDistance) / speed);
    } else if (minDistance > 0 || maxDistance < 0) {
      return {PlacedCycle::kNever, -PlacedCycle::kNever};
    }
  }
  return interactionTimes;
}

}  // namespace

PlacedCycle::PhaseOffset PlacedCycle::getPhaseOffset(std::int64_t generation) const {
  const int period = getCycle().getPeriod();
  if (period == 1 && !getCycle().isMoving()) {
    return {0, corner};  // Common case; avoids slow division.
  }
  const int elapsedTicks = static_cast<int>(generation - startGeneration);
  const int periodCount = (elapsedTicks / period) - (elapsedTicks % period < 0 ? 1 : 0);
  return {elapsedTicks - (periodCount * period),
          translateCell(corner, periodCount * getCycle().shift.getX(),
                        periodCount * getCycle().shift.getY())};
}

std::int64_t PlacedCycle::getPopulation(std::int64_t generation) const {
  return std::ssize(getCycle().phases[getPhaseOffset(generation).phase]);
}

void PlacedCycle::appendCells(std::int64_t generation, Cells& cells) const {
  const auto [phase, offset] = getPhaseOffset(generation);
  for (const Cell cell : getCycle().phases[phase]) {
    cells.push_back(translateCell(cell, offset.getX(), offset.getY()));
  }
}

std::int64_t PlacedCycle::findSeparationGeneration(const PlacedCycle& other) const {
  const TimeInterval interactionTimes =
      computeInteractionTimes(getAbsoluteIntervals(*this), getAbsoluteIntervals(other));
  if (interactionTimes.from > interactionTimes.until) return -kNever;
  return std::min(static_cast<std::int64_t>(std::floor(interactionTimes.until)) + 1, kNever);
}

bool PlacedCycle::mayIntersect(Region region, std::int64_t firstGeneration,
                               std::int64_t lastGeneration) const {
  const auto makeStaticInterval = [](int begin, int end) {
    return SweptInterval{0, static_cast<double>(begin), end - 1.0};
  };
  const TimeInterval interactionTimes = computeInteractionTimes(
      getAbsoluteIntervals(*this), {makeStaticInterval(region.left, region.right),
                                    makeStaticInterval(region.top, region.bottom)});
  return std::max(interactionTimes.from, static_cast<double>(firstGeneration)) <=
         std::min(interactionTimes.until, static_cast<double>(lastGeneration));
}

}  // namespace lifesearch
