#include "search/problem/symmetry.h"

#include <algorithm>
#include <format>
#include <iterator>
#include <utility>

#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

template <class Predicate>
std::vector<Transform> filterTransforms(Predicate predicate) {
  std::vector<Transform> transforms;
  std::ranges::copy_if(kAllTransforms, std::back_inserter(transforms), predicate);
  return transforms;
}

/// The nearest box, no smaller than `box`, that has the shape and side parity that `alias` needs.
Size findCompatibleBox(const SymmetryAlias& alias, Size box) {
  if (alias.symmetry && requiresSquareBox(*alias.symmetry)) {
    box.width = box.height = std::max(box.width, box.height);
  }
  const auto roundUpToOdd = [](int side) { return side | 1; };
  const auto roundUpToEven = [](int side) { return side + (side % 2); };
  switch (alias.parity) {
    case SymmetryAlias::SideParity::bothOdd:
      return {roundUpToOdd(box.width), roundUpToOdd(box.height)};
    case SymmetryAlias::SideParity::oneOdd:
      return {box.height % 2 == 0 ? roundUpToOdd(box.width) : roundUpToEven(box.width), box.height};
    case SymmetryAlias::SideParity::bothEven:
      return {roundUpToEven(box.width), roundUpToEven(box.height)};
    case SymmetryAlias::SideParity::oddSide:
      return {roundUpToOdd(box.width), box.height};
    case SymmetryAlias::SideParity::evenSide:
      return {roundUpToEven(box.width), box.height};
    case SymmetryAlias::SideParity::any:
      break;
  }
  return box;
}

/// Indexed by SymmetryAlias::SideParity.
constexpr std::array<std::string_view, 6> kParityDescriptions = {
    "any sides",  "odd sides",   "one odd side and one even",
    "even sides", "an odd side", "an even side"};

}  // namespace

std::optional<Symmetry> parseSymmetryName(std::string_view name, Size box) {
  for (std::size_t i = 0; i < kSymmetryNames.size(); ++i) {
    if (toLowerCase(name) == toLowerCase(kSymmetryNames[i])) return static_cast<Symmetry>(i);
  }
  for (const SymmetryAlias& alias : kSymmetryAliases) {
    if (toLowerCase(name) != toLowerCase(alias.name)) continue;
    const Size compatibleBox = findCompatibleBox(alias, box);
    // D2_+1 and D2_+2 reflect the side that has their parity, or the longer side if both have it.
    const Size transposedBox{box.height, box.width};
    if (alias.symmetry == Symmetry::d2Plus &&
        findCompatibleBox(alias, transposedBox) == transposedBox &&
        (compatibleBox != box || box.height > box.width)) {
      return Symmetry::d2Minus;
    }
    if (compatibleBox == box) return alias.symmetry;
    const bool isSquare = alias.symmetry && requiresSquareBox(*alias.symmetry);
    throw BadArgument(std::format("symmetry {} needs a {}box with {}, such as {}, not {}",
                                  alias.name, isSquare ? "square " : "",
                                  kParityDescriptions[std::to_underlying(alias.parity)],
                                  compatibleBox.toString(), box.toString()));
  }
  throw BadArgument(std::format(
      "there is no symmetry '{}'; use {}, or one of apgsearch's names such as C1 or D8_4", name,
      joinText(kSymmetryNames, ", ")));
}

std::vector<Transform> getSymmetryTransforms(Symmetry symmetry) {
  return filterTransforms([symmetry](Transform t) {
    switch (symmetry) {
      case Symmetry::c2:
        return !t.transposes && t.flipsX == t.flipsY;
      case Symmetry::c4:
        return t.transposes == (t.flipsX != t.flipsY);
      case Symmetry::d2Plus:
        return !t.transposes && !t.flipsY;
      case Symmetry::d2Minus:
        return !t.transposes && !t.flipsX;
      case Symmetry::d2Cross:
        return !t.flipsX && !t.flipsY;
      case Symmetry::d4Plus:
        return !t.transposes;
      case Symmetry::d4Cross:
        return t.flipsX == t.flipsY;
      case Symmetry::d8:
        break;
    }
    return true;
  });
}

bool requiresSquareBox(Symmetry symmetry) {
  return std::ranges::any_of(getSymmetryTransforms(symmetry), &Transform::transposes);
}

bool isInvariant(const std::vector<std::string>& rows, Transform transform) {
  if (rows.empty()) return true;
  const Size box = getRowsSize(rows);
  if (transform.transformSize(box) != box) return false;
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      const Cell image = transform({x, y}, box);
      if (rows[y][x] != rows[image.getY()][image.getX()]) return false;
    }
  }
  return true;
}

std::vector<Transform> getOutcomePreservingTransforms(Size box, Size grid, Border border) {
  // An odd margin puts the box off centre, so a reflected seed may reach a dead border sooner.
  const bool hasDeadBorder = border == Border::dead && grid != Size{};
  const auto canFlip = [hasDeadBorder](int margin) { return margin % 2 == 0 || !hasDeadBorder; };
  return filterTransforms([&](Transform t) {
    return (!t.flipsX || canFlip(grid.width - box.width)) &&
           (!t.flipsY || canFlip(grid.height - box.height)) &&
           (!t.transposes || (box.isSquare() && grid.isSquare()));
  });
}

}  // namespace lifesearch
