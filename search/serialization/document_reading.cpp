#include <format>
#include <stdexcept>

#include "search/seeds/seed_space.h"
#include "search/serialization/checksum.h"
#include "search/serialization/document.h"
#include "search/serialization/json_file.h"
#include "search/serialization/json_values.h"
#include "search/serialization/plan_json.h"
#include "search/serialization/problem_json.h"
#include "search/serialization/validation.h"
#include "search/serialization/winner_json.h"

namespace lifesearch {
namespace {

using Json = nlohmann::json;

/// Checks a derived value: throws unless `actual == expected`. `jsonPointer` is its location.
void requireValue(std::string_view jsonPointer, const Json& actual, const Json& expected) {
  if (actual == expected) return;
  throw std::runtime_error(std::format("{} is {:.60}, but should be {:.60}", jsonPointer,
                                       actual.dump(-1, ' ', true), expected.dump(-1, ' ', true)));
}

/// Returns an empty array if `key` is absent.
const Json& getArrayOrEmpty(const Json& json, const char* key) {
  static const Json kEmptyArray = Json::array();
  if (!json.contains(key)) return kEmptyArray;
  if (!json[key].is_array()) throwInvalidValue(key, json[key]);
  return json[key];
}

Shard parseShardJson(const Json& json) {
  const int shardCount = parseJsonInteger(json.at(1), "shard", 1, Shard::kMaxCount);
  return {parseJsonInteger(json.at(0), "shard", 1, shardCount), shardCount};
}

/// The returned entry has objective value 0.
RankedSeed parseSeedJson(const Json& rows, const SeedSpace& space) {
  Winner seed{.rows = rows, .outcome = {}};
  if (!space.isCanonicalSeed(seed.rows)) throwInvalidValue("a winner of this search", rows);
  return {0, seed.countLiveCells(), std::move(seed.rows)};
}

RankedSeed parseTopSeedJson(const Json& json, const SeedSpace& space) {
  RankedSeed entry = parseSeedJson(json.at("rows"), space);
  if (space.getProblem().seedList) {
    entry.index =
        parseJsonInteger<std::uint64_t>(json.at("index"), "index", 1, space.getSeedCount());
  }
  if (space.getProblem().distinct) entry.objects = json.at("objects").get<ObjectCounts>();
  return entry;
}

Winner parseWinnerJson(const Json& json, const std::vector<std::string>& rows) {
  Winner winner{rows, {}};
  if (json.at("fate") == "unsettled") return winner;
  const auto parseField = [&](const char* key) {
    return parseJsonInteger<std::int64_t>(json.at(key), key);
  };
  winner.outcome = {parseField("births"), parseField("lifespan"),
                    parseField("period"), parseField("peak"),
                    parseField("final"),  json.contains("ships") ? parseField("ships") : 0};
  if (json.contains("objects")) json["objects"].get_to(winner.objects);
  for (const auto& [code, objectCount] : winner.objects) {
    if (!decodeApgcode(code)) throwInvalidValue("an object", code);
  }
  return winner;
}

/// Inserts the seeds of "winners" and "unreplayed" into `topSeeds`, and returns the winners.
std::vector<Winner> parseTopSeeds(const Json& json, const SeedSpace& space, TopK& topSeeds) {
  const Objective& objective = space.getProblem().objective;
  std::vector<Winner> winners;
  for (const Json& winner : json.at("winners")) {
    RankedSeed entry = parseTopSeedJson(winner, space);
    winners.push_back(parseWinnerJson(winner, entry.rows));
    winners.back().index = entry.index;
    entry.objectiveValue = objective.computeValue(winners.back().outcome);
    topSeeds.insert(std::move(entry));
  }
  for (const Json& unreplayed : getArrayOrEmpty(json, "unreplayed")) {
    RankedSeed entry = parseTopSeedJson(unreplayed, space);
    if (!objective.minimizesCellCount) {
      entry.objectiveValue = parseJsonInteger<std::int64_t>(unreplayed.at("score"), "a score");
    }
    topSeeds.insert(std::move(entry));
  }
  return winners;
}

/// Parses every field of a PartialResult except `topSeeds`.
PartialResult parseCounts(const Json& json, const SeedSpace& space) {
  const auto parseSeedCount = [&](const Json& value, std::string_view fieldName,
                                  std::uint64_t minCount) {
    return parseJsonInteger(value, fieldName, minCount, space.getSeedCount());
  };
  PartialResult partial{TopK(space.getProblem().top)};
  partial.coveredSeedCount = parseSeedCount(json.at("covered"), "covered", 0);
  std::uint64_t end = 0;
  for (const Json& range : json.at("finished")) {
    const auto begin = parseJsonInteger(range.at(0), "a chunk", end);
    end = parseJsonInteger(range.at(1), "a chunk", begin);
    partial.finishedChunks.add({begin, end});
  }
  for (const Json& bin : getArrayOrEmpty(json, "census")) {
    partial.census[parseJsonInteger<std::int64_t>(bin.at(0), "a score")] =
        parseSeedCount(bin.at(1), "a count of seeds", 1);
  }
  if (space.getProblem().isOnPlane()) {
    const Json& unsettled = json.at("unsettled");
    partial.unsettled.seedCount = parseSeedCount(unsettled.at("seeds"), "a count of seeds", 0);
    for (const Json& rows : unsettled.at("first")) {
      partial.unsettled.smallestSeeds.insert(parseSeedJson(rows, space));
    }
    for (const Json& entry : getArrayOrEmpty(unsettled, "levels")) {
      const auto parseField = [&](int index) {
        return parseJsonInteger(entry.at(index), "levels", 0);
      };
      partial.unsettled.countsByLevel[{parseField(0), {parseField(1), parseField(2)}}] =
          parseSeedCount(entry.at(3), "a count of seeds", 1);
    }
    for (const Json& entry : getArrayOrEmpty(unsettled, "growth")) {
      const Growth growth{parseJsonInteger<std::int64_t>(entry.at("period"), "period", 1),
                          parseJsonInteger<std::int64_t>(entry.at("cells"), "cells", 1)};
      partial.unsettled.seedsByGrowth[growth] = {
          parseSeedCount(entry.at("seeds"), "a count of seeds", 1),
          parseSeedJson(entry.at("rows"), space)};
    }
  }
  for (const Json& object : getArrayOrEmpty(json, "objects")) {
    const std::string code = object.at("code");
    if (!space.getProblem().objects || !decodeApgcode(code)) throwInvalidValue("an object", code);
    partial.objects[code] = {parseSeedCount(object.at("seeds"), "a count of seeds", 1),
                             parseSeedJson(object.at("rows"), space)};
    if (space.getPlan().formatVersion >= SearchPlan::kFirstStoredVersion) {
      partial.objects[code].occurrenceCount = parseJsonInteger<std::uint64_t>(
          object.at("count"), "a count of objects", partial.objects[code].seedCount);
    }
  }
  return partial;
}

void validateObjectProperties(const Json& json, const Rule& rule) {
  for (const Json& object : getArrayOrEmpty(json, "objects")) {
    const std::string code = object.at("code");
    const Json expected = Json::parse(
        std::format(R"({{"code":"{}"{}}})", code, formatObjectPropertyFields(code, rule)));
    for (const auto& [key, value] : expected.items()) {
      requireValue(std::format("the {} of {}", key, code), object.at(key), value);
    }
  }
}

/// Replays every listed seed, and throws for the first value that differs from the document.
void replayListedSeeds(const Json& json, Result& result, ReplayOptions options) {
  const std::size_t winnerCount = result.winners.size();
  result.winners.clear();
  replayTopSeeds(result, options, {}, winnerCount);
  for (std::size_t index = 0; index < winnerCount; ++index) {
    const Json expected =
        Json::parse(formatWinnerJson(result.winners[index], result.problem.isOnPlane()));
    for (const auto& [key, value] : expected.items()) {
      const Json& actual = json["winners"][index].at(key);
      if (actual != value) requireValue(std::format("/winners/{}/{}", index, key), actual, value);
    }
  }
  replayObjectSeeds(result, options);
  if (result.hasOccurrenceCounts()) validateObjectProperties(json, result.problem.rule);
  replayUnsettledSeeds(result, options);
}

Result parseResultJson(const Json& json, std::optional<ReplayOptions> replay) {
  if (!json.contains("format")) throw std::runtime_error("it is not a result of lifesearch");
  const int formatVersion = parseJsonInteger(json["format"], "format", 1);
  if (formatVersion > SearchPlan::kLatestFormatVersion) {
    throw std::runtime_error(
        std::format("its format, {}, needs a newer lifesearch", formatVersion));
  }
  const Problem problem = parseProblemJson(json.at("problem"));
  const SeedSpace space = formatVersion < SearchPlan::kFirstStoredVersion
                              ? SeedSpace(problem, formatVersion)
                              : SeedSpace(problem, parsePlanJson(json.at("plan"), formatVersion));
  requireValue("/seeds", json.at("seeds"), space.getSeedCount());
  requireValue("/chunks", json.at("chunks"), space.getChunkCount());

  Result result(space, json.contains("shard") ? parseShardJson(json["shard"]) : Shard{});
  PartialResult partial = parseCounts(json, space);
  result.winners = parseTopSeeds(json, space, partial.topSeeds);
  result.updatePartialResult(std::move(partial));
  if (result.winners.size() != json["winners"].size()) {
    throw std::runtime_error("its winners are not in order");
  }
  if (replay) replayListedSeeds(json, result, *replay);
  validateResult(result);
  const std::optional<std::int64_t> best = result.getBestScore();
  requireValue("/best", json.at("best"), best ? Json(*best) : Json());
  requireValue("/covered", json.at("covered"), result.partial.coveredSeedCount);
  requireValue("/complete", json.at("complete"), result.isComplete());
  // Checked last, because the checks above give more specific errors.
  if (json.at("checksum") != computeJsonChecksum(json)) {
    throw std::runtime_error("its checksum does not match, so it was changed after it was written");
  }
  return result;
}

SweepShard parseSweepShardJson(const Json& json) {
  const Shard shard = parseShardJson(json.at("shard"));
  return {shard, parseJsonInteger<std::size_t>(json.at("searches"), "searches", shard.count),
          parseJsonInteger<std::uint32_t>(json.at("checksum"), "checksum")};
}

/// Returns `read()`. Adds `path`, and `resultNumber` in an array, to the message of an exception.
template <class Read>
auto readWithContext(const JsonFile& file, const std::string& path, int resultNumber, Read read) {
  const auto makeError = [&](std::string_view cause) {
    const std::string prefix = file.isArray() ? std::format("result {} of ", resultNumber) : "";
    return std::runtime_error(std::format("{}'{}' is rejected: {}", prefix, path, cause));
  };
  try {
    return read();
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();  // "[json.exception.NAME.ID] CAUSE"
    throw makeError(cause.substr(cause.find(' ') + 1));
  } catch (const std::runtime_error& error) {
    std::throw_with_nested(makeError(error.what()));
  }
}

}  // namespace

Result parseResult(std::string_view text) {
  return parseResultJson(Json::parse(text), std::nullopt);
}

PartialResult parsePartialResult(const SeedSpace& space, std::string_view text) {
  const Json json = Json::parse(text);
  PartialResult partial = parseCounts(json, space);
  parseTopSeeds(json, space, partial.topSeeds);
  return partial;
}

ResultReader::ResultReader(const std::string& path, std::optional<ReplayOptions> replay)
    : path_(path), replay_(replay), file_(path) {
  readWithContext(file_, path_, resultNumber_, [&] {
    Json json;
    if (!file_.readObject(json)) return;
    if (file_.isArray() && json.contains("sweep")) {
      sweepShard_ = parseSweepShardJson(json["sweep"]);
    } else {
      firstDocument_ = std::make_shared<Json>(std::move(json));
    }
  });
}

std::optional<Result> ResultReader::readNext() {
  return readWithContext(file_, path_, resultNumber_++, [&]() -> std::optional<Result> {
    if (firstDocument_) return parseResultJson(*std::exchange(firstDocument_, {}), replay_);
    Json json;
    return file_.readObject(json) ? std::optional(parseResultJson(json, replay_)) : std::nullopt;
  });
}

void forEachResult(const std::string& path, std::optional<ReplayOptions> replay,
                   const std::function<void(Result)>& callback) {
  ResultReader reader(path, replay);
  while (std::optional<Result> result = reader.readNext()) {
    callback(std::move(*result));
  }
}

std::vector<Result> loadResults(const std::string& path, std::optional<ReplayOptions> replay) {
  std::vector<Result> results;
  forEachResult(path, replay, [&](Result result) { results.push_back(std::move(result)); });
  return results;
}

Result loadResult(const std::string& path, std::optional<ReplayOptions> replay) {
  std::vector<Result> results = loadResults(path, replay);
  if (results.size() == 1) return std::move(results.front());
  throw std::runtime_error(
      std::format("'{}' is rejected: it contains {} results, expected 1", path, results.size()));
}

}  // namespace lifesearch
