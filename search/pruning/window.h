#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/rule.h"
#include "search/seeds/search_plan.h"

namespace lifesearch {

/// A few rows at the top edge of the box, as a bitboard: row-major from the lowest bit, with
/// kMargin dead cells above and at each side. The members are masks of its cells.
struct Window {
  static constexpr int kDepth = PruningPlan::kWindowDepth;
  static constexpr int kMaxWidth = PruningPlan::kMaxWindowWidth;
  static constexpr int kMargin = 2;
  static constexpr int kPitch = kMaxWidth + (2 * kMargin);

  std::uint64_t gridMask = 0;
  /// The cells to compare. Shifted one cell down and right, it is disjoint from generation2Mask.
  std::uint64_t generation1Mask = 0;
  std::uint64_t generation2Mask = 0;
};

/// Rows -1 to 3 of an EdgeStrip as a bitboard, with kMargin dead cells at each side.
struct StripBoard {
  static constexpr int kMargin = Window::kMargin;
  static constexpr int kPitch = PruningPlan::kMaxStripWidth + (2 * kMargin);

  /// Returns the position of the lowest bit of row `y`.
  [[nodiscard]] static constexpr int getRowShift(int y) { return (y + 1) * kPitch; }

  std::uint64_t gridMask = 0;       ///< Of rows -1 to 2.
  std::uint64_t innerRows = 0;      ///< Rows 1 and 2 of generation 0.
  std::uint64_t nextInnerRows = 0;  ///< Rows 2 and 3 of generation 1.
};

/// Simulates windows under one rule, one vector at a time. Each thread has its own instance.
class WindowKernel {
 public:
  virtual ~WindowKernel() = default;

  /// Simulates two ticks of `fixedCells` with each of `variableBoards`, whose size must be a
  /// multiple of 16. Two keys are equal exactly when the masked cells of generations 1 and 2 are.
  virtual void computeSuccessorKeys(Window window, std::uint64_t fixedCells,
                                    std::span<const std::uint64_t> variableBoards,
                                    std::span<std::uint64_t> successorKeys) = 0;

  /// The same for `strip` with each of `outerRows` as row 0. A key has rows -1 to 2 of generation
  /// 2, and a copy of row 3 of its element of `outerRows`, which is not simulated.
  virtual void computeStripKeys(StripBoard strip, std::span<const std::uint64_t> outerRows,
                                std::span<std::uint64_t> successorKeys) = 0;
};

[[nodiscard]] std::unique_ptr<WindowKernel> makeWindowKernel(const Rule& rule);

}  // namespace lifesearch
