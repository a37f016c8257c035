#include "engine/universe.h"

#include <algorithm>
#include <format>

#include "engine/world.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {

Universe Universe::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  const Rule rule = Rule::parse(text.substr(0, colon));
  if (colon == std::string_view::npos) return {.rule = rule};

  const auto makeError = [&](std::string_view cause) {
    return BadArgument(std::format("rule '{}' {}; use :PN,M or :TN,M with 1 to {} cells a side",
                                   text, cause, World::kMaxSide));
  };
  const std::string suffix = toLowerCase(text.substr(colon + 1));
  if (suffix.starts_with('k')) throw makeError("is on a Klein bottle");
  if (suffix.starts_with('c')) throw makeError("is on a cross-surface");
  if (suffix.starts_with('s')) throw makeError("is on a sphere");
  if (suffix.find_first_of("pt") != 0) throw makeError("has an unknown suffix");
  if (suffix.find_first_of("+-") != std::string::npos) throw makeError("has a shifted edge");

  const std::string sides = suffix.substr(1);
  const std::size_t comma = sides.find(',');
  const int width = parseNumber<int>(sides.substr(0, comma)).value_or(-1);
  const int height =
      comma == std::string::npos ? width : parseNumber<int>(sides.substr(comma + 1)).value_or(-1);
  if (std::min(width, height) == 0) throw makeError("has an infinite side");
  if (std::min(width, height) < 0 || std::max(width, height) > World::kMaxSide) {
    throw makeError("has a grid size out of range");
  }
  return {rule, suffix.front() == 't' ? Border::torus : Border::dead, Size{width, height}};
}

std::string Universe::toString() const {
  if (!grid) return rule.toString();
  return std::format("{}:{}{},{}", rule.toString(), border == Border::torus ? 'T' : 'P',
                     grid->width, grid->height);
}

}  // namespace lifesearch
