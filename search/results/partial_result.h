#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/plane/growth.h"
#include "search/results/top_k.h"
#include "search/seeds/chunk_set.h"

namespace lifesearch {

/// The seeds that pass the filters and leave a given object, or that have a given growth.
struct ObjectSeeds {
  std::uint64_t seedCount = 0;
  RankedSeed smallestSeed;  ///< Its objective value is 0, so cell count decides the order.
  /// How often the object occurs in their games. 0 if unknown: formats 1 to 3 do not store it.
  std::uint64_t occurrenceCount = 0;

  /// Adds `addedCount` seeds, of which `candidate` is the first in RankedSeed order.
  void addSeeds(std::uint64_t addedCount, const RankedSeed& candidate) {
    seedCount += addedCount;
    if (smallestSeed.rows.empty() || candidate < smallestSeed) smallestSeed = candidate;
  }

  bool operator==(const ObjectSeeds&) const = default;
};

/// The seeds whose games on the plane exceed a limit, regardless of the filters.
struct UnsettledSeeds {
  static constexpr int kMaxListedCount = 100;

  std::uint64_t seedCount = 0;
  TopK smallestSeeds{
      kMaxListedCount};  ///< Objective values are 0, so cell count decides the order.
  std::map<Growth, ObjectSeeds> seedsByGrowth{};  ///< Those whose population rises linearly.
  /// `seedCount` by cell count and growth, which is Growth{} for none. Only for a plan with levels.
  std::map<std::pair<int, Growth>, std::uint64_t> countsByLevel{};
};

/// The accumulated result of a subset of a search's chunks.
struct PartialResult {
  /// May also contain seeds of unfinished chunks. That is harmless, since TopK deduplicates.
  TopK topSeeds;

  // The remaining fields describe only the finished chunks.
  ChunkSet finishedChunks{};
  std::uint64_t coveredSeedCount = 0;              ///< The sum of seed multiplicities.
  std::map<std::int64_t, std::uint64_t> census{};  ///< Passing seeds by score, if requested.
  UnsettledSeeds unsettled{};
  std::map<std::string, ObjectSeeds> objects{};  ///< By apgcode, if requested.

  /// The occurrences of all objects together.
  [[nodiscard]] std::uint64_t countOccurrences() const {
    std::uint64_t totalCount = 0;
    for (const auto& [code, object] : objects) totalCount += object.occurrenceCount;
    return totalCount;
  }

  /// The objects in display order: by descending occurrence and seed counts, then by apgcode.
  [[nodiscard]] std::vector<std::pair<std::string, ObjectSeeds>> getObjectsByFrequency() const {
    std::vector<std::pair<std::string, ObjectSeeds>> table(objects.begin(), objects.end());
    std::ranges::sort(table, [](const auto& left, const auto& right) {
      return std::tie(right.second.occurrenceCount, right.second.seedCount, left.first) <
             std::tie(left.second.occurrenceCount, left.second.seedCount, right.first);
    });
    return table;
  }

  /// Adds the result of a disjoint set of chunks. Merging is commutative and associative.
  void merge(PartialResult other) {
    topSeeds.merge(std::move(other.topSeeds));
    for (const ChunkRange range : other.finishedChunks.getRanges()) finishedChunks.add(range);
    coveredSeedCount += other.coveredSeedCount;
    if (census.size() < other.census.size()) census.swap(other.census);
    for (const auto& [score, count] : other.census) census[score] += count;
    unsettled.seedCount += other.unsettled.seedCount;
    unsettled.smallestSeeds.merge(std::move(other.unsettled.smallestSeeds));
    for (const auto& [growth, seeds] : other.unsettled.seedsByGrowth) {
      unsettled.seedsByGrowth[growth].addSeeds(seeds.seedCount, seeds.smallestSeed);
    }
    for (const auto& [key, count] : other.unsettled.countsByLevel) {
      unsettled.countsByLevel[key] += count;
    }
    for (const auto& [code, otherSeeds] : other.objects) {
      ObjectSeeds& seeds = objects[code];
      seeds.addSeeds(otherSeeds.seedCount, otherSeeds.smallestSeed);
      seeds.occurrenceCount += otherSeeds.occurrenceCount;
    }
  }
};

}  // namespace lifesearch
