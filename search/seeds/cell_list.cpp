#include "search/seeds/cell_list.h"

#include <algorithm>
#include <array>
#include <compare>
#include <ranges>

#include "engine/transform.h"

namespace lifesearch {
namespace {

constexpr int kListCoordinateBitCount = 10;
constexpr int kListSlotBitCount = (2 * kListCoordinateBitCount) + 1;
static_assert(Problem::kMaxSide <= 1 << kListCoordinateBitCount);

/// Orders cells row by row, and is never 0.
std::uint32_t encodeSlot(Cell cell) {
  return (((1 << kListCoordinateBitCount) | cell.getY()) << kListCoordinateBitCount) | cell.getX();
}

/// The cells of a frame that touch the same sides: a corner, an edge or the interior.
struct FrameRegion {
  int left = 0;
  int top = 0;
  Size size;
  unsigned sideMask = 0;
};

/// Ranks seeds by their cell count in each region, and then by their cells. The counts decide which
/// sides a seed touches, so no time is spent on other seeds. Checkpoints rely on this order.
class CellListEnumerator {
 public:
  CellListEnumerator(Size frame, CellLimit limit, RankRange ranks, int copyCount, SeedBatch& batch)
      : frame_(frame),
        isExact_(limit.isExact),
        ranks_(ranks),
        copyCount_(copyCount),
        batch_(batch) {
    struct Interval {
      int begin;
      int length;
      unsigned sideMask;
    };
    const auto splitSide = [](int side) {
      return std::array<Interval, 3>{{{0, 1, side == 1 ? 3U : 1U},
                                      {side - 1, side == 1 ? 0 : 1, 2},
                                      {1, std::max(side - 2, 0), 0}}};
    };
    for (int i = 0; i < kRegionCount; ++i) {
      const Interval columns = splitSide(frame.width)[i % 3];
      const Interval rows = splitSide(frame.height)[i / 3];
      regions_[i] = {columns.begin,
                     rows.begin,
                     {columns.length, rows.length},
                     columns.sideMask | (rows.sideMask << 2)};
    }
  }

  /// Distributes up to `freeCount` more cells among the regions from `regionIndex`. The cells so
  /// far touch `sideMask`, and can be placed in `placementCount` ways.
  // NOLINTNEXTLINE(*-recursion)
  void distributeCells(int regionIndex, int freeCount, unsigned sideMask,
                       std::uint64_t placementCount) {
    if (sideMask == 0b1111 && (freeCount == 0 || !isExact_)) placeCells(0, 0, placementCount);
    for (; regionIndex < kRegionCount && freeCount > 0; ++regionIndex) {
      const FrameRegion& region = regions_[regionIndex];
      const int previousCount = cellCount_;
      for (int count = 1; count <= std::min(freeCount, region.size.getArea()); ++count) {
        for (int i = 0; i < count; ++i) slots_[previousCount + i] = {&region, count - 1 - i};
        cellCount_ = previousCount + count;
        distributeCells(regionIndex + 1, freeCount - count, sideMask | region.sideMask,
                        placementCount * countSubsets(region.size.getArea(), count));
      }
      cellCount_ = previousCount;
    }
  }

 private:
  static constexpr int kRegionCount = 9;

  struct Slot {
    const FrameRegion* region = nullptr;
    int followingCount = 0;  ///< The number of later slots in the same region.
  };

  /// C(n, k), in steps that overflow only if the result does.
  static std::uint64_t countSubsets(std::uint64_t n, std::uint64_t k) {
    if (k <= 1) return k == 0 ? 1 : n;
    std::uint64_t count = n;
    for (std::uint64_t i = 2; i <= k; ++i) {
      count = (count / i * (n + 1 - i)) + (count % i * (n + 1 - i) / i);
    }
    return count;
  }

  /// Visits the `placementCount` placements of the slots from `slotIndex`, which start at `rank_`.
  /// Within a region, indices decrease. That of this slot is below `endIndex`, unless that is 0.
  // NOLINTNEXTLINE(*-recursion)
  void placeCells(int slotIndex, int endIndex, std::uint64_t placementCount) {
    const std::uint64_t firstRank = rank_;
    if (firstRank + placementCount <= ranks_.begin || firstRank >= ranks_.end) {
      rank_ += placementCount;
      return;
    }
    if (slotIndex == cellCount_) {
      addIfMinimal();
      ++rank_;
      return;
    }
    const auto [region, followingCount] = slots_[slotIndex];
    if (endIndex == 0) endIndex = region->size.getArea();
    const std::uint64_t laterCount = placementCount / countSubsets(endIndex, followingCount + 1);
    const auto getFirstRank = [&](int index) {
      return firstRank + (laterCount * countSubsets(index, followingCount + 1));
    };
    int index = followingCount;
    if (firstRank < ranks_.begin) {
      index = *std::ranges::partition_point(std::views::iota(index, endIndex), [&](int i) {
        return getFirstRank(i + 1) <= ranks_.begin;
      });
      rank_ = getFirstRank(index);
    }
    for (; index < endIndex && rank_ < ranks_.end; ++index) {
      cells_[slotIndex] = {region->left + (index % region->size.width),
                           region->top + (index / region->size.width)};
      placeCells(slotIndex + 1, followingCount > 0 ? index : 0,
                 laterCount * countSubsets(index, followingCount));
    }
    rank_ = firstRank + placementCount;
  }

  /// Returns the sorted slots of the image of `cells_` under `transform`.
  [[nodiscard]] std::array<std::uint32_t, kMaxCellListLength> computeImage(
      Transform transform) const {
    std::array<std::uint32_t, kMaxCellListLength> image{};
    for (int i = 0; i < cellCount_; ++i) {
      std::uint32_t slot = encodeSlot(transform(cells_[i], frame_));
      for (int j = 0; j <= i; ++j) {
        const std::uint32_t smaller = std::min(image[j], slot);
        image[j] = std::max(image[j], slot);
        slot = smaller;
      }
    }
    return image;
  }

  void addIfMinimal() {
    const auto seed = computeImage({});
    const int transformCount = frame_.isSquare() ? 8 : 4;
    int stabilizerSize = 1;
    for (int i = 1; i < transformCount; ++i) {
      const std::strong_ordering order = computeImage(kAllTransforms[i]) <=> seed;
      if (std::is_lt(order)) return;
      stabilizerSize += std::is_eq(order) ? 1 : 0;
    }
    encodeCellList(std::span(cells_).first(cellCount_),
                   batch_.addList(1, copyCount_ * transformCount / stabilizerSize));
  }

  Size frame_;
  bool isExact_;
  RankRange ranks_;
  int copyCount_;
  SeedBatch& batch_;
  std::array<FrameRegion, kRegionCount> regions_;
  std::array<Slot, kMaxCellListLength> slots_;
  std::vector<Cell> cells_ = std::vector(kMaxCellListLength, Cell(0, 0));
  int cellCount_ = 0;
  std::uint64_t rank_ = 0;
};

}  // namespace

void encodeCellList(std::span<const Cell> cells, std::span<std::uint64_t> words) {
  std::ranges::fill(words, 0);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    words[i / kCellsPerListWord] |= std::uint64_t{encodeSlot(cells[i])}
                                    << (i % kCellsPerListWord * kListSlotBitCount);
  }
}

void decodeCellList(SeedBits words, std::vector<Cell>& cells) {
  constexpr std::uint64_t kCoordinateMask = (1 << kListCoordinateBitCount) - 1;
  cells.clear();
  for (std::uint64_t word : words) {
    for (; word != 0; word >>= kListSlotBitCount) {
      cells.emplace_back(static_cast<int>(word & kCoordinateMask),
                         static_cast<int>(word >> kListCoordinateBitCount & kCoordinateMask));
    }
  }
}

void enumerateCellLists(Size frame, CellLimit limit, RankRange ranks, int copyCount,
                        SeedBatch& batch) {
  CellListEnumerator(frame, limit, ranks, copyCount, batch)
      .distributeCells(0, limit.maxCellCount.value_or(0), 0, 1);
}

}  // namespace lifesearch
