#include "engine/world.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <format>
#include <memory>
#include <utility>

#include "support/errors.h"

namespace lifesearch {
namespace {

/// Rows are processed in vectors of this many cells, so that each loop over one compiles to SIMD
/// instructions.
constexpr int kVectorWidth = 16;
using CellVector = std::array<std::uint8_t, kVectorWidth>;

int getVectorCount(int columnCount) { return (columnCount + kVectorWidth - 1) / kVectorWidth; }

std::size_t getRowStride(int columnCount) {
  return (getVectorCount(columnCount) * std::size_t{kVectorWidth}) + 2;
}

char** allocateGrid(int rowCount, int columnCount) {
  const std::size_t length = getRowStride(columnCount);
  auto cells =
      std::make_unique_for_overwrite<char[]>((rowCount + 2) * length);  // NOLINT(*-c-arrays)
  std::fill_n(cells.get(), (rowCount + 2) * length, World::kDead);
  char** grid = new char*[rowCount + 2];
  grid[0] = cells.release();
  for (int y = 1; y < rowCount + 2; ++y) grid[y] = grid[y - 1] + length;
  return grid;
}

void freeGrid(char** grid) {
  if (grid != nullptr) delete[] grid[0];
  delete[] grid;
}

/// Encodes a cell's neighbourhood in one byte: the sum of the nine characters of its 3x3 block,
/// plus 1 if `self` is alive. The 18 combinations of state and neighbour count have distinct codes.
constexpr std::uint8_t encodeNeighbourhood(int sumOfNine, char self) {
  return static_cast<std::uint8_t>(sumOfNine + (self == World::kAlive ? 1 : 0));
}

/// The neighbourhood codes for which the totalistic `rule` gives a live cell.
std::vector<std::uint8_t> computeLiveCodes(const Rule& rule) {
  std::vector<std::uint8_t> liveCodes;
  liveCodes.reserve(18);
  for (int neighbourCount = 0; neighbourCount <= 8; ++neighbourCount) {
    const int sum = (neighbourCount * World::kAlive) + ((8 - neighbourCount) * World::kDead);
    for (const char self : {World::kDead, World::kAlive}) {
      if (rule.getNextState(self == World::kAlive, neighbourCount)) {
        liveCodes.push_back(encodeNeighbourhood(sum + self, self));
      }
    }
  }
  return liveCodes;
}

/// A totalistic rule, as the neighbourhood codes that give a live cell.
class TotalisticTable {
 public:
  explicit TotalisticTable(const std::vector<std::uint8_t>& liveCodes) {
    for (const std::uint8_t code : liveCodes) liveCodes_[count_++].fill(code);
  }

  /// Returns 1 for each cell of a vector that is alive after the tick, otherwise 0. `above`,
  /// `row` and `below` point to the column left of the vector.
  [[nodiscard]] CellVector computeNextState(const char* above, const char* row,
                                            const char* below) const {
    CellVector codes;
#pragma omp simd
    for (int i = 0; i < kVectorWidth; ++i) {
      const int sum = above[i] + above[i + 1] + above[i + 2] + row[i] + row[i + 1] + row[i + 2] +
                      below[i] + below[i + 1] + below[i + 2];
      codes[i] = encodeNeighbourhood(sum, row[i + 1]);
    }
    CellVector alive{};
    for (int k = 0; k < count_; ++k) {
#pragma omp simd
      for (int i = 0; i < kVectorWidth; ++i) alive[i] |= codes[i] == liveCodes_[k][i] ? 1 : 0;
    }
    return alive;
  }

 private:
  std::array<CellVector, 18> liveCodes_;
  int count_ = 0;
};

/// Evaluates any rule by looking up each cell's 3x3 block. Has the interface of TotalisticTable.
struct BlockLookup {
  const Rule& rule;

  [[nodiscard]] CellVector computeNextState(const char* above, const char* row,
                                            const char* below) const {
    const auto getColumnBits = [&](int x) {
      return (above[x] == World::kAlive ? 1U : 0U) | (row[x] == World::kAlive ? 8U : 0U) |
             (below[x] == World::kAlive ? 64U : 0U);
    };
    std::array<std::uint16_t, kVectorWidth> blocks{};
#pragma omp simd
    for (int i = 0; i < kVectorWidth; ++i) {
      blocks[i] = getColumnBits(i) | getColumnBits(i + 1) << 1 | getColumnBits(i + 2) << 2;
    }
    CellVector alive;
    for (int i = 0; i < kVectorWidth; ++i) alive[i] = rule.getNextState(blocks[i]) ? 1 : 0;
    return alive;
  }
};

struct CellCounts {
  std::uint8_t alive = 0;
  std::uint8_t born = 0;
};

/// Writes `next`, the next state of one vector of `row`, to `out`. `width` cells are on the grid.
inline CellCounts writeCellVector(const CellVector& next, const char* row, std::uint8_t width,
                                  char* out) {
  constexpr CellVector kColumn = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  std::uint8_t alive = 0;
  std::uint8_t born = 0;
#pragma omp simd reduction(+ : alive, born)
  for (int i = 0; i < kVectorWidth; ++i) {
    const std::uint8_t isAliveNext = next[i] & (kColumn[i] < width ? 1 : 0);
    alive += isAliveNext;
    born += isAliveNext & (row[i] == World::kDead ? 1 : 0);
    out[i] = isAliveNext != 0 ? World::kAlive : World::kDead;
  }
  return {alive, born};
}

}  // namespace

void World::Span::include(Span other) {
  begin = std::min(begin, other.begin);
  end = std::max(end, other.end);
}

// Delegating first makes the destructor run if a later allocation throws.
World::World(Size grid, Rule rule, Border border) : World(nullptr) {
  if (grid.width < 1 || grid.height < 1 || !grid.fitsIn({kMaxSide, kMaxSide})) {
    throw BadArgument(
        std::format("a {} grid is out of range; use 1 to {} a side", grid.toString(), kMaxSide));
  }
  rowCount_ = grid.height;
  columnCount_ = grid.width;
  rule_ = rule;
  if (rule.isTotalistic()) liveCodes_ = computeLiveCodes(rule);
  border_ = border;
  cells_ = allocateGrid(rowCount_, columnCount_);
  next_ = allocateGrid(rowCount_, columnCount_);
  spans_.resize(rowCount_ + 2);
  nextSpans_.resize(rowCount_ + 2);
}

World::World(const World& other) : World(other.getGridSize(), other.rule_, other.border_) {
  std::copy_n(other.cells_[0], (rowCount_ + 2) * getRowStride(columnCount_), cells_[0]);
  spans_ = other.spans_;
  liveRows_ = other.liveRows_;
  population_ = other.population_;
}

World::World(World&& other) noexcept { swap(other); }

World& World::operator=(const World& other) {
  if (this != &other) *this = World(other);
  return *this;
}

World& World::operator=(World&& other) noexcept {
  swap(other);
  return *this;
}

World::~World() {
  freeGrid(cells_);
  freeGrid(next_);
}

void World::swap(World& other) noexcept {
  std::swap(rowCount_, other.rowCount_);
  std::swap(columnCount_, other.columnCount_);
  std::swap(rule_, other.rule_);
  std::swap(border_, other.border_);
  std::swap(population_, other.population_);
  std::swap(hasTicked_, other.hasTicked_);
  std::swap(cells_, other.cells_);
  std::swap(next_, other.next_);
  std::swap(liveRows_, other.liveRows_);
  std::swap(nextLiveRows_, other.nextLiveRows_);
  liveCodes_.swap(other.liveCodes_);
  spans_.swap(other.spans_);
  nextSpans_.swap(other.nextSpans_);
}

void World::clear() {
  for (int y = liveRows_.begin; y < liveRows_.end; ++y) {
    for (int x = spans_[y].begin * kVectorWidth; x < spans_[y].end * kVectorWidth;
         x += kVectorWidth) {
      std::fill_n(&cells_[y][x + 1], kVectorWidth, kDead);
    }
    spans_[y] = {};
  }
  population_ = 0;
  liveRows_ = {};
  hasTicked_ = false;
}

void World::seed(const std::vector<Cell>& cells) {
  for (const Cell cell : cells) {
    if (getGridSize().contains(cell)) continue;
    throw std::out_of_range(std::format("cell {},{} is outside the {} grid", cell.getX(),
                                        cell.getY(), getGridSize().toString()));
  }
  clear();
  for (const Cell cell : cells) {
    const int vectorIndex = cell.getX() / kVectorWidth;
    population_ += isAlive(cell) ? 0 : 1;
    cells_[cell.getY() + 1][cell.getX() + 1] = kAlive;
    spans_[cell.getY() + 1].include({vectorIndex, vectorIndex + 1});
    liveRows_.include({cell.getY() + 1, cell.getY() + 2});
  }
}

void World::seedRows(const std::vector<std::string>& rows) {
  const auto isTooLong = [&](const std::string& row) { return std::ssize(row) > columnCount_; };
  if (std::ssize(rows) > rowCount_ || std::ranges::any_of(rows, isTooLong)) {
    throw std::out_of_range(
        std::format("the rows do not fit in the {} grid", getGridSize().toString()));
  }
  clear();
  for (int y = 0; y < std::ssize(rows); ++y) {
    const std::string& row = rows[y];
    const std::size_t first = row.find(kAlive);
    if (first == std::string::npos) continue;
    std::ranges::transform(row, &cells_[y + 1][1], [](char c) { return c == kAlive ? c : kDead; });
    spans_[y + 1] = {static_cast<int>(first / kVectorWidth),
                     static_cast<int>(row.rfind(kAlive) / kVectorWidth) + 1};
    liveRows_.include({y + 1, y + 2});
    population_ += static_cast<int>(std::ranges::count(row, kAlive));
  }
}

/// The vectors of row `y` that can contain a live cell after a tick: with no B0, those near one.
inline World::Span World::getActiveSpan(int y) const {
  Span neighbourSpan = spans_[y];
  neighbourSpan.include(spans_[y - 1]);
  neighbourSpan.include(spans_[y + 1]);
  if (neighbourSpan.begin >= neighbourSpan.end) return {};
  const int vectorCount = getVectorCount(columnCount_);
  if (border_ == Border::torus && (neighbourSpan.begin == 0 || neighbourSpan.end == vectorCount)) {
    return {0, vectorCount};
  }
  return {std::max(neighbourSpan.begin - 1, 0), std::min(neighbourSpan.end + 1, vectorCount)};
}

/// The rows near a live cell, and those where next_ still contains the previous generation.
World::Span World::getActiveRows() const {
  Span rows = nextLiveRows_;
  if (population_ > 0) {
    rows.include({std::max(liveRows_.begin - 1, 1), std::min(liveRows_.end + 1, rowCount_ + 1)});
  }
  const bool wraps = border_ == Border::torus && (rows.begin == 1 || rows.end == rowCount_ + 1);
  return wraps ? Span{1, rowCount_ + 1} : rows;
}

/// Copies the opposite edges into the halo, wherever a tick of `rows` reads it. The halo of a row
/// with no live cell near an edge is already dead.
void World::wrapEdges(Span rows) {
  for (int y = std::max(rows.begin - 1, 1); y <= std::min(rows.end, rowCount_); ++y) {
    if (spans_[y].begin != 0 && spans_[y].end != getVectorCount(columnCount_)) continue;
    cells_[y][0] = cells_[y][columnCount_];
    cells_[y][columnCount_ + 1] = cells_[y][1];
  }
  std::copy_n(cells_[rowCount_], columnCount_ + 2, cells_[0]);
  std::copy_n(cells_[1], columnCount_ + 2, cells_[rowCount_ + 1]);
  spans_[0] = spans_[rowCount_];
  spans_[rowCount_ + 1] = spans_[1];
}

int World::tick() {
  return rule_.isTotalistic() ? tickWith(TotalisticTable(liveCodes_))
                              : tickWith(BlockLookup{rule_});
}

template <class RuleTable>
int World::tickWith(const RuleTable& ruleTable) {
  const Span rows = getActiveRows();
  if (border_ == Border::torus) wrapEdges(rows);
  const int columnCount = columnCount_;
  int births = 0;
  int population = 0;
  Span liveRows;
  for (int y = rows.begin; y < rows.end; ++y) {
    Span activeSpan = getActiveSpan(y);
    activeSpan.include(
        nextSpans_[y]);  // Overwrites the previous generation, which is still in next_.
    if (activeSpan.begin >= activeSpan.end) continue;
    Span occupied;
    // Cached in locals, because the compiler must assume that a char store may alias any member.
    const std::array<const char*, 3> inputRows = {cells_[y - 1], cells_[y], cells_[y + 1]};
    char* const out = next_[y];
    for (int vectorIndex = activeSpan.begin; vectorIndex < activeSpan.end; ++vectorIndex) {
      const int x = vectorIndex * kVectorWidth;
      const CellVector next =
          ruleTable.computeNextState(inputRows[0] + x, inputRows[1] + x, inputRows[2] + x);
      const CellCounts counts = writeCellVector(
          next, inputRows[1] + x + 1, std::min(columnCount - x, kVectorWidth), out + x + 1);
      births += counts.born;
      population += counts.alive;
      if (counts.alive != 0) occupied.include({vectorIndex, vectorIndex + 1});
    }
    nextSpans_[y] = occupied;
    if (occupied.end != 0) liveRows.include({y, y + 1});
    out[0] = out[columnCount + 1] = kDead;  // On a torus, the previous tick filled this halo.
  }
  std::swap(cells_, next_);
  spans_.swap(nextSpans_);
  nextLiveRows_ = std::exchange(liveRows_, liveRows);
  population_ = population;
  hasTicked_ = true;
  return births;
}

char World::get(Cell cell) const {
  return getGridSize().contains(cell) ? cells_[cell.getY() + 1][cell.getX() + 1] : kDead;
}

std::string_view World::getRow(int y) const {
  return std::string_view(&cells_[y + 1][1], columnCount_)
      .substr(0, spans_[y + 1].end * kVectorWidth);
}

std::string_view World::getPreviousRow(int y) const {
  if (!hasTicked_) return getRow(y);
  return std::string_view(&next_[y + 1][1], columnCount_)
      .substr(0, nextSpans_[y + 1].end * kVectorWidth);
}

Region World::getLiveRegion() const {
  Region region;
  for (int y = liveRows_.begin - 1; y < liveRows_.end - 1; ++y) {
    const Span span = spans_[y + 1];
    if (span.begin >= span.end) continue;
    region = region.getUnion({static_cast<int>(getRow(y).find(kAlive, span.begin * kVectorWidth)),
                              y, static_cast<int>(getRow(y).rfind(kAlive)) + 1, y + 1});
  }
  return region;
}

std::vector<Cell> World::getLiveCells() const {
  std::vector<Cell> cells;
  cells.reserve(population_);
  for (int y = 0; y < rowCount_; ++y) {
    const Span span = spans_[y + 1];
    for (int x = span.begin * kVectorWidth; x < span.end * kVectorWidth; ++x) {
      if (isAlive({x, y})) cells.emplace_back(x, y);
    }
  }
  return cells;
}

void World::encodeState(std::vector<std::uint64_t>& words) const {
  constexpr std::uint64_t kLowBitMask = 0x0101010101010101;
  words.clear();
  for (int y = liveRows_.begin; y < liveRows_.end; ++y) {
    for (int vectorIndex = spans_[y].begin; vectorIndex < spans_[y].end; ++vectorIndex) {
      std::array<std::uint64_t, 2> halves{};
      std::memcpy(halves.data(), &cells_[y][(vectorIndex * kVectorWidth) + 1], kVectorWidth);
      // Bit 1 distinguishes '*' from ' '. The product packs that bit of each byte in the top byte.
      const auto packCellBits = [](std::uint64_t chars) {
        return (chars >> 1 & kLowBitMask) * 0x0102040810204080 >> 56;
      };
      const std::uint64_t bits = packCellBits(halves[0]) << 8 | packCellBits(halves[1]);
      const std::uint64_t position = (y * kMaxSide) + vectorIndex;
      if (bits != 0) words.push_back(position << kVectorWidth | bits);
    }
  }
}

}  // namespace lifesearch
