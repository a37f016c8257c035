#pragma once

#include <cstdint>

#include "search/seeds/chunk_plan.h"

namespace lifesearch {

class SeedSource;

/// Which seeds count as equivalent: see EquivalencePruner. A finished chunk relies on other chunks
/// to evaluate the seeds that it pruned, so all chunks of a search use one plan.
struct PruningPlan {
  /// Equivalent seeds are identical after this many ticks.
  static constexpr int kConvergenceTicks = 2;
  /// The limits on a window of an edge table.
  static constexpr int kMinWindowWidth = 4;
  static constexpr int kMaxWindowWidth = 6;
  static constexpr int kWindowDepth = 4;
  /// The limits on the shorter side of a box, and on the cells of a half, for split rows.
  static constexpr int kMaxSplitRowWidth = 6;
  static constexpr int kMaxHalfCellCount = 25;
  /// The rows of an edge strip, and the length of the longest edge that has one.
  static constexpr int kStripDepth = 5;
  static constexpr int kMaxStripWidth = 8;

  int rowWindowWidth = 0;     ///< Of the windows on the top and bottom edges, or 0 for none.
  int columnWindowWidth = 0;  ///< Of the windows on the left and right edges, or 0 for none.
  bool splitsRows = false;
  bool hasRowStrips = false;     ///< On the top and bottom edges.
  bool hasColumnStrips = false;  ///< On the left and right edges.
  /// Dominance order is by cell count and then by bits. Otherwise it is by bits alone.
  bool ordersByCellCount = true;
  /// Seeds are pruned only while the worst of the top seeds has at least this objective value.
  std::int64_t minThreshold = 0;

  [[nodiscard]] bool hasStrips() const { return hasRowStrips || hasColumnStrips; }
  [[nodiscard]] bool isEnabled() const {
    return rowWindowWidth > 0 || columnWindowWidth > 0 || splitsRows || hasStrips();
  }

  bool operator==(const PruningPlan&) const = default;
};

/// The choices that a search keeps from its first chunk to its last, on every machine. From format
/// 4 a document stores them, so the heuristics that make them can change in any release.
struct SearchPlan {
  static constexpr int kFirstStoredVersion = 4;
  static constexpr int kLatestFormatVersion = 4;

  int formatVersion = kLatestFormatVersion;
  ChunkPlan chunks{};
  PruningPlan pruning{};
  /// A game on the plane is abandoned once a glider has escaped, and is not counted as unsettled.
  bool skipsEscapes = false;
  /// A seed with an isolated cell may be pruned, and is not counted as unsettled.
  bool skipsIsolatedCells = false;
  bool usesCellLists = false;  ///< The seed source is that of makeCellListSeedSource().

  bool operator==(const SearchPlan&) const = default;
};

/// The plan of a new search.
[[nodiscard]] SearchPlan choosePlan(const SeedSource& source);

/// The plan that a document of format 1, 2 or 3 implies. Throws BadArgument if that format cannot
/// hold the problem.
[[nodiscard]] SearchPlan getLegacyPlan(int formatVersion, const SeedSource& source);

/// Throws BadArgument, with the value, unless `plan` gives exact results for `source`.
void validatePlan(const SearchPlan& plan, const SeedSource& source);

}  // namespace lifesearch
