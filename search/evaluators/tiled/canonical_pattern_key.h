#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/cell.h"
#include "engine/universe.h"

namespace lifesearch {

/// A cache key for a small pattern. Equal keys guarantee equal outcomes.
struct CanonicalPatternKey {
  static constexpr int kMaxArea = 256;
  static constexpr int kMaxSide = 32;

  /// The bitmap of the bounding box in row-major order. The last word holds the size of that box
  /// and, on a grid with dead borders, its position.
  std::array<std::uint32_t, (kMaxArea / 32) + 1> words{};

  /// Returns nullopt if `cells` exceed kMaxSide or kMaxArea. The key is invariant under the
  /// translations, rotations and reflections that preserve `universe`, except for a few symmetric
  /// patterns that have several keys, which only causes cache misses.
  [[nodiscard]] static std::optional<CanonicalPatternKey> makeKey(std::span<const Cell> cells,
                                                                  const Universe& universe);

  [[nodiscard]] std::uint64_t computeHash() const;

  bool operator==(const CanonicalPatternKey&) const = default;
};

}  // namespace lifesearch
