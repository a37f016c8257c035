#include <algorithm>
#include <bit>
#include <cassert>

#include "search/problem/base_pattern.h"
#include "search/seeds/cell_list.h"
#include "search/seeds/enumeration.h"
#include "search/seeds/seed_source.h"

namespace lifesearch {
namespace {

/// Every shape that fits the box, once. A shape is a seed up to translation, rotation and
/// reflection, which preserve the outcome on the plane. Shapes are ranked by their *frame*, or
/// bounding rectangle, and then as the seeds that touch all four sides of that frame.
///
/// A symmetry about one axis allows translations along that axis. The other symmetries allow none.
class PlaneSeedSource final : public SeedSource {
 public:
  PlaneSeedSource(const Problem& problem, SeedEncoding encoding, CellLimit limit)
      : SeedSource(problem, std::move(encoding)),
        box_(problem.box),
        symmetry_(problem.symmetry),
        limit_(limit),
        seedCount_(getEncoding().isCellList() ? countSeedsWithin(box_)
                                              : Enumeration(getEncoding(), limit).getSeedCount()),
        rankCount_(countSeedsWithin({})) {
    std::vector<std::uint64_t> countCache(box_.getArea() + 1);
    for (int height = 1; height <= box_.height; ++height) {
      for (int width = 1; width <= box_.width; ++width) {
        const Size size{width, height};
        const std::uint64_t count =
            countCopies(size) > 0 ? countSeedsTouchingAllSides(size, countCache) : 0;
        if (count > 0) frames_.push_back({size, rankCount_, rankCount_ + count});
        rankCount_ += count;
      }
    }
  }

  [[nodiscard]] std::uint64_t getSeedCount() const override { return seedCount_; }
  [[nodiscard]] std::uint64_t getRankCount() const override { return rankCount_; }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    if (begin < countSeedsWithin({})) {
      batch.addSeed(std::vector<std::uint64_t>(getEncoding().getWordCount()), 1);
    }
    for (auto frame = std::ranges::upper_bound(frames_, begin, {}, &Frame::end);
         frame != frames_.end() && frame->begin < end; ++frame) {
      const RankRange ranks{std::max(begin, frame->begin) - frame->begin, end - frame->begin};
      if (getEncoding().isCellList()) {
        enumerateCellLists(frame->size, limit_, ranks, countCopies(frame->size), batch);
        continue;
      }
      const SeedEncoding frameEncoding =
          makeBoxEncoding({.box = frame->size, .symmetry = symmetry_});
      const Enumeration shapes(frameEncoding, limit_, Enumeration::Extent::touchingEverySide);
      assert(shapes.getSeedCount() == frame->end - frame->begin);
      shapes.enumerateSeeds(ranks.begin, ranks.end, batch, makePlacement(frameEncoding));
    }
  }

  [[nodiscard]] std::unique_ptr<SeedSource> makeLevel(int cellCount) const override {
    return std::make_unique<PlaneSeedSource>(getProblem(), getEncoding(),
                                             CellLimit{cellCount, true});
  }

  [[nodiscard]] std::uint64_t getMaxBlockSize() const override { return 1 << 18; }

  /// Only one rank in four or eight yields a seed.
  [[nodiscard]] std::uint64_t getBatchRankCount() const override {
    return 2 * SeedSource::getBatchRankCount();
  }

 private:
  struct Frame {
    Size size;
    std::uint64_t begin = 0;  ///< Its first rank.
    std::uint64_t end = 0;
  };

  /// Returns the number of positions in the box at which `frame` preserves the symmetry.
  [[nodiscard]] int countPositions(Size frame) const {
    if (!frame.fitsIn(box_)) return 0;
    const int columnCount = box_.width - frame.width + 1;
    const int rowCount = box_.height - frame.height + 1;
    if (symmetry_ == Symmetry::d2Plus) return columnCount % 2 == 1 ? rowCount : 0;
    if (symmetry_ == Symmetry::d2Minus) return rowCount % 2 == 1 ? columnCount : 0;
    if (symmetry_ == Symmetry::d2Cross) return frame.isSquare() ? rowCount : 0;
    return columnCount * rowCount;
  }

  /// Returns the number of positions that `frame` represents. A wide frame includes its transpose.
  [[nodiscard]] int countCopies(Size frame) const {
    const int transposedCount =
        symmetry_ || frame.isSquare() ? 0 : countPositions({frame.height, frame.width});
    return transposedCount > 0 && frame.width < frame.height
               ? 0
               : countPositions(frame) + transposedCount;
  }

  /// The number of seeds in a rectangle, whatever sides they touch.
  [[nodiscard]] std::uint64_t countSeedsWithin(Size size) const {
    if (size.width <= 0 || size.height <= 0) {
      return limit_.isExact && limit_.maxCellCount > 0 ? 0 : 1;
    }
    int unpairedCellCount = size.getArea();  // The others come in mirrored pairs.
    if (symmetry_ == Symmetry::d2Plus) unpairedCellCount = size.width % 2 * size.height;
    if (symmetry_ == Symmetry::d2Minus) unpairedCellCount = size.height % 2 * size.width;
    if (symmetry_ == Symmetry::d2Cross) unpairedCellCount = size.width;
    const int maxCellCount = limit_.maxCellCount.value_or(size.getArea());
    const std::vector<std::uint64_t> unpairedCounts =
        computeBinomials(unpairedCellCount, maxCellCount);
    const std::vector<std::uint64_t> pairCounts =
        computeBinomials((size.getArea() - unpairedCellCount) / 2, maxCellCount / 2);
    std::uint64_t count = 0;
    for (int i = 0; i < std::ssize(pairCounts); ++i) {
      for (int j = 0; j < std::ssize(unpairedCounts) && (2 * i) + j <= maxCellCount; ++j) {
        if (!limit_.isExact || (2 * i) + j == maxCellCount) {
          count += pairCounts[i] * unpairedCounts[j];
        }
      }
    }
    return count;
  }

  /// Counts the seeds that touch every side of `frame`, by inclusion-exclusion: a seed that misses
  /// a side lies in the frame trimmed at that side. A reflection symmetry identifies two sides.
  /// Without a symmetry, `countCache` holds countSeedsWithin() by area, or 0.
  [[nodiscard]] std::uint64_t countSeedsTouchingAllSides(
      Size frame, std::span<std::uint64_t> countCache) const {
    std::vector<Size> trims = {{1, 0}, {1, 0}, {0, 1}, {0, 1}};
    if (symmetry_ == Symmetry::d2Plus) trims = {{2, 0}, {0, 1}, {0, 1}};
    if (symmetry_ == Symmetry::d2Minus) trims = {{0, 2}, {1, 0}, {1, 0}};
    if (symmetry_ == Symmetry::d2Cross) trims = {{1, 1}, {1, 1}};
    std::uint64_t count = 0;
    for (unsigned missedSideMask = 0; missedSideMask >> trims.size() == 0; ++missedSideMask) {
      Size trimmed = frame;
      for (unsigned remaining = missedSideMask; remaining != 0; remaining &= remaining - 1) {
        const Size trim = trims[std::countr_zero(remaining)];
        trimmed = {trimmed.width - trim.width, trimmed.height - trim.height};
      }
      std::uint64_t& withinCount =
          countCache[std::max(trimmed.width, 0) * std::max(trimmed.height, 0)];
      if (symmetry_ || withinCount == 0) withinCount = countSeedsWithin(trimmed);
      count += std::popcount(missedSideMask) % 2 == 0 ? withinCount : -withinCount;
    }
    return count;
  }

  /// Centres the frame of `frameEncoding` in the box, which preserves any symmetry.
  [[nodiscard]] Enumeration::Placement makePlacement(const SeedEncoding& frameEncoding) const {
    const Size frame = frameEncoding.getBox();
    if (frame == box_) return {};
    const Cell corner = frame.getCentredOrigin(box_);
    std::vector<int> bitMapping(frameEncoding.getBitCount());
    for (int y = 0; y < frame.height; ++y) {
      for (int x = 0; x < frame.width; ++x) {
        bitMapping[frameEncoding.getBitIndex({x, y})] =
            getEncoding().getBitIndex({corner.getX() + x, corner.getY() + y});
      }
    }
    return {std::move(bitMapping), countCopies(frame)};
  }

  Size box_;
  std::optional<Symmetry> symmetry_;
  CellLimit limit_;
  std::uint64_t seedCount_;
  std::uint64_t rankCount_;  ///< The empty seed has no frame. If `limit_` allows it, it is rank 0.
  std::vector<Frame> frames_;
};

}  // namespace

std::unique_ptr<SeedSource> makePlaneSeedSource(const Problem& problem, int /*format*/) {
  const bool hasTranslations = !problem.symmetry || problem.symmetry == Symmetry::d2Plus ||
                               problem.symmetry == Symmetry::d2Minus ||
                               problem.symmetry == Symmetry::d2Cross;
  if (!problem.isOnPlane() || !hasTranslations || !getCellMask(problem).empty()) return nullptr;
  return std::make_unique<PlaneSeedSource>(problem, makeBoxEncoding(problem),
                                           CellLimit{problem.maxCells});
}

bool supportsCellLists(const Problem& problem) {
  constexpr int kMaxBitmapArea = 256;
  if (!problem.isOnPlane() || problem.symmetry || problem.sample || problem.hasOwnSeeds() ||
      problem.box.getArea() <= kMaxBitmapArea || !problem.maxCells ||
      *problem.maxCells > kMaxCellListLength) {
    return false;
  }
  // A larger space is left to Enumeration, which detects an overflow of the seed count exactly.
  double seedCount = 1;
  for (int i = 0; i < *problem.maxCells; ++i) seedCount *= (problem.box.getArea() - i) / (i + 1.0);
  return seedCount < 0x1p63;
}

std::unique_ptr<SeedSource> makeCellListSeedSource(const Problem& problem) {
  return std::make_unique<PlaneSeedSource>(
      problem, SeedEncoding::makeCellListEncoding(problem.box, problem.maxCells.value_or(0)),
      CellLimit{problem.maxCells});
}

}  // namespace lifesearch
