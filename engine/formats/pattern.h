#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "engine/region.h"
#include "engine/universe.h"
#include "engine/world.h"

namespace lifesearch {

/// The content of a pattern file: live cells in a frame, a rule, and an optional grid. A pattern
/// with no grid is on the plane.
struct Pattern {
  /// The limits of a pattern on the plane. The largest grid can hold as many cells.
  static constexpr int kMaxSide = 1'000'000;
  static constexpr int kMaxCellCount = World::kMaxSide * World::kMaxSide;

  std::vector<Cell> cells{};  ///< In row-major order, unique, all inside the frame.
  Size frame{1, 1};           ///< Equals the universe's grid if there is one.
  Universe universe{};

  // These may contain arbitrary bytes.
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};
  std::string fileStem{};  ///< The stem of the source file's name, if any.

  [[nodiscard]] static Pattern fromWorld(const World& world);

  /// Cells from anywhere on the plane, framed by their bounding box. Throws like checkLimits().
  [[nodiscard]] static Pattern fromCells(std::vector<Cell> cells, const Rule& rule = {});

  /// Rows in which '*' is alive: centred on the universe's grid, or cropped on the plane.
  [[nodiscard]] static Pattern ofRows(const std::vector<std::string>& rows,
                                      const Universe& universe = {});

  /// Throws std::runtime_error if `frame` exceeds kMaxSide or `cellCount` exceeds kMaxCellCount.
  static void checkLimits(Size frame, std::size_t cellCount);

  /// Adds `count` live cells from x, y rightwards, and grows the frame to contain them. They must
  /// follow all existing cells in row-major order. Throws like checkLimits().
  void addRun(int x, int y, int count = 1);

  /// Grows the frame to at least `minSize`. Throws like checkLimits().
  void growFrame(Size minSize);

  /// Moves the frame's top-left corner to `corner` of `grid`. Throws std::runtime_error if a live
  /// cell would be outside the grid.
  void placeOnGrid(Size grid, Cell corner);

  /// Centres the frame on `grid`. Throws BadArgument if it does not fit.
  void centreOnGrid(Size grid);

  /// Drops the grid, if any, and shrinks the frame to the live cells.
  void moveToPlane();

  /// Takes the cells, frame and universe of `other`, and keeps the name and comments.
  void assignCells(Pattern other);

  /// The bounding box of the live cells.
  [[nodiscard]] Region getLiveRegion() const;

  /// True if the area of the frame is at most kMaxCellCount.
  [[nodiscard]] bool canFormatRows() const {
    return std::int64_t{frame.width} * frame.height <= kMaxCellCount;
  }

  /// The whole frame in the given characters. Throws std::runtime_error unless canFormatRows().
  [[nodiscard]] std::vector<std::string> formatRows(char alive = '*', char dead = '.') const;

  /// `name`, or `fileStem` if `name` is empty.
  [[nodiscard]] const std::string& getTitle() const { return name.empty() ? fileStem : name; }

  /// The pattern with its frame as the grid.
  [[nodiscard]] World makeWorld() const;
};

}  // namespace lifesearch
