#include "search/serialization/winner_json.h"

#include <format>
#include <utility>

#include "engine/plane/object_properties.h"
#include "support/text.h"

namespace lifesearch {

std::string formatRowsJson(const std::vector<std::string>& rows) {
  return rows.empty() ? "[]" : std::format(R"(["{}"])", joinText(rows, R"(",")"));
}

std::string formatIndexField(std::uint64_t index) {
  return index == 0 ? "" : std::format(R"("index":{},)", index);
}

std::string formatObjectCountsJson(const ObjectCounts& objects) {
  std::string json = "{";
  for (const auto& [code, count] : objects) {
    json += std::format(R"({}"{}":{})", json.size() == 1 ? "" : ",", code, count);
  }
  return json + '}';
}

std::string formatObjectPropertyFields(std::string_view apgcode, const Rule& rule) {
  const std::optional<ObjectProperties> properties = computeObjectProperties(apgcode, rule);
  if (!properties) return "";
  std::string json =
      std::format(R"(,"period":{},"population":{})", properties->period, properties->population);
  if (const std::optional<Cell> velocity = properties->velocity) {
    json += std::format(R"(,"velocity":[{},{}])", velocity->getX(), velocity->getY());
  }
  return json;
}

std::string formatWinnerJson(const Winner& winner, bool onPlane) {
  const Outcome& outcome = winner.outcome;
  std::string json = std::format(R"({{{}"rows":{},"cells":{},)", formatIndexField(winner.index),
                                 formatRowsJson(winner.rows), winner.countLiveCells());
  if (outcome.getFate() == Fate::unsettled) {
    return json + R"("births":null,"lifespan":null,"period":null,"peak":null,"final":null,)" +
           R"("fate":"unsettled","ships":null,"objects":null})";
  }
  json += std::format(R"("births":{},"lifespan":{},"period":{},"peak":{},"final":{},"fate":"{}")",
                      outcome.births, outcome.lifespan, outcome.period, outcome.peak, outcome.final,
                      kFateNames[std::to_underlying(outcome.getFate())]);
  if (onPlane) {
    json += std::format(R"(,"ships":{},"objects":{})", outcome.ships,
                        formatObjectCountsJson(winner.objects));
  }
  return json + '}';
}

}  // namespace lifesearch
