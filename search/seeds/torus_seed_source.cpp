#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "search/problem/base_pattern.h"
#include "search/seeds/orbit_representative_enumerator.h"
#include "search/seeds/seed_source.h"

namespace lifesearch {
namespace {

/// Returns the number of distinct cyclic shifts along each axis. It is 1 unless the box spans the
/// torus, and also for a side of two cells, where the shift equals a reflection.
Size countTorusShifts(const Problem& problem) {
  const auto countShifts = [&](int box, int grid) {
    return problem.border == Border::torus && box == grid && box > 2 ? box : 1;
  };
  return {countShifts(problem.box.width, problem.grid.width),
          countShifts(problem.box.height, problem.grid.height)};
}

std::vector<BitPermutation> makeShiftPermutations(Size shifts, const SeedEncoding& encoding) {
  const Size box = encoding.getBox();
  std::vector<BitPermutation> permutations;
  for (int shift = 0; shift < shifts.getArea(); ++shift) {
    BitPermutation& permutation = permutations.emplace_back(box.getArea());
    for (int cell = 0; cell < box.getArea(); ++cell) {
      const int x = cell % box.width;
      const int y = cell / box.width;
      permutation[encoding.getBitIndex({x, y})] = encoding.getBitIndex(
          {(x + (shift % shifts.width)) % box.width, (y + (shift / shifts.width)) % box.height});
    }
  }
  return permutations;
}

std::vector<BitPermutation> composeWithSymmetries(const std::vector<BitPermutation>& shifts,
                                                  const SeedEncoding& encoding) {
  std::vector<BitPermutation> permutations;
  for (const BitPermutation& symmetry : encoding.getSymmetries()) {
    for (BitPermutation permutation : shifts) {
      for (int& bitIndex : permutation) bitIndex = symmetry[bitIndex];
      permutations.push_back(std::move(permutation));
    }
  }
  return permutations;
}

/// Every seed of a box that spans a torus along one axis or both. A cyclic shift preserves the
/// outcome, so one seed represents all its shifts and their symmetric images. A seed's rank equals
/// its bits.
class TorusSeedSource final : public SeedSource {
 public:
  explicit TorusSeedSource(const Problem& problem)
      : SeedSource(problem, makeBoxEncoding(problem)),
        shifts_(makeShiftPermutations(countTorusShifts(problem), getEncoding())),
        enumerator_(composeWithSymmetries(shifts_, getEncoding())) {}

  [[nodiscard]] std::uint64_t getSeedCount() const override {
    return std::uint64_t{1} << getEncoding().getBitCount();
  }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    enumerator_.enumerateSeeds(begin, end, batch);
  }

  [[nodiscard]] std::unique_ptr<SeedSource> makeLevel(int cellCount) const override {
    return makeExhaustiveLevel(getProblem(), cellCount);
  }

  [[nodiscard]] PruningCapabilities getPruningCapabilities() const override {
    return {.supportsRedundantCellPruning = true};
  }

  [[nodiscard]] Ranking getRanking() const override { return OrbitRanking{enumerator_.getGroup()}; }

  /// A top list reports shifted copies as distinct seeds.
  [[nodiscard]] std::vector<Rows> getCanonicalSeeds(SeedBits seedBits) const override {
    std::set<Rows> canonicalSeeds;
    for (const BitPermutation& shift : shifts_) {
      canonicalSeeds.insert(
          getEncoding().getCanonicalRows(std::array{applyPermutation(seedBits[0], shift)}));
    }
    return {canonicalSeeds.begin(), canonicalSeeds.end()};
  }

  /// Representatives cluster in a few blocks, so balancing the load requires many blocks.
  [[nodiscard]] std::uint64_t getMaxBlockSize() const override {
    return std::clamp<std::uint64_t>(getSeedCount() >> 12, 1 << 12, 1 << 20);
  }

  /// Gives about as many seeds per batch as a source without shifts.
  [[nodiscard]] std::uint64_t getBatchRankCount() const override {
    return std::bit_floor(shifts_.size()) << 20;
  }

 private:
  std::vector<BitPermutation> shifts_;
  OrbitRepresentativeEnumerator enumerator_;
};

}  // namespace

std::unique_ptr<SeedSource> makeTorusSeedSource(const Problem& problem, int formatVersion) {
  const bool isUnconstrained = !problem.maxCells && !problem.symmetry &&
                               getCellMask(problem).empty() && problem.box.getArea() < 64;
  if (formatVersion < 2 || !isUnconstrained || countTorusShifts(problem).getArea() == 1) {
    return nullptr;
  }
  return std::make_unique<TorusSeedSource>(problem);
}

}  // namespace lifesearch
