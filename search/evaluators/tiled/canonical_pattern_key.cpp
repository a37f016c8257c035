#include "search/evaluators/tiled/canonical_pattern_key.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <utility>

#include "engine/region.h"
#include "engine/transform.h"
#include "search/problem/problem.h"

namespace lifesearch {
namespace {

std::optional<Region> computeKeyRegion(std::span<const Cell> cells) {
  if (cells.empty()) return Region{0, 0, 1, 1};  // The all-zero key marks an empty cache slot.
  const Region region = computeBoundingBox(cells);
  const Size size = region.size();
  const bool fits = size.fitsIn({CanonicalPatternKey::kMaxSide, CanonicalPatternKey::kMaxSide}) &&
                    size.getArea() <= CanonicalPatternKey::kMaxArea;
  return fits ? std::optional(region) : std::nullopt;
}

/// The cell at `start` is bit 0. A step right adds `xStride` bits, and a step down `yStride`.
CanonicalPatternKey encodePatternKey(std::span<const Cell> cells, Cell start, int xStride,
                                     int yStride, Size size) {
  CanonicalPatternKey key;
  for (const Cell cell : cells) {
    const unsigned bit =
        ((cell.getX() - start.getX()) * xStride) + ((cell.getY() - start.getY()) * yStride);
    assert(bit < CanonicalPatternKey::kMaxArea);
    key.words[bit / 32] |= 1U << (bit % 32);
  }
  key.words.back() = size.width | size.height << 6;
  return key;
}

}  // namespace

// Comparing all eight symmetric images would be slow. Two moments select the orientation instead:
// reflecting an axis only negates its moment, and transposing swaps the two moments.
std::optional<CanonicalPatternKey> CanonicalPatternKey::makeKey(std::span<const Cell> cells,
                                                                const Universe& universe) {
  const std::optional<Region> region = computeKeyRegion(cells);
  if (!region) return std::nullopt;
  int xMoment = 0;
  int yMoment = 0;
  for (const Cell cell : cells) {
    const int x = (2 * cell.getX()) + 1 - region->left - region->right;
    const int y = (2 * cell.getY()) + 1 - region->top - region->bottom;
    xMoment += x * ((x * x) + (3 * y * y) + 5);
    yMoment += y * ((y * y) + (3 * x * x) + 5);
  }
  const auto [width, height] = region->size();
  const Size grid = universe.grid.value_or(Size{});
  const bool transposes =
      grid.isSquare() && std::pair(height, std::abs(yMoment)) > std::pair(width, std::abs(xMoment));
  const Cell start(xMoment < 0 ? region->right - 1 : region->left,
                   yMoment < 0 ? region->bottom - 1 : region->top);
  CanonicalPatternKey key =
      encodePatternKey(cells, start, (xMoment < 0 ? -1 : 1) * (transposes ? height : 1),
                       (yMoment < 0 ? -1 : 1) * (transposes ? 1 : width),
                       transposes ? Size{height, width} : Size{width, height});
  if (universe.grid && universe.border == Border::dead) {
    const Cell position = Transform{xMoment < 0, yMoment < 0, transposes}(start, grid);
    static_assert(Problem::kMaxSide <= 1 << 10);
    key.words.back() |= static_cast<unsigned>(position.getX() | position.getY() << 10) << 12;
  }
  return key;
}

std::uint64_t CanonicalPatternKey::computeHash() const {
  // A sum of independent products has a shorter latency than a chain of them.
  std::uint64_t hash = 0;
  std::uint64_t multiplier = 1;
#pragma GCC unroll 9
  for (const std::uint32_t word : words) hash += word * (multiplier *= 0x9E3779B97F4A7C15);
  return hash;
}

}  // namespace lifesearch
