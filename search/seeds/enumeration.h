#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/seeds/seed_batch.h"
#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// Returns the binomial coefficients C(n, k) for k from 0 to min(n, maxK).
[[nodiscard]] std::vector<std::uint64_t> computeBinomials(int n, int maxK);

/// The cell counts of a set of seeds.
struct CellLimit {
  std::optional<int> maxCellCount;
  bool isExact = false;  ///< If true, a seed has no fewer cells either.
};

/// The seeds of an encoding whose set bits meet a CellLimit, ranked by their bits as a number.
class Enumeration {
 public:
  enum class Extent : std::uint8_t { any, touchingEverySide };

  /// Embeds the seeds of a small box in a larger one.
  struct Placement {
    std::vector<int> bitMapping;  ///< The target of each seed bit. Empty for the identity.
    int copyCount = 1;            ///< Scales every multiplicity.
  };

  /// Throws BadArgument if there are 2^64 seeds or more. `encoding` must outlive this.
  Enumeration(const SeedEncoding& encoding, CellLimit limit, Extent extent = Extent::any);

  [[nodiscard]] std::uint64_t getSeedCount() const {
    return countCompletions(getOrbitCount(), getRootConstraint());
  }

  /// Adds to `batch` the seeds of ranks [begin, end) that are minimal among their symmetric images.
  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch,
                      const Placement& placement = {{}, 1}) const;

 private:
  class DepthFirstEnumerator;
  class SubtreeLister;

  /// The constraint on the seed bits that are still unassigned.
  struct EnumerationConstraint {
    int maxCellCount = 0;
    unsigned sideMask = 0;  ///< A bit for each side of the box that they must touch.
  };

  [[nodiscard]] int getOrbitCount() const { return static_cast<int>(encoding_.getOrbits().size()); }
  [[nodiscard]] EnumerationConstraint getRootConstraint() const {
    return {maxCellCount_, requiredSideMask_};
  }
  [[nodiscard]] std::size_t getTableIndex(int orbitCount, EnumerationConstraint constraint) const {
    return (((static_cast<std::size_t>(orbitCount) * (requiredSideMask_ + 1)) +
             constraint.sideMask) *
            (maxCellCount_ + 1)) +
           constraint.maxCellCount;
  }

  /// Returns the number of assignments of the lowest `orbitCount` orbits that meet `constraint`.
  [[nodiscard]] std::uint64_t countCompletions(int orbitCount,
                                               EnumerationConstraint constraint) const {
    return completionCounts_[getTableIndex(orbitCount, constraint)];
  }

  void addBitCompletions(int orbitCount, int bitIndex);

  const SeedEncoding& encoding_;
  int maxCellCount_;
  bool isExact_;
  unsigned requiredSideMask_;
  std::vector<unsigned> sideMaskByBit_;
  std::vector<int> orbitCountByBit_;  ///< The number of orbits up to and including that of a bit.
  /// For each side mask, the bits with one cell that touches all those sides, in ascending order.
  std::vector<std::vector<int>> bitsBySideMask_;
  std::vector<std::uint64_t> completionCounts_;
};

}  // namespace lifesearch
