#include "search/seeds/listed_seed.h"

#include <algorithm>
#include <bit>

#include "search/problem/problem.h"

namespace lifesearch {
namespace {

constexpr int kSideBitCount = 10;
constexpr std::uint64_t kSideMask = (1 << kSideBitCount) - 1;
static_assert(Problem::kMaxSide == 1 << kSideBitCount);
static_assert(SeedList::kUnknownEntryCount == ~std::uint64_t{0} >> (2 * kSideBitCount));

Size decodeFrame(std::span<const std::uint64_t> seedBits) {
  return {static_cast<int>(seedBits[0] >> kSideBitCount & kSideMask) + 1,
          static_cast<int>(seedBits[0] & kSideMask) + 1};
}

Size getCanvas(Size frame, Size grid) { return grid == Size{} ? frame : grid; }

}  // namespace

void encodeListedSeed(std::uint64_t index, Size frame, std::span<const Cell> cells, Size grid,
                      std::vector<std::uint64_t>& seedBits) {
  const Size canvas = getCanvas(frame, grid);
  const Cell corner = frame.getCentredOrigin(canvas);
  seedBits.assign(1 + ((canvas.getArea() + 63) / 64), 0);
  seedBits[0] = (((index << kSideBitCount) + frame.width - 1) << kSideBitCount) + frame.height - 1;
  const unsigned firstBit = 64 + (corner.getY() * canvas.width) + corner.getX();
  for (const Cell cell : cells) {
    const unsigned bit = firstBit + (cell.getY() * canvas.width) + cell.getX();
    seedBits[bit / 64] |= std::uint64_t{1} << (bit % 64);
  }
}

std::optional<std::vector<std::uint64_t>> encodeListedRows(const std::vector<std::string>& rows,
                                                           Size grid) {
  if (rows.empty() || rows.front().empty()) return std::nullopt;
  const Size frame = getRowsSize(rows);
  const auto hasFrameWidth = [&](const std::string& row) { return std::ssize(row) == frame.width; };
  if (!frame.fitsIn(getCanvas({Problem::kMaxSide, Problem::kMaxSide}, grid)) ||
      !std::ranges::all_of(rows, hasFrameWidth)) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> seedBits;
  encodeListedSeed(0, frame, Problem::parseSeedCells(rows), grid, seedBits);
  return seedBits;
}

std::uint64_t decodeListIndex(std::span<const std::uint64_t> seedBits) {
  return seedBits[0] >> (2 * kSideBitCount);
}

void decodeListedCells(std::span<const std::uint64_t> seedBits, Size grid,
                       std::vector<Cell>& cells) {
  const int width = getCanvas(decodeFrame(seedBits), grid).width;
  cells.clear();
  for (int word = 1; word < std::ssize(seedBits); ++word) {
    for (std::uint64_t remaining = seedBits[word]; remaining != 0; remaining &= remaining - 1) {
      const int cellIndex = (64 * (word - 1)) + std::countr_zero(remaining);
      cells.emplace_back(cellIndex % width, cellIndex / width);
    }
  }
}

std::vector<std::string> decodeListedRows(std::span<const std::uint64_t> seedBits, Size grid) {
  const Size frame = decodeFrame(seedBits);
  const Cell corner = frame.getCentredOrigin(getCanvas(frame, grid));
  std::vector<Cell> cells;
  decodeListedCells(seedBits, grid, cells);
  std::vector<std::string> rows(frame.height, std::string(frame.width, '.'));
  for (const Cell cell : cells) {
    const Cell inFrame(cell.getX() - corner.getX(), cell.getY() - corner.getY());
    // A back end may test itself with random bits, whose cells can be anywhere on the grid.
    if (frame.contains(inFrame)) rows[inFrame.getY()][inFrame.getX()] = '*';
  }
  return rows;
}

}  // namespace lifesearch
