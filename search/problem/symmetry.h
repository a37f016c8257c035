#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rule.h"
#include "engine/size.h"
#include "engine/transform.h"

namespace lifesearch {

/// A symmetry that seeds can be required to have. d2Plus reflects x, and d2Minus reflects y.
enum class Symmetry : std::uint8_t { c2, c4, d2Plus, d2Cross, d4Plus, d4Cross, d8, d2Minus };
inline constexpr std::array<std::string_view, 8> kSymmetryNames = {"C2",   "C4",   "D2_+", "D2_x",
                                                                   "D4_+", "D4_x", "D8",   "D2_-"};

/// An apgsearch symmetry name, which also fixes whether the centre is a cell, an edge or a corner.
struct SymmetryAlias {
  /// The required parity of the box's width and height. oddSide and evenSide apply to the reflected
  /// side.
  enum class SideParity : std::uint8_t { any, bothOdd, oneOdd, bothEven, oddSide, evenSide };

  std::string_view name;
  std::optional<Symmetry> symmetry;
  SideParity parity;
};

inline constexpr auto kSymmetryAliases = [] {
  using enum Symmetry;
  using enum SymmetryAlias::SideParity;
  return std::to_array<SymmetryAlias>({{"C1", std::nullopt, any},
                                       {"C2_1", c2, bothOdd},
                                       {"C2_2", c2, oneOdd},
                                       {"C2_4", c2, bothEven},
                                       {"C4_1", c4, bothOdd},
                                       {"C4_4", c4, bothEven},
                                       {"D2_+1", d2Plus, oddSide},
                                       {"D2_+2", d2Plus, evenSide},
                                       {"D4_+1", d4Plus, bothOdd},
                                       {"D4_+2", d4Plus, oneOdd},
                                       {"D4_+4", d4Plus, bothEven},
                                       {"D4_x1", d4Cross, bothOdd},
                                       {"D4_x4", d4Cross, bothEven},
                                       {"D8_1", d8, bothOdd},
                                       {"D8_4", d8, bothEven}});
}();

/// Parses a name in kSymmetryNames or kSymmetryAliases, ignoring case. Returns nullopt for C1.
/// Throws BadArgument if `name` is unknown, or if `box` is incompatible, suggesting a valid box.
[[nodiscard]] std::optional<Symmetry> parseSymmetryName(std::string_view name, Size box);

/// The transforms under which a seed with `symmetry` is invariant, with the identity first.
[[nodiscard]] std::vector<Transform> getSymmetryTransforms(Symmetry symmetry);

[[nodiscard]] bool requiresSquareBox(Symmetry symmetry);

/// The size of a rectangle of characters, which must have a row.
[[nodiscard]] inline Size getRowsSize(const std::vector<std::string>& rows) {
  return {static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
}

/// True if `transform` maps the rectangle of characters `rows` onto itself. True for no rows.
[[nodiscard]] bool isInvariant(const std::vector<std::string>& rows, Transform transform);

/// The transforms of a seed that are guaranteed to preserve its outcome, with the identity first.
/// An empty `grid` denotes the plane.
[[nodiscard]] std::vector<Transform> getOutcomePreservingTransforms(Size box, Size grid,
                                                                    Border border);

}  // namespace lifesearch
