#include "engine/plane/object_properties.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>

#include "engine/plane/cycle.h"
#include "engine/plane/objects.h"
#include "support/text.h"

namespace lifesearch {

std::optional<ObjectProperties> computeObjectProperties(std::string_view apgcode,
                                                        const Rule& rule) {
  std::optional<Cells> cells = decodeApgcode(apgcode);
  if (!cells || cells->empty()) return std::nullopt;
  ObjectProperties properties{.population = std::ssize(*cells)};
  if (apgcode.starts_with("xs")) return properties;

  std::ranges::sort(*cells, RowMajorOrder());
  TileBoard board({.rule = rule});
  const int maxPeriod = parseNumber<int>(apgcode.substr(2, apgcode.find('_') - 2)).value_or(0);
  const std::optional<Cycle> cycle = findCycle(*cells, maxPeriod, board);
  if (!cycle) return std::nullopt;
  properties.period = cycle->getPeriod();
  for (const Cells& phase : cycle->phases) {
    properties.population = std::min<std::int64_t>(properties.population, std::ssize(phase));
  }
  if (cycle->isMoving()) {
    const int dx = std::abs(cycle->shift.getX());
    const int dy = std::abs(cycle->shift.getY());
    properties.velocity = Cell(std::max(dx, dy), std::min(dx, dy));
  }
  return properties;
}

std::vector<std::string> describeUncommonObjects(const ObjectCounts& objects, const Rule& rule) {
  constexpr auto kCommonCodes =
      std::to_array<std::string_view>({"xp2_7", "xp2_7e", "xp2_318c", "xq4_153"});
  std::vector<std::string> lines;
  for (const auto& [code, count] : objects) {
    if (std::ranges::contains(kCommonCodes, code)) continue;
    const std::optional<ObjectProperties> properties = computeObjectProperties(code, rule);
    if (!properties || code.starts_with("xs")) continue;
    lines.push_back(std::format("{}: period {}", nameOfObject(code, rule), properties->period));
    if (const std::optional<Cell> velocity = properties->velocity) {
      lines.back() += std::format(", velocity ({},{})c/{}", velocity->getX(), velocity->getY(),
                                  properties->period);
    }
  }
  return lines;
}

}  // namespace lifesearch
