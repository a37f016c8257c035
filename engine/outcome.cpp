#include "engine/outcome.h"

#include <format>

namespace lifesearch {

std::string Outcome::describeEnding() const {
  switch (getFate()) {
    case Fate::dies:
      return std::format("dies out at generation {}", lifespan);
    case Fate::still:
      return std::format("is still from generation {}", lifespan);
    case Fate::oscillates:
      return std::format("oscillates with period {} from generation {}", period, lifespan);
    case Fate::escapes:
      return std::format("settles at generation {} with period {}, and {} {}", lifespan, period,
                         ships, ships == 1 ? "spaceship leaves" : "spaceships leave");
    case Fate::unsettled:
      break;
  }
  return "does not settle";
}

}  // namespace lifesearch
