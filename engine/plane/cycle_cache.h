#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/plane/cycle.h"

namespace lifesearch {

/// Caches the results of findCycle(), because the same few cycles occur in nearly every game.
class CycleCache {
 public:
  /// Bounds along one axis: for any t, every cell of generation t lies in
  /// [min + speed * t, max + speed * t].
  struct SweptInterval {
    double speed = 0;
    double min = 0;
    double max = 0;
  };

  struct Entry {
    Cycle cycle;
    std::array<SweptInterval, 2> intervals;  ///< For x and for y.
    std::vector<std::string> objects;        ///< Empty until getObjects() is called.
  };

  explicit CycleCache(const Rule& rule) : board_({.rule = rule}) {}

  /// Cached findCycle(), for `cells` whose bounding box starts at (0, 0). Null if not a cycle.
  [[nodiscard]] Entry* findOrInsert(const Cells& cells, std::int64_t maxPeriod,
                                    const std::stop_token& stop);

  /// True if findOrInsert() has found `cells` to be a cycle.
  [[nodiscard]] bool contains(const Cells& cells) const { return entries_.contains(cells); }

  /// Cached splitIntoObjects().
  [[nodiscard]] const std::vector<std::string>& getObjects(Entry& entry);

  /// Clears the cache if it exceeds its size limit. Entry pointers stay valid until it is cleared.
  void clearIfFull();

 private:
  struct CellsHash {
    std::size_t operator()(const Cells& cells) const;
  };

  TileBoard board_;
  std::unordered_map<Cells, Entry, CellsHash> entries_;
  std::size_t cachedCellCount_ = 0;  ///< Total over all phases of all entries.
};

}  // namespace lifesearch
