#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/outcome.h"

namespace lifesearch {

/// A seed and the outcome of its game.
struct Winner {
  std::vector<std::string> rows;  ///< Of '*' and '.', all of one length.
  Outcome outcome;
  ObjectCounts objects{};   ///< The objects that remain once a game on the plane has settled.
  std::uint64_t index = 0;  ///< Its position in a seed list, from 1. Otherwise 0.

  /// The number of live cells in the seed.
  [[nodiscard]] int countLiveCells() const {
    int count = 0;
    for (const std::string& row : rows) count += static_cast<int>(std::ranges::count(row, '*'));
    return count;
  }

  bool operator==(const Winner&) const = default;
};

}  // namespace lifesearch
