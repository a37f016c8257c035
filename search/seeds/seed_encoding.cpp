#include "search/seeds/seed_encoding.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>
#include <utility>

#include "engine/plane/cells.h"
#include "search/problem/base_pattern.h"
#include "search/seeds/cell_list.h"
#include "search/seeds/listed_seed.h"

namespace lifesearch {
namespace {

/// True if `transform` maps each orbit of cells under `seedSymmetries` to another such orbit. If
/// not, it maps seeds outside the seed space, as when a D2_+ seed is transposed.
bool preservesSeedSymmetry(Transform transform, std::span<const Transform> seedSymmetries,
                           std::span<const Cell> cells, Size box) {
  return std::ranges::all_of(cells, [&](Cell cell) {
    return std::ranges::all_of(seedSymmetries, [&](Transform before) {
      return std::ranges::any_of(seedSymmetries, [&](Transform after) {
        return transform(before(cell, box), box) == after(transform(cell, box), box);
      });
    });
  });
}

/// Visits each bit that differs between `seedBits` and `baseBits`.
template <class Visit>
void forEachLiveBit(SeedBits seedBits, SeedBits baseBits, Visit visit) {
  for (int word = 0; word < std::ssize(seedBits); ++word) {
    for (std::uint64_t remaining = seedBits[word] ^ baseBits[word]; remaining != 0;
         remaining &= remaining - 1) {
      visit((word * 64) + std::countr_zero(remaining));
    }
  }
}

}  // namespace

std::vector<Cell> getCellsOutermostFirst(Size box) {
  std::vector<Cell> cells;
  cells.reserve(box.getArea());
  for (int i = 0; i < box.getArea(); ++i) cells.emplace_back(i % box.width, i / box.width);
  std::ranges::sort(cells, {}, [box](Cell cell) {
    const int dx = (2 * cell.getX()) + 1 - box.width;
    const int dy = (2 * cell.getY()) + 1 - box.height;
    return std::tuple(-(dx * dx) - (dy * dy), cell.getY(), cell.getX());
  });
  return cells;
}

SeedEncoding makeBoxEncoding(const Problem& problem) {
  const Size box = problem.box;
  const std::vector<Transform> seedSymmetries =
      problem.symmetry ? getSymmetryTransforms(*problem.symmetry) : std::vector<Transform>(1);
  std::vector<Transform> symmetries =
      getOutcomePreservingTransforms(box, problem.grid, problem.border);
  if (problem.symmetry) {
    const std::vector<Cell> cells = getCellsOutermostFirst(box);
    std::erase_if(symmetries, [&](Transform transform) {
      return !preservesSeedSymmetry(transform, seedSymmetries, cells, box);
    });
  }
  const Rows cellMask = getCellMask(problem);
  const Rows& base = problem.mutation ? problem.mutation->rows : cellMask;
  // The free cells of a mutation follow from its base pattern, so they have the same symmetries.
  std::erase_if(symmetries, [&](Transform transform) { return !isInvariant(base, transform); });
  const Cell corner = problem.isOnPlane() ? Cell(0, 0) : box.getCentredOrigin(problem.grid);
  return {box, corner, seedSymmetries, symmetries, cellMask, base};
}

SeedEncoding::SeedEncoding(Size box, Cell corner, std::span<const Transform> seedSymmetries,
                           std::span<const Transform> symmetries, const Rows& cellMask,
                           const Rows& base)
    : box_(box),
      corner_(corner),
      isPlainBox_(cellMask.empty()),
      bitIndexByCell_(box_.getArea(), kNoBitIndex) {
  std::vector<Cell> cells = getCellsOutermostFirst(box_);
  if (!isPlainBox_) {
    std::erase_if(cells, [&](Cell cell) { return cellMask[cell.getY()][cell.getX()] != '?'; });
  }
  for (const Cell cell : cells) {
    if (getBitIndex(cell) == kNoBitIndex) addOrbit(cell, seedSymmetries, symmetries);
  }
  for (const Transform transform : symmetries) {
    std::vector<int> image(getBitCount());
    for (const Cell cell : cells) image[getBitIndex(cell)] = getBitIndex(transform(cell, box_));
    if (!std::ranges::contains(symmetries_, image)) symmetries_.push_back(std::move(image));
  }
  fixedLiveCells_ = Problem::parseSeedCells(cellMask, corner_);
  baseBits_.resize(getWordCount());
  for (const Cell cell : Problem::parseSeedCells(base)) {
    if (getBitIndex(cell) != kNoBitIndex) flipSeedBit(baseBits_, getBitIndex(cell));
  }
}

SeedEncoding::SeedEncoding(Size listGrid)
    : box_(SeedList::getBox(listGrid)),
      corner_(0, 0),
      isPlainBox_(false),
      listGrid_(listGrid),
      bitIndexByCell_(std::from_range, std::views::iota(64, 64 + box_.getArea())),
      cellOffsets_(64, 0) {
  cellOffsets_.append_range(std::views::iota(0, box_.getArea() + 1));
  symmetries_.emplace_back(std::from_range, std::views::iota(0, getBitCount()));
}

SeedEncoding::SeedEncoding(Size box, int maxCellCount)
    : box_(box),
      corner_(0, 0),
      isPlainBox_(true),
      isCellList_(true),
      cellOffsets_(1 + (64 * (1 + ((maxCellCount - 1) / kCellsPerListWord))), 0) {
  symmetries_.emplace_back(std::from_range, std::views::iota(0, getBitCount()));
}

std::uint64_t SeedEncoding::getListIndex(SeedBits seedBits) const {
  return listGrid_ ? decodeListIndex(seedBits) : 0;
}

void SeedEncoding::addOrbit(Cell cell, std::span<const Transform> seedSymmetries,
                            std::span<const Transform> symmetries) {
  const int firstBit = getBitCount();
  for (const Transform transform : symmetries) {
    const Cell image = transform(cell, box_);
    if (getBitIndex(image) != kNoBitIndex) continue;
    for (const Transform seedSymmetry : seedSymmetries) {
      const Cell symmetricCell = seedSymmetry(image, box_);
      if (std::exchange(bitIndexByCell_[getCellIndex(symmetricCell)], getBitCount()) !=
          kNoBitIndex) {
        continue;
      }
      cellsByBit_.emplace_back(corner_.getX() + symmetricCell.getX(),
                               corner_.getY() + symmetricCell.getY());
    }
    cellOffsets_.push_back(static_cast<int>(cellsByBit_.size()));
  }
  orbits_.push_back({firstBit, getBitCount() - firstBit});
}

int SeedEncoding::countLiveCells(SeedBits seedBits) const {
  if (isCellList_) return static_cast<int>(getLiveCells(seedBits).size());
  int cellCount = static_cast<int>(fixedLiveCells_.size());
  if (listGrid_) {
    for (const std::uint64_t word : seedBits.subspan(1)) cellCount += std::popcount(word);
    return cellCount;
  }
  if (!hasMultiCellBits()) {
    for (std::size_t word = 0; word < seedBits.size(); ++word) {
      cellCount += std::popcount(seedBits[word] ^ baseBits_[word]);
    }
    return cellCount;
  }
  forEachLiveBit(seedBits, baseBits_,
                 [&](int bitIndex) { cellCount += getCellCountForBit(bitIndex); });
  return cellCount;
}

Rows SeedEncoding::getCanonicalRows(SeedBits seedBits) const {
  if (listGrid_) return decodeListedRows(seedBits, *listGrid_);
  const auto isLiveBit = [&](int bitIndex) {
    return testSeedBit(seedBits, bitIndex) != testSeedBit(baseBits_, bitIndex);
  };
  const auto isLess = [&](const std::vector<int>& lhs, const std::vector<int>& rhs) {
    for (const int bitIndex : bitIndexByCell_) {
      if (bitIndex == kNoBitIndex) continue;
      const bool isLive = isLiveBit(lhs[bitIndex]);
      if (isLive != isLiveBit(rhs[bitIndex])) return isLive;  // '*' sorts before '.'.
    }
    return false;
  };
  const std::vector<int>& canonical = *std::ranges::min_element(symmetries_, isLess);
  Rows rows(box_.height, std::string(box_.width, '.'));
  for (int y = 0; y < box_.height; ++y) {
    for (int x = 0; x < box_.width; ++x) {
      const int bitIndex = getBitIndex({x, y});
      if (bitIndex != kNoBitIndex && isLiveBit(canonical[bitIndex])) rows[y][x] = '*';
    }
  }
  for (const Cell cell : fixedLiveCells_) {
    rows[cell.getY() - corner_.getY()][cell.getX() - corner_.getX()] = '*';
  }
  return rows;
}

std::optional<std::vector<std::uint64_t>> SeedEncoding::encodeRows(const Rows& rows) const {
  if (listGrid_) return encodeListedRows(rows, *listGrid_);
  const auto hasBoxWidth = [this](const std::string& row) { return std::ssize(row) == box_.width; };
  if (std::ssize(rows) != box_.height || !std::ranges::all_of(rows, hasBoxWidth)) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> seedBits = baseBits_;
  const std::vector<Cell> cells = Problem::parseSeedCells(rows);
  if (isCellList_) {
    if (std::ssize(cells) > std::int64_t{kCellsPerListWord} * getWordCount()) return std::nullopt;
    seedBits.resize(getWordCount());
    encodeCellList(cells, seedBits);
    return seedBits;
  }
  for (const Cell cell : cells) {
    const int bitIndex = getBitIndex(cell);
    if (bitIndex == kNoBitIndex) {
      const Cell onGrid(corner_.getX() + cell.getX(), corner_.getY() + cell.getY());
      if (!std::ranges::binary_search(fixedLiveCells_, onGrid, RowMajorOrder())) {
        return std::nullopt;
      }
    } else if (testSeedBit(seedBits, bitIndex) == testSeedBit(baseBits_, bitIndex)) {
      flipSeedBit(seedBits, bitIndex);
    }
  }
  if (countLiveCells(seedBits) != std::ssize(cells)) return std::nullopt;
  return seedBits;
}

std::vector<Cell> SeedEncoding::getLiveCells(SeedBits seedBits) const {
  std::vector<Cell> cells;
  decodeCells(seedBits, cells);
  return cells;
}

void SeedEncoding::decodeCells(SeedBits seedBits, std::vector<Cell>& cells) const {
  if (listGrid_) {
    decodeListedCells(seedBits, *listGrid_, cells);
    return;
  }
  if (isCellList_) {
    decodeCellList(seedBits, cells);
    return;
  }
  cells = fixedLiveCells_;
  forEachLiveBit(seedBits, baseBits_, [&](int bitIndex) {
    for (int i = cellOffsets_[bitIndex]; i < cellOffsets_[bitIndex + 1]; ++i) {
      cells.push_back(cellsByBit_[i]);
    }
  });
}

}  // namespace lifesearch
