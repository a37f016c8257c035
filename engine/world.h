#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cell.h"
#include "engine/region.h"
#include "engine/rule.h"
#include "engine/size.h"

namespace lifesearch {

struct Animation;

/// A grid of cells under one rule: the reference that every faster path is checked against.
/// Its work is proportional to the occupied part of each row, not to the grid.
class World {
 public:
  static constexpr char kAlive = '*';
  static constexpr char kDead = ' ';
  static constexpr int kMaxSide = 4096;

  World() : World({10, 10}) {}
  /// An empty world. Throws BadArgument unless each side is from 1 to kMaxSide.
  explicit World(Size grid, Rule rule = {}, Border border = Border::dead);
  World(const World& other);
  /// Leaves `other` with no rows. It may then only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Makes exactly `cells` alive. If one is outside the grid, throws std::out_of_range and leaves
  /// the world unchanged.
  void seed(const std::vector<Cell>& cells);
  /// Like seed(), from rows of kAlive and kDead. Short or missing rows are padded with kDead.
  void seedRows(const std::vector<std::string>& rows);

  /// Loads the grid size and cells of a text world, and returns warnings about ignored content. If
  /// the file is rejected, throws and leaves the world unchanged.
  std::vector<std::string> load(const std::filesystem::path& path);
  /// Writes a text world. Throws BadArgument if it is too large to load back.
  void save(const std::filesystem::path& path) const;

  /// Prints this generation to standard output, then ticks and prints `numGenerations` more.
  void animate(int numGenerations);
  void animate(const Animation& animation);

  /// Advances one generation and returns the number of cells born.
  int tick();

  /// kAlive or kDead. Cells off the grid are dead.
  [[nodiscard]] char get(Cell cell) const;
  [[nodiscard]] bool isAlive(Cell cell) const { return get(cell) == kAlive; }

  /// The cells of row `y`. Trailing dead cells may be omitted. Valid until the next modification.
  [[nodiscard]] std::string_view getRow(int y) const;
  /// Row `y` before the last tick. Equals getRow(y) if the world was just seeded or copied.
  [[nodiscard]] std::string_view getPreviousRow(int y) const;

  /// The bounding box of the live cells.
  [[nodiscard]] Region getLiveRegion() const;

  /// In row-major order.
  [[nodiscard]] std::vector<Cell> getLiveCells() const;

  /// Overwrites `words` with the state. Two worlds on one grid give equal words exactly when they
  /// have the same live cells.
  void encodeState(std::vector<std::uint64_t>& words) const;

  [[nodiscard]] int getPopulation() const { return population_; }
  [[nodiscard]] int getRowCount() const { return rowCount_; }
  [[nodiscard]] int getColumnCount() const { return columnCount_; }
  [[nodiscard]] Size getGridSize() const { return {columnCount_, rowCount_}; }
  [[nodiscard]] const Rule& getRule() const { return rule_; }
  [[nodiscard]] Border getBorder() const { return border_; }

 private:
  /// A half-open range of occupied vectors in a row, or of occupied rows. Empty if begin >= end.
  struct Span {
    int begin = kMaxSide + 1;
    int end = 0;

    void include(Span other);
  };

  explicit World(std::nullptr_t) {}
  void swap(World& other) noexcept;
  void clear();
  template <class RuleTable>
  int tickWith(const RuleTable& ruleTable);
  [[nodiscard]] Span getActiveSpan(int y) const;
  [[nodiscard]] Span getActiveRows() const;
  void wrapEdges(Span rows);

  int rowCount_ = 0;
  int columnCount_ = 0;
  Rule rule_;
  std::vector<std::uint8_t> liveCodes_;  ///< The neighbourhood codes that give a live cell.
  Border border_ = Border::dead;
  int population_ = 0;
  bool hasTicked_ = false;
  /// Owned. Cell x, y is cells_[y + 1][x + 1]. The one-cell halo removes edge cases from tick().
  char** cells_ = nullptr;
  /// Owned. The buffer that tick() writes and then swaps with cells_.
  char** next_ = nullptr;
  std::vector<Span> spans_;
  std::vector<Span> nextSpans_;
  Span liveRows_;
  Span nextLiveRows_;
};

}  // namespace lifesearch
