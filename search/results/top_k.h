#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "engine/outcome.h"

namespace lifesearch {

/// A seed with its exact objective value. The order is total, so the winners do not depend on
/// thread count or timing.
struct RankedSeed {
  std::int64_t objectiveValue =
      0;  ///< Objective::computeScore() converts it to the displayed score.
  int cellCount = 0;
  std::vector<std::string> rows;  ///< Its first symmetric image, as rows of '*' and '.'.
  std::uint64_t index = 0;        ///< Of a top seed in a seed list, from 1. Otherwise 0.
  /// Its final objects, for a top seed of a search with Problem::distinct.
  std::optional<ObjectCounts> objects{};

  /// Best first: higher `objectiveValue`, then lower `cellCount`, then `rows` lexicographically,
  /// then `index`.
  bool operator<(const RankedSeed& other) const {
    return std::tie(other.objectiveValue, cellCount, rows, index) <
           std::tie(objectiveValue, other.cellCount, other.rows, other.index);
  }
  bool operator==(const RankedSeed&) const = default;
};

/// The best `capacity` distinct entries among those inserted. Of entries with equal `objects`, only
/// the best is kept.
class TopK {
 public:
  /// `threshold`, if given, is the worst entry of another full TopK. Only better entries are kept.
  explicit TopK(int capacity = 1, std::optional<RankedSeed> threshold = {})
      : capacity_(capacity), threshold_(std::move(threshold)) {}

  void insert(RankedSeed entry) {
    if (threshold_ && !(entry < *threshold_)) return;
    if (entry.objects && !replaceGroupEntry(entry, *entry.objects)) return;
    if (entries_.insert(std::move(entry)).second) trimToCapacity();
  }

  /// Inserts all entries of `other`, without copying them.
  void merge(TopK other) {
    if (!other.entriesByObjects_.empty()) {
      for (const RankedSeed& entry : other.entries_) insert(entry);
      return;
    }
    if (threshold_) {
      other.entries_.erase(other.entries_.lower_bound(*threshold_), other.entries_.end());
    }
    entries_.merge(other.entries_);
    trimToCapacity();
  }

  /// Adopts `threshold`, the worst entry of a full TopK, if it is stricter than the current one.
  void tightenThreshold(const RankedSeed& threshold) {
    if (!threshold_ || threshold < *threshold_) threshold_ = threshold;
  }

  [[nodiscard]] const std::set<RankedSeed>& getEntries() const { return entries_; }

  /// Null if there are no entries.
  [[nodiscard]] const RankedSeed* getBest() const {
    return entries_.empty() ? nullptr : &*entries_.begin();
  }

  /// The entry that a new one must rank before, or nullopt if any entry would be accepted.
  [[nodiscard]] const std::optional<RankedSeed>& getThreshold() const { return threshold_; }

 private:
  /// Returns false if an entry with the same `objects` is at least as good. Otherwise erases it.
  bool replaceGroupEntry(const RankedSeed& entry, const ObjectCounts& objects) {
    const auto [group, isNew] = entriesByObjects_.try_emplace(objects, entry);
    if (isNew) return true;
    if (!(entry < group->second)) return false;
    entries_.erase(group->second);
    group->second = entry;
    return true;
  }

  void trimToCapacity() {
    while (entries_.size() > capacity_) {
      const auto worst = entries_.extract(std::prev(entries_.end()));
      if (const auto& objects = worst.value().objects) entriesByObjects_.erase(*objects);
    }
    if (entries_.size() == capacity_) tightenThreshold(*entries_.rbegin());
  }

  std::size_t capacity_;
  std::optional<RankedSeed> threshold_;
  std::set<RankedSeed> entries_;
  std::map<ObjectCounts, RankedSeed> entriesByObjects_;
};

}  // namespace lifesearch
