#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/winner.h"
#include "search/problem/problem.h"

// The filters whose values are objects or patterns. They apply only on the plane.

namespace lifesearch {

struct PatternFilter {
  const char* name;  ///< Its option, and its key in a document.
  std::optional<std::string> Problem::* value;
  bool isList;    ///< The value has commas between items, which must all hold.
  bool isTarget;  ///< The value is a pattern that a whole generation must equal.
  /// Returns the canonical item for a name, an apgcode or rows. Throws BadArgument if invalid.
  std::string (*normalizeText)(std::string_view text, const Rule& rule);
  /// The same for the cells of a pattern. An error message begins with `subject`.
  std::string (*normalizeCells)(std::span<const Cell> cells, const Rule& rule,
                                std::string_view subject);
};

extern const std::array<PatternFilter, 3> kPatternFilters;

/// Returns the canonical form of `value`, in which a list is sorted and has no duplicates.
[[nodiscard]] std::string normalizeFilterValue(const PatternFilter& filter, std::string_view value,
                                               const Rule& rule);

/// True if `value` has the syntax of a canonical value.
[[nodiscard]] bool isValidFilterValue(const PatternFilter& filter, std::string_view value);

/// Returns text such as ", contains pond, contains toad, reaches pi".
[[nodiscard]] std::string describePatternFilters(const Problem& problem);

/// True if each apgcode or class ("xp3", "xq") in the list `queries` matches one of `objects`.
[[nodiscard]] bool containsAllObjects(const ObjectCounts& objects, std::string_view queries);

/// Reduces `objects` to the first match of each item of `queries`, with a count of 1.
[[nodiscard]] ObjectCounts selectMatchingObjects(const ObjectCounts& objects,
                                                 std::string_view queries);

/// True if the game with `outcome` reaches the targets of `becomes` and `reaches`. Calls `getSeed`
/// only if `outcome` does not decide it. Thread-safe.
[[nodiscard]] bool reachesTargets(const Problem& problem, const Outcome& outcome,
                                  const std::function<std::vector<Cell>()>& getSeed);

/// True if no game that has a spaceship for ever can pass the filters of `problem`.
[[nodiscard]] bool excludesSpaceships(const Problem& problem);

/// True if the simulated seed `game` passes every filter of `problem`.
[[nodiscard]] bool passesAllFilters(const Problem& problem, const Winner& game);

}  // namespace lifesearch
