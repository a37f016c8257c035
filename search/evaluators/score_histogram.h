#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace lifesearch {

/// Counts seeds by score. addSeeds() is called for every seed, so low scores need no map lookup.
class ScoreHistogram {
 public:
  void addSeeds(std::int64_t score, int seedCount) {
    (score < std::ssize(denseCounts_) ? denseCounts_[score] : getOrCreateBin(score)) += seedCount;
  }

  [[nodiscard]] std::map<std::int64_t, std::uint64_t> getCounts() const {
    std::map<std::int64_t, std::uint64_t> countByScore;
    for (std::int64_t score = 0; score < std::ssize(denseCounts_); ++score) {
      if (denseCounts_[score] > 0) {
        countByScore.emplace_hint(countByScore.end(), score, denseCounts_[score]);
      }
    }
    countByScore.insert_range(sparseCounts_);
    return countByScore;
  }

 private:
  /// Lower scores are counted in an array. A higher limit would avoid more map lookups, but the
  /// whole array is scanned after each batch.
  static constexpr std::int64_t kDenseScoreLimit = 1 << 14;

  [[gnu::cold]] std::uint64_t& getOrCreateBin(std::int64_t score) {
    if (score >= kDenseScoreLimit) return sparseCounts_[score];
    denseCounts_.resize(score + 1);
    return denseCounts_[score];
  }

  std::vector<std::uint64_t> denseCounts_;
  std::map<std::int64_t, std::uint64_t> sparseCounts_;
};

}  // namespace lifesearch
