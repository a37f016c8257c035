#include <format>
#include <ranges>

#include "search/serialization/checksum.h"
#include "search/serialization/document.h"
#include "search/serialization/plan_json.h"
#include "search/serialization/problem_json.h"
#include "search/serialization/winner_json.h"

namespace lifesearch {
namespace {

/// The prefix of each element in an array that is written one element per line.
constexpr std::string_view kElementLineBreak = "\n    ";

/// A JSON array of `formatItem(item)`. If there are several items, `spacing` precedes each.
template <class Items, class ItemFormatter>
std::string formatJsonArray(const Items& items, std::string_view spacing,
                            ItemFormatter formatItem) {
  const bool hasMultipleItems = std::ranges::distance(items) > 1;
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    if (hasMultipleItems) text += spacing;
    text += formatItem(item);
  }
  text += ']';
  return text;
}

/// The line of progress fields, from "shard" to "best".
std::string formatProgressFields(const Result& result) {
  const std::string shard =
      result.shard.isWhole()
          ? ""
          : std::format(R"("shard": [{},{}], )", result.shard.index, result.shard.count);
  const std::string finished = formatJsonArray(
      result.partial.finishedChunks.getRanges(), "",
      [](ChunkRange range) { return std::format("[{},{}]", range.begin, range.end); });
  const std::optional<std::int64_t> best = result.getBestScore();
  return std::format(
      R"({}"complete": {}, "seeds": {}, "covered": {}, "chunks": {}, "finished": {}, "best": {})",
      shard, result.isComplete(), result.seedCount, result.partial.coveredSeedCount,
      result.plan.chunks.getChunkCount(), finished, best ? std::to_string(*best) : "null");
}

std::string formatUnreplayedJson(const Result& result) {
  const std::set<RankedSeed>& topSeeds = result.partial.topSeeds.getEntries();
  const std::ranges::subrange unreplayed(std::next(topSeeds.begin(), std::ssize(result.winners)),
                                         topSeeds.end());
  return formatJsonArray(unreplayed, kElementLineBreak, [&](const RankedSeed& entry) {
    return std::format(
        R"({{"score":{},{}"rows":{}{}}})",
        result.problem.objective.computeScore(entry.objectiveValue, entry.cellCount),
        formatIndexField(entry.index), formatRowsJson(entry.rows),
        entry.objects ? R"(,"objects":)" + formatObjectCountsJson(*entry.objects) : "");
  });
}

std::string formatGrowthJson(const UnsettledSeeds& unsettled) {
  return formatJsonArray(unsettled.seedsByGrowth, kElementLineBreak, [](const auto& entry) {
    const auto& [growth, seeds] = entry;
    return std::format(R"({{"seeds":{},"rows":{},"cells":{},"period":{}}})", seeds.seedCount,
                       formatRowsJson(seeds.smallestSeed.rows), growth.cellCount, growth.period);
  });
}

std::string formatUnsettledJson(const Result& result) {
  const UnsettledSeeds& unsettled = result.partial.unsettled;
  const std::string levels = formatJsonArray(unsettled.countsByLevel, "", [](const auto& entry) {
    const auto& [cellCount, growth] = entry.first;
    return std::format("[{},{},{},{}]", cellCount, growth.period, growth.cellCount, entry.second);
  });
  return std::format(
      R"({{"seeds":{},"first":{}{}{}}})", unsettled.seedCount,
      formatJsonArray(unsettled.smallestSeeds.getEntries(), kElementLineBreak,
                      [](const RankedSeed& entry) { return formatRowsJson(entry.rows); }),
      result.hasGrowthCounts() ? R"(,"growth":)" + formatGrowthJson(unsettled) : "",
      unsettled.countsByLevel.empty() ? "" : R"(,"levels":)" + levels);
}

std::string formatObjectsJson(const Result& result) {
  const bool hasCounts = result.hasOccurrenceCounts();
  return formatJsonArray(
      result.partial.getObjectsByFrequency(), kElementLineBreak, [&](const auto& entry) {
        const auto& [code, object] = entry;
        return std::format(R"({{"code":"{}","seeds":{}{},"rows":{}{}}})", code, object.seedCount,
                           hasCounts ? std::format(R"(,"count":{})", object.occurrenceCount) : "",
                           formatRowsJson(object.smallestSeed.rows),
                           hasCounts ? formatObjectPropertyFields(code, result.problem.rule) : "");
      });
}

/// Has no trailing newline. The key order must match kOtherKeys in checksum.cpp.
std::string formatResultJson(const Result& result) {
  const Problem& problem = result.problem;
  std::string text = std::format("{{\n  \"format\": {}", result.plan.formatVersion);
  const auto appendField = [&](std::string_view key, const std::string& value) {
    text += std::format(",\n  \"{}\": ", key);
    text += value;
  };
  appendField("problem", formatProblemJson(problem));
  if (result.plan.formatVersion >= SearchPlan::kFirstStoredVersion) {
    appendField("plan", formatPlanJson(result.plan));
  }
  text += ",\n  " + formatProgressFields(result);
  appendField("winners",
              formatJsonArray(result.winners, kElementLineBreak, [&](const Winner& winner) {
                return formatWinnerJson(winner, problem.isOnPlane());
              }));
  if (result.hasUnreplayedSeeds()) appendField("unreplayed", formatUnreplayedJson(result));
  if (problem.census) {
    appendField("census", formatJsonArray(result.partial.census, "", [](const auto& bin) {
                  return std::format("[{},{}]", bin.first, bin.second);
                }));
  }
  if (problem.isOnPlane()) appendField("unsettled", formatUnsettledJson(result));
  if (problem.objects) appendField("objects", formatObjectsJson(result));

  text += '}';
  const std::string checksum = computeTextChecksum(text);
  text.pop_back();
  appendField("checksum", '"' + checksum + '"');
  text += "\n}";
  return text;
}

}  // namespace

std::string serializeResult(const Result& result) { return formatResultJson(result) + '\n'; }

std::string serializePartialResult(const SeedSpace& space, PartialResult partial) {
  Result result(space);
  result.partial = std::move(partial);
  return formatResultJson(result);
}

DocumentArray::DocumentArray(const std::optional<SweepShard>& shard) : isEmpty_(!shard) {
  text_.append("[");
  if (!shard) return;
  text_.append(std::format(R"({{"sweep": {{"shard": [{},{}], "searches": {}, "checksum": {}}}}})",
                           shard->shard.index, shard->shard.count, shard->searchCount,
                           shard->checksum));
}

void DocumentArray::addResult(const Result& result) {
  text_.append((isEmpty_ ? "" : ", ") + formatResultJson(result));
  isEmpty_ = false;
}

ByteStream DocumentArray::openStream(std::span<const Result> trailingResults) {
  std::string suffix;
  for (const Result& result : trailingResults) {
    if (!isEmpty_ || !suffix.empty()) suffix += ", ";
    suffix += formatResultJson(result);
  }
  return text_.openStream(std::move(suffix) + "]\n");
}

}  // namespace lifesearch
