#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "engine/plane/plane_game.h"
#include "engine/rule.h"
#include "engine/size.h"
#include "engine/universe.h"
#include "search/problem/objective.h"
#include "search/problem/symmetry.h"

namespace lifesearch {

/// The seeds that differ from a base pattern in at most `maxChangeCount` cells, all of them in the
/// box and within kMargin cells of the pattern's bounding box.
struct Mutation {
  static constexpr int kMargin = 2;

  std::vector<std::string> rows;  ///< The base pattern: rows of '*' and '.' that fill the box.
  int maxChangeCount = 1;

  bool operator==(const Mutation&) const = default;
};

class SeedListInput;

/// The identity of a file of seeds. See setSeedList().
struct SeedList {
  /// The entry count of a stream that has not ended, which is also the limit.
  static constexpr std::uint64_t kUnknownEntryCount = (std::uint64_t{1} << 44) - 1;

  std::uint64_t entryCount = kUnknownEntryCount;  ///< Includes invalid entries.
  std::uint64_t byteCount = 0;
  std::uint32_t checksum = 0;              ///< CRC-32.
  std::shared_ptr<SeedListInput> input{};  ///< Null in a problem that was read from a document.

  [[nodiscard]] bool isLengthKnown() const { return entryCount != kUnknownEntryCount; }

  /// The box of a problem with a seed list. Each seed has a frame of its own, centred on the grid.
  [[nodiscard]] static Size getBox(Size grid) { return grid == Size{} ? Size{1, 1} : grid; }

  bool operator==(const SeedList& other) const {
    return entryCount == other.entryCount && byteCount == other.byteCount &&
           checksum == other.checksum;
  }
};

/// Exactly the parameters that determine the result of a search.
struct Problem {
  static constexpr int kMaxSide = 1024;
  static constexpr int kMaxTop = 100'000;
  /// The sample size of a time-limited sample: larger than any machine can evaluate.
  static constexpr std::uint64_t kUnboundedSampleSize = 1'000'000'000'000'000;

  Size box{};
  Size grid{};  ///< Empty for a search on the plane.
  Rule rule{};
  Border border = Border::dead;
  Objective objective = kBirths;

  std::optional<Fate> fate{};
  std::optional<std::int64_t> period{};
  /// Apgcodes or classes ("xp3", "xq") that the game must all leave, with commas between them.
  std::optional<std::string> contains{};
  /// The apgcode of the object or constellation that must be the whole final pattern.
  std::optional<std::string> becomes{};
  /// A pattern that some whole generation must equal, as rows such as ".**/**./.*.".
  std::optional<std::string> reaches{};
  int top = 1;
  bool distinct = false;  ///< List only the best seed for each multiset of final objects.
  bool census = false;
  bool objects = false;  ///< Count each object, and the seeds that leave it.

  std::optional<int> maxCells{};
  std::optional<Symmetry> symmetry{};
  std::optional<std::uint64_t> sample{};
  std::uint64_t randomSeed = 0;
  /// Rows that fill the box, with '?' for a free cell and '*' or '.' for a fixed one. May be empty.
  std::vector<std::string> seedTemplate{};
  std::optional<Mutation> mutation{};
  std::optional<SeedList> seedList{};

  /// On the plane, a longer game is unsettled. The limit for grids changes no result, so it is in
  /// RunOptions.
  std::int64_t maxTicks = kDefaultPlaneTicks;

  [[nodiscard]] bool isOnPlane() const { return grid == Size{}; }

  /// True if the seeds are the user's, rather than those of a plain box.
  [[nodiscard]] bool hasOwnSeeds() const { return !seedTemplate.empty() || mutation || seedList; }

  /// True if the seeds come from a list that can be read only once.
  [[nodiscard]] bool isStreamed() const { return seedList && !seedList->isLengthKnown(); }

  /// The limit on the size of a seed's rows.
  [[nodiscard]] Size getMaxSeedSize() const {
    return seedList && isOnPlane() ? Size{kMaxSide, kMaxSide} : box;
  }

  /// Throws BadArgument if a value is out of range, or if two contradict each other.
  void validate() const;

  /// True if a game passes the filters other than the targets (see passesAllFilters()). An
  /// unsettled one passes only if `fate` is unsettled.
  [[nodiscard]] bool passesFilters(const Outcome& outcome, const ObjectCounts& finalObjects) const;

  /// The overload for grids, where only the fate and period filters apply.
  [[nodiscard]] bool passesFilters(Fate actualFate, std::int64_t actualPeriod) const {
    return fate.value_or(actualFate) == actualFate && period.value_or(actualPeriod) == actualPeriod;
  }

  /// True if a filter can exclude a seed that has a score.
  [[nodiscard]] bool isFiltered() const {
    return fate || period || contains || hasTarget() || (seedList && maxCells);
  }

  /// True if the result depends on which objects the games leave.
  [[nodiscard]] bool needsObjects() const { return contains || distinct || objects; }

  /// True if a filter compares whole generations with a pattern.
  [[nodiscard]] bool hasTarget() const { return becomes || reaches; }

  /// A game on the plane that exceeds these limits is unsettled.
  [[nodiscard]] PlaneLimits getPlaneLimits() const { return {maxTicks, box.getArea()}; }

  [[nodiscard]] Universe getUniverse() const {
    return {rule, border, isOnPlane() ? std::nullopt : std::optional(grid)};
  }

  void setUniverse(const Universe& universe) {
    rule = universe.rule;
    border = universe.border;
    grid = universe.grid.value_or(Size{});
  }

  /// The live cells of a seed given as `rows` of '*' and '.', with the box's corner at `corner`.
  [[nodiscard]] static std::vector<Cell> parseSeedCells(const std::vector<std::string>& rows,
                                                        Cell corner = {0, 0});

  /// The live cells of a seed given as `rows` of '*' and '.', centred on the grid.
  [[nodiscard]] std::vector<Cell> placeSeedCells(const std::vector<std::string>& rows) const;

  /// A World of size `grid`, with the seed given as `rows` of '*' and '.' in its box.
  [[nodiscard]] World makeWorld(const std::vector<std::string>& rows) const;

  bool operator==(const Problem&) const = default;
};

}  // namespace lifesearch
