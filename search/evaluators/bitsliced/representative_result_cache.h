#pragma once

#include <bitset>
#include <cstdint>
#include <unordered_map>

#include "search/evaluators/bitsliced/kernel.h"

namespace lifesearch {

/// The results of games that could reach the threshold, keyed by global seed index, for their
/// duplicates to look up. An absent game could not reach it, so neither can its duplicates.
class RepresentativeResultCache {
 public:
  /// The lowest global seed index that the cache covers.
  [[nodiscard]] std::uint64_t getFirstGlobalIndex() const { return firstGlobalIndex_; }
  [[nodiscard]] std::size_t size() const { return results_.size(); }

  /// Removes all entries. The cache then covers the indices from `firstGlobalIndex` on.
  void reset(std::uint64_t firstGlobalIndex) {
    firstGlobalIndex_ = firstGlobalIndex;
    results_.clear();
    presenceFilter_.reset();
  }

  /// Removes the entries whose bound is below `minValue`.
  void eraseBelow(std::int64_t minValue) {
    if (std::erase_if(results_, [&](const auto& entry) { return entry.second.bound < minValue; }) >
        0) {
      presenceFilter_.reset();
      for (const auto& entry : results_) presenceFilter_.set(entry.first % presenceFilter_.size());
    }
  }

  void insert(std::uint64_t globalIndex, const TerminatedLane& result) {
    results_.emplace(globalIndex, result);
    presenceFilter_.set(globalIndex % presenceFilter_.size());
  }

  /// Returns null if `globalIndex` has no entry.
  [[nodiscard]] const TerminatedLane* find(std::uint64_t globalIndex) const {
    if (!presenceFilter_[globalIndex % presenceFilter_.size()]) return nullptr;
    const auto entry = results_.find(globalIndex);
    return entry != results_.end() ? &entry->second : nullptr;
  }

 private:
  std::uint64_t firstGlobalIndex_ = 1;
  std::unordered_map<std::uint64_t, TerminatedLane> results_;
  /// A one-hash Bloom filter that avoids nearly all lookups in results_ and fits in the CPU cache.
  std::bitset<std::size_t{1} << 17> presenceFilter_;
};

}  // namespace lifesearch
