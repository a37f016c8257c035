#include "engine/plane/cycle_cache.h"

#include <algorithm>
#include <limits>

#include "engine/plane/split.h"

namespace lifesearch {
namespace {

/// About 30 MiB, enough for every cycle that millions of games of Conway's Life produce.
constexpr std::size_t kMaxCachedCellCount = 1 << 20;

CycleCache::SweptInterval computeSweptInterval(const Cycle& cycle,
                                               int (Cell::*coordinate)() const) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const double speed = (cycle.shift.*coordinate)() / static_cast<double>(cycle.getPeriod());
  CycleCache::SweptInterval interval{speed, kInfinity, -kInfinity};
  for (int phase = 0; phase < cycle.getPeriod(); ++phase) {
    for (const Cell cell : cycle.phases[phase]) {
      interval.min = std::min(interval.min, (cell.*coordinate)() - (speed * phase));
      interval.max = std::max(interval.max, (cell.*coordinate)() - (speed * phase));
    }
  }
  return interval;
}

}  // namespace

std::size_t CycleCache::CellsHash::operator()(const Cells& cells) const {
  std::size_t hash = 0;
  for (const Cell cell : cells) hash = (hash * 1'000'003) + (cell.getY() * 1021U) + cell.getX();
  return hash;
}

CycleCache::Entry* CycleCache::findOrInsert(const Cells& cells, std::int64_t maxPeriod,
                                            const std::stop_token& stop) {
  if (const auto found = entries_.find(cells); found != entries_.end()) {
    // Apply `maxPeriod` to cache hits too, so that the result does not depend on earlier games.
    return found->second.cycle.getPeriod() <= maxPeriod ? &found->second : nullptr;
  }
  std::optional<Cycle> cycle = findCycle(cells, maxPeriod, board_, stop);
  if (!cycle) return nullptr;
  for (const Cells& phase : cycle->phases) cachedCellCount_ += phase.size();
  const std::array intervals = {computeSweptInterval(*cycle, &Cell::getX),
                                computeSweptInterval(*cycle, &Cell::getY)};
  return &(entries_[cells] = {std::move(*cycle), intervals, {}});
}

const std::vector<std::string>& CycleCache::getObjects(Entry& entry) {
  if (entry.objects.empty()) entry.objects = splitIntoObjects(entry.cycle, board_);
  return entry.objects;
}

void CycleCache::clearIfFull() {
  if (cachedCellCount_ <= kMaxCachedCellCount) return;
  entries_.clear();
  cachedCellCount_ = 0;
}

}  // namespace lifesearch
