#pragma once

namespace lifesearch {

/// A grid position: x is the column index from the left and y the row index from the top, from 0.
class Cell {
 public:
  constexpr Cell(int x, int y) : x_(x), y_(y) {}

  [[nodiscard]] constexpr int getX() const { return x_; }
  [[nodiscard]] constexpr int getY() const { return y_; }

  bool operator==(const Cell&) const = default;

 private:
  int x_;
  int y_;
};

}  // namespace lifesearch
