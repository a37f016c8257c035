#include "engine/plane/cycle.h"

#include <algorithm>
#include <utility>

#include "support/errors.h"

namespace lifesearch {
namespace {

/// The first generation after 0 that is saved for comparison. Most searches for a cycle end sooner,
/// and so never pay for a copy.
constexpr std::int64_t kFirstSavedGeneration = 32;

Cells getSortedCells(const TileBoard& board) {
  Cells cells = board.getLiveCells();
  std::ranges::sort(cells, RowMajorOrder());
  return cells;
}

/// Returns the translation that maps `cells` onto the live cells of `board`, if there is one.
std::optional<Cell> findTranslation(const TileBoard& board, const Cells& cells) {
  if (board.getPopulation() != std::ssize(cells)) return std::nullopt;
  const Cell first = std::ranges::min(board.getLiveCells(), RowMajorOrder());
  const int dx = first.getX() - cells.front().getX();
  const int dy = first.getY() - cells.front().getY();
  const auto isAliveAfterShift = [&](Cell cell) {
    return board.isAlive(translateCell(cell, dx, dy));
  };
  return std::ranges::all_of(cells, isAliveAfterShift) ? std::optional(Cell(dx, dy)) : std::nullopt;
}

}  // namespace

std::expected<Recurrence, RecurrenceError> findRecurrence(const Cells& cells, std::int64_t maxTicks,
                                                          TileBoard& board,
                                                          const std::stop_token& stop) {
  board.loadSeed(cells);
  Cells savedCells;
  std::int64_t savedGeneration = 0;
  std::int64_t totalCellCount = 0;
  std::int64_t cellCountSinceSave = 0;
  while (board.getGeneration() < maxTicks && !board.isInactive()) {
    if (stop.stop_requested()) throw Stopped();
    if (board.getGeneration() == std::max(2 * savedGeneration, kFirstSavedGeneration)) {
      savedGeneration = board.getGeneration();
      savedCells = getSortedCells(board);
      cellCountSinceSave = 0;
    }
    totalCellCount += board.getPopulation();
    cellCountSinceSave += board.getPopulation();
    if (cellCountSinceSave > kMaxPhaseCellTotal) {
      return std::unexpected(RecurrenceError::tooManyCells);
    }
    board.tick();
    const std::int64_t generation = board.getGeneration();
    if (board.getPopulation() == 0) return Recurrence{generation, {}};
    if (const std::optional<Cell> shift = findTranslation(board, cells)) {
      if (totalCellCount > kMaxPhaseCellTotal) {
        return std::unexpected(RecurrenceError::tooManyCells);
      }
      return Recurrence{0, cells, generation, *shift};
    }
    if (const std::optional<Cell> shift = findTranslation(board, savedCells)) {
      return Recurrence{savedGeneration, std::move(savedCells), generation - savedGeneration,
                        *shift};
    }
  }
  return std::unexpected(RecurrenceError::notFound);
}

std::optional<Cycle> findCycle(const Cells& cells, std::int64_t maxPeriod, TileBoard& board,
                               const std::stop_token& stop) {
  const auto recurrence = findRecurrence(cells, maxPeriod, board, stop);
  if (!recurrence || recurrence->generation > 0) return std::nullopt;
  Cycle cycle{std::vector<Cells>(recurrence->period), {}, recurrence->shift};
  board.loadSeed(cells);
  for (Cells& phase : cycle.phases) {
    phase = getSortedCells(board);
    board.tick();
    cycle.births.push_back(board.getBirthCount());
  }
  return cycle;
}

}  // namespace lifesearch
