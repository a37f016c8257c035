#include "search/serialization/plan_json.h"

#include <format>
#include <stdexcept>

#include "search/serialization/json_values.h"

namespace lifesearch {

std::string formatPlanJson(const SearchPlan& plan) {
  nlohmann::json json = {{"chunk_size", plan.chunks.chunkSize},
                         {"chunks_per_block", plan.chunks.chunksPerBlock},
                         {"ranks", plan.chunks.rankCount},
                         {"shuffled_blocks", plan.chunks.shuffledBlockCount}};
  if (const PruningPlan& pruning = plan.pruning; pruning.isEnabled()) {
    json["pruning"] = {{"min_threshold", pruning.minThreshold},
                       {"split_rows", pruning.splitsRows},
                       {"windows", {pruning.rowWindowWidth, pruning.columnWindowWidth}}};
    if (pruning.hasStrips()) {
      json["pruning"]["strips"] = {pruning.hasRowStrips, pruning.hasColumnStrips};
    }
  }
  if (plan.skipsEscapes) json["skips_escapes"] = true;
  if (plan.skipsIsolatedCells) json["skips_isolated_cells"] = true;
  if (plan.usesCellLists) json["cell_lists"] = true;
  for (const Level& level : plan.chunks.levels) {
    json["levels"].push_back({level.cellCount, level.rankCount});
  }
  return json.dump();
}

SearchPlan parsePlanJson(const nlohmann::json& json, int formatVersion) {
  const auto parseCount = [&](const char* key) {
    return parseJsonInteger<std::uint64_t>(json.at(key), key);
  };
  SearchPlan plan{formatVersion,
                  {parseCount("ranks"), parseCount("chunk_size"), parseCount("chunks_per_block"),
                   parseCount("shuffled_blocks")}};
  if (json.contains("pruning")) {
    const nlohmann::json& pruning = json["pruning"];
    plan.pruning = {
        .rowWindowWidth = parseJsonInteger<int>(pruning.at("windows").at(0), "windows"),
        .columnWindowWidth = parseJsonInteger<int>(pruning.at("windows").at(1), "windows"),
        .splitsRows = pruning.at("split_rows"),
        .hasRowStrips = pruning.contains("strips") && pruning["strips"].at(0),
        .hasColumnStrips = pruning.contains("strips") && pruning["strips"].at(1),
        .minThreshold =
            parseJsonInteger<std::int64_t>(pruning.at("min_threshold"), "min_threshold")};
  }
  plan.skipsEscapes = json.contains("skips_escapes");
  plan.skipsIsolatedCells = json.contains("skips_isolated_cells");
  plan.usesCellLists = json.contains("cell_lists");
  for (const nlohmann::json& level : json.value("levels", nlohmann::json::array())) {
    plan.chunks.levels.push_back({parseJsonInteger<int>(level.at(0), "levels"),
                                  parseJsonInteger<std::uint64_t>(level.at(1), "levels")});
  }
  if (json != nlohmann::json::parse(formatPlanJson(plan))) {
    throw std::runtime_error(
        std::format("its plan, {:.200}, needs a newer lifesearch", json.dump(-1, ' ', true)));
  }
  return plan;
}

}  // namespace lifesearch
