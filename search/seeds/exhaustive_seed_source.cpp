#include "search/seeds/enumeration.h"
#include "search/seeds/seed_source.h"

namespace lifesearch {
namespace {

/// Converts `limit` to the limit on the live cells that are not fixed.
CellLimit subtractFixedCells(CellLimit limit, const SeedEncoding& encoding) {
  if (limit.maxCellCount) *limit.maxCellCount -= static_cast<int>(encoding.getBaseCells().size());
  return limit;
}

/// Every seed of the box or template that has the requested symmetry and meets a CellLimit.
/// One representative of each set of symmetric images is enumerated.
class ExhaustiveSeedSource final : public SeedSource {
 public:
  ExhaustiveSeedSource(const Problem& problem, CellLimit limit)
      : SeedSource(problem, makeBoxEncoding(problem)),
        enumeration_(getEncoding(), subtractFixedCells(limit, getEncoding())) {}

  [[nodiscard]] std::uint64_t getSeedCount() const override { return enumeration_.getSeedCount(); }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    enumeration_.enumerateSeeds(begin, end, batch);
  }

  [[nodiscard]] std::unique_ptr<SeedSource> makeLevel(int cellCount) const override {
    return makeExhaustiveLevel(getProblem(), cellCount);
  }

  [[nodiscard]] PruningCapabilities getPruningCapabilities() const override {
    const Problem& problem = getProblem();
    const bool hasEveryPattern = !problem.maxCells && !problem.symmetry && !problem.isOnPlane() &&
                                 getEncoding().isPlainBox();
    return {.supportsEquivalencePruning = hasEveryPattern,
            .supportsRedundantCellPruning = hasEveryPattern};
  }

  [[nodiscard]] Ranking getRanking() const override {
    if (getProblem().maxCells) return {};
    return OrbitRanking{getEncoding().getSymmetries()};
  }

  [[nodiscard]] std::uint64_t getMaxBlockSize() const override {
    return getProblem().maxCells ? 1 << 17 : 1 << 20;
  }

  /// Without `maxCells` the runs are long, and use negligible memory.
  [[nodiscard]] std::uint64_t getBatchRankCount() const override {
    return getProblem().maxCells ? SeedSource::getBatchRankCount() : 1 << 20;
  }

 private:
  Enumeration enumeration_;
};

}  // namespace

std::unique_ptr<SeedSource> makeExhaustiveSeedSource(const Problem& problem, int /*format*/) {
  return std::make_unique<ExhaustiveSeedSource>(problem, CellLimit{problem.maxCells});
}

std::unique_ptr<SeedSource> makeExhaustiveLevel(const Problem& problem, int cellCount) {
  return std::make_unique<ExhaustiveSeedSource>(problem, CellLimit{cellCount, true});
}

}  // namespace lifesearch
