#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/plane/cells.h"
#include "engine/tiles/tile_board.h"

namespace lifesearch {

/// All phases of a cycle are stored, so their total cell count is limited to 128 MiB of cells.
inline constexpr std::int64_t kMaxPhaseCellTotal = 1 << 24;

/// A pattern that recurs exactly when simulated in isolation, possibly translated.
struct Cycle {
  /// Generations 0 to period - 1, each in row-major order.
  std::vector<Cells> phases;
  std::vector<std::int64_t> births;  ///< Birth count of the tick from each phase to the next.
  Cell shift{0, 0};                  ///< Displacement per period.

  [[nodiscard]] int getPeriod() const { return static_cast<int>(phases.size()); }
  [[nodiscard]] bool isMoving() const { return shift != Cell(0, 0); }
};

/// A generation of a pattern that recurs, possibly translated.
struct Recurrence {
  std::int64_t generation = 0;  ///< 0 if the pattern itself is a cycle.
  Cells cells;                  ///< In row-major order. Empty if the pattern dies.
  std::int64_t period = 1;
  Cell shift{0, 0};  ///< Displacement per period.
};

enum class RecurrenceError : std::uint8_t {
  notFound,
  tooManyCells  ///< The phases of any cycle would exceed kMaxPhaseCellTotal.
};

/// Simulates `cells` (non-empty, in row-major order) on `board` for at most `maxTicks` ticks. Finds
/// a recurrence of generation 0 as soon as it occurs, and that of a later one by Brent's algorithm,
/// except that a later still life or period-2 oscillator may give `notFound`. Throws Stopped once a
/// stop is requested.
[[nodiscard]] std::expected<Recurrence, RecurrenceError> findRecurrence(
    const Cells& cells, std::int64_t maxTicks, TileBoard& board, const std::stop_token& stop);

/// Simulates `cells` (non-empty, in row-major order) on `board` for at most `maxPeriod` ticks.
/// Returns nullopt if they have not recurred by then. Throws Stopped once a stop is requested.
[[nodiscard]] std::optional<Cycle> findCycle(const Cells& cells, std::int64_t maxPeriod,
                                             TileBoard& board, const std::stop_token& stop = {});

}  // namespace lifesearch
