#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/outcome.h"
#include "engine/plane/cells.h"
#include "engine/rule.h"

namespace lifesearch {

/// The properties of an object that do not depend on its phase or orientation.
struct ObjectProperties {
  int period = 1;
  std::int64_t population = 0;     ///< The minimum over its phases.
  std::optional<Cell> velocity{};  ///< Of a spaceship: its displacement per period, x >= y >= 0.
};

/// Returns nullopt unless `apgcode` encodes cells that recur under `rule` within its period.
[[nodiscard]] std::optional<ObjectProperties> computeObjectProperties(std::string_view apgcode,
                                                                      const Rule& rule);

/// Returns a line such as "LWSS: period 4, velocity (2,0)c/4" for each oscillator and spaceship
/// in `objects`, except for the blinker, toad, beacon and glider.
[[nodiscard]] std::vector<std::string> describeUncommonObjects(const ObjectCounts& objects,
                                                               const Rule& rule);

}  // namespace lifesearch
