#include "search/serialization/problem_json.h"

#include <format>
#include <utility>

#include "search/problem/pattern_filters.h"
#include "search/serialization/checksum.h"
#include "search/serialization/json_values.h"
#include "support/text.h"

namespace lifesearch {
namespace {

Size parseSizeField(const nlohmann::json& json, const char* key) {
  return {parseJsonInteger(json.at(key).at(0), key, 1),
          parseJsonInteger(json.at(key).at(1), key, 1)};
}

void parsePatternFilters(const nlohmann::json& json, Problem& problem) {
  for (const PatternFilter& filter : kPatternFilters) {
    if (!json.contains(filter.name)) continue;
    const std::string value = json[filter.name];
    if (!isValidFilterValue(filter, value)) throwInvalidValue(filter.name, json[filter.name]);
    problem.*filter.value = value;
  }
}

std::optional<Mutation> parseMutation(const nlohmann::json& json) {
  if (!json.contains("mutate")) return std::nullopt;
  return Mutation{json["mutate"], parseJsonInteger<int>(json.at("changes"), "changes")};
}

/// Empty for a stream that has not ended. The keys are in alphabetical order for the checksum.
nlohmann::ordered_json formatSeedList(const SeedList& list) {
  if (!list.isLengthKnown()) return nlohmann::ordered_json::object();
  return {{"bytes", list.byteCount}, {"crc32", list.checksum}, {"entries", list.entryCount}};
}

std::optional<SeedList> parseSeedList(const nlohmann::json& json) {
  if (!json.contains("seed_list")) return std::nullopt;
  const nlohmann::json& list = json["seed_list"];
  if (list == nlohmann::json::object()) return SeedList{};
  return SeedList{parseJsonInteger<std::uint64_t>(list.at("entries"), "entries", 1,
                                                  SeedList::kUnknownEntryCount - 1),
                  parseJsonInteger<std::uint64_t>(list.at("bytes"), "bytes"),
                  parseJsonInteger<std::uint32_t>(list.at("crc32"), "crc32")};
}

}  // namespace

std::string formatProblemJson(const Problem& problem) {
  nlohmann::ordered_json json;
  if (!problem.seedList) json["box"] = {problem.box.width, problem.box.height};
  if (problem.isOnPlane()) {
    json["plane"] = true;
    json["rule"] = problem.rule.toString();
  } else {
    json["grid"] = {problem.grid.width, problem.grid.height};
    json["rule"] = problem.rule.toString();
    json["torus"] = problem.border == Border::torus;
  }
  json["objective"] = problem.objective.name;
  if (problem.fate) json["fate"] = kFateNames[std::to_underlying(*problem.fate)];
  if (problem.period) json["period"] = *problem.period;
  for (const PatternFilter& filter : kPatternFilters) {
    if (const std::optional<std::string>& value = problem.*filter.value) json[filter.name] = *value;
  }
  if (problem.top != 1) json["top"] = problem.top;
  if (problem.distinct) json["distinct"] = true;
  if (problem.census) json["census"] = true;
  if (problem.objects) json["objects"] = true;
  if (problem.maxCells) json["max_cells"] = *problem.maxCells;
  if (problem.symmetry) json["symmetry"] = kSymmetryNames[std::to_underlying(*problem.symmetry)];
  if (problem.sample) json["sample"] = *problem.sample;
  if (problem.randomSeed != 0) json["random_seed"] = problem.randomSeed;
  if (!problem.seedTemplate.empty()) json["template"] = problem.seedTemplate;
  if (problem.mutation) {
    json["mutate"] = problem.mutation->rows;
    json["changes"] = problem.mutation->maxChangeCount;
  }
  if (problem.seedList) json["seed_list"] = formatSeedList(*problem.seedList);
  if (problem.isOnPlane()) json["max_ticks"] = problem.maxTicks;
  return json.dump();
}

Problem parseProblemJson(const nlohmann::json& json) {
  if (!json.is_object()) throwInvalidValue("problem", json);
  for (const auto& [key, value] : json.items()) {
    if (isProblemKey(key)) continue;
    throw std::runtime_error(std::format("its option '{:.60}' needs a newer lifesearch", key));
  }
  const bool isOnPlane = json.value("plane", false);
  const Size grid = isOnPlane ? Size{} : parseSizeField(json, "grid");
  Problem problem{
      .box = json.contains("seed_list") ? SeedList::getBox(grid) : parseSizeField(json, "box"),
      .grid = grid,
      .rule = Rule::parse(json.at("rule").get<std::string>()),
      .border = json.value("torus", false) ? Border::torus : Border::dead,
      .objective = kObjectives[parseOptionalEnum<std::size_t>(json, "objective", kObjectiveNames)
                                   .value_or(0)],
      .fate = parseOptionalEnum<Fate>(json, "fate", kFateNames),
      .period = parseOptionalInteger<std::int64_t>(json, "period", 1),
      .top = parseOptionalInteger(json, "top", 1, Problem::kMaxTop).value_or(1),
      .distinct = json.value("distinct", false),
      .census = json.value("census", false),
      .objects = json.value("objects", false),
      .maxCells = parseOptionalInteger(json, "max_cells", 0),
      .symmetry = parseOptionalEnum<Symmetry>(json, "symmetry", kSymmetryNames),
      .sample = parseOptionalInteger<std::uint64_t>(json, "sample", 1),
      .randomSeed = parseOptionalInteger<std::uint64_t>(json, "random_seed", 0).value_or(0),
      .seedTemplate = json.value("template", std::vector<std::string>{}),
      .mutation = parseMutation(json),
      .seedList = parseSeedList(json),
      .maxTicks =
          parseOptionalInteger<std::int64_t>(json, "max_ticks", 1).value_or(kDefaultPlaneTicks)};
  parsePatternFilters(json, problem);
  return problem;
}

}  // namespace lifesearch
