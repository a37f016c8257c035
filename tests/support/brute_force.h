#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "search/results/result.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// A search result in a form that GoogleTest can compare and print.
struct ComparableResult {
  std::uint64_t covered = 0;
  std::vector<std::string> topSeeds;  ///< As "596 ***/.**/***".
  std::map<std::int64_t, std::uint64_t> census;
  std::uint64_t unsettled = 0;
  std::vector<std::string> firstUnsettled{};  ///< As "0 ***/.**/***".
  std::map<std::string, std::string>
      objects{};  ///< By apgcode: seed count, first seed, occurrences.

  bool operator==(const ComparableResult&) const = default;
};

std::ostream& operator<<(std::ostream& out, const ComparableResult& comparable);
std::ostream& operator<<(std::ostream& out, const Problem& problem);

/// Returns every seed of `problem`, which must not be a sample.
[[nodiscard]] std::set<Rows> enumerateAllSeeds(const Problem& problem);

/// Two seeds have equal keys exactly if a top list shows only the first of them.
[[nodiscard]] Rows computeEquivalenceKey(const Rows& seed, const Problem& problem);

[[nodiscard]] ComparableResult makeComparableResult(const Result& result);

/// Simulates every seed separately, sharing no code with the seed spaces or the evaluators. Does
/// not support samples. On a grid, throws GameTooLong past `maxTicks`, as a search does.
[[nodiscard]] ComparableResult searchByBruteForce(const Problem& problem,
                                                  std::int64_t maxTicks = kDefaultMaxTicks);

}  // namespace lifesearch
