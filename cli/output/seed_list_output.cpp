#include "cli/output/seed_list_output.h"

#include <format>
#include <utility>

#include "cli/output/number_format.h"
#include "cli/output/object_table.h"
#include "cli/output/summary.h"
#include "engine/formats/format.h"
#include "engine/plane/object_properties.h"
#include "render/images/gallery.h"
#include "search/problem/description.h"
#include "support/text.h"

namespace lifesearch {
namespace {

Pattern makeSeedPattern(const Problem& problem, const std::vector<std::string>& rows,
                        std::vector<std::string> comments = {}) {
  Pattern pattern = Pattern::ofRows(rows, problem.getUniverse());
  pattern.comments = std::move(comments);
  return pattern;
}

std::string formatProblemComment(const Result& result) {
  return "Found by lifesearch: " + describeProblem(result.problem);
}

std::string formatScoreComment(const Result& result, std::int64_t score) {
  return std::format("Score: {} {}{}{}", result.problem.objective.name, score,
                     getScoreQualifier(result), formatUnsettledSuffix(result));
}

std::int64_t computeWinnerScore(const Problem& problem, const Winner& winner) {
  return problem.objective.computeScore(problem.objective.computeValue(winner.outcome),
                                        winner.countLiveCells());
}

Pattern makeSeedPattern(const Result& result, const Winner& winner) {
  const Problem& problem = result.problem;
  std::vector comments = {formatProblemComment(result),
                          formatScoreComment(result, computeWinnerScore(problem, winner)),
                          "It " + winner.outcome.describeEnding()};
  if (winner.index > 0) comments.push_back(std::format("Index: {}", winner.index));
  if (!winner.objects.empty()) {
    comments.push_back("It leaves " + describeObjects(winner.objects, problem.rule));
  }
  return makeSeedPattern(problem, winner.rows, std::move(comments));
}

/// The header of the columns that formatSeedCsv() writes.
std::string getSeedCsvHeader(const Problem& problem) {
  return problem.isOnPlane() ? "seed,rle,unsettled\n" : "seed,rle\n";
}

/// The last columns of each table. On the plane they include the search's unsettled seed count.
std::string formatSeedCsv(const Result& result, const std::vector<std::string>& rows) {
  const Problem& problem = result.problem;
  const std::string unsettledColumn =
      problem.isOnPlane() ? std::format(",{}", result.partial.unsettled.seedCount) : "";
  return std::format("{},\"{}\"{}\n", joinText(rows, "/"),
                     formatCompactRle(makeSeedPattern(problem, rows)), unsettledColumn);
}

/// The columns count, period, population, dx and dy, each after a comma. Unknown values are empty.
std::string formatObjectColumns(const std::string& code, const ObjectSeeds& object,
                                const Rule& rule) {
  const std::string count =
      object.occurrenceCount > 0 ? std::to_string(object.occurrenceCount) : "";
  const std::optional<ObjectProperties> properties = computeObjectProperties(code, rule);
  if (!properties) return std::format(",{},,,,", count);
  const std::optional<Cell> velocity = properties->velocity;
  return std::format(",{},{},{},{}", count, properties->period, properties->population,
                     velocity ? std::format("{},{}", velocity->getX(), velocity->getY()) : ",");
}

std::string formatObjectsCsv(const Result& result) {
  std::string csv = "code,name,seeds,cells," + getSeedCsvHeader(result.problem);
  csv.insert(csv.size() - 1, ",count,period,population,dx,dy");
  for (const auto& [code, object] : result.partial.getObjectsByFrequency()) {
    csv += std::format("{},{},{},{},{}", code, nameOfObject(code, result.problem.rule),
                       object.seedCount, object.smallestSeed.cellCount,
                       formatSeedCsv(result, object.smallestSeed.rows));
    csv.insert(csv.size() - 1, formatObjectColumns(code, object, result.problem.rule));
  }
  return csv;
}

std::string formatWinnersCsv(const Result& result) {
  const Problem& problem = result.problem;
  std::string csv = "rank,score,cells,births,lifespan,period,peak,final,fate,ships,objects," +
                    getSeedCsvHeader(problem);
  if (problem.seedList) csv.insert(csv.size() - 1, ",index");
  int rank = 0;
  for (const Winner& winner : result.winners) {
    std::vector<std::string> objects;
    for (const auto& [code, count] : winner.objects) {
      objects.push_back(std::format("{}:{}", code, count));
    }
    csv += std::format("{},{},{},{},{},{},{}", ++rank, computeWinnerScore(problem, winner),
                       winner.countLiveCells(), formatOutcomeCsv(winner.outcome),
                       formatShipsCsv(problem, winner.outcome), joinText(objects, " "),
                       formatSeedCsv(result, winner.rows));
    if (problem.seedList) csv.insert(csv.size() - 1, std::format(",{}", winner.index));
  }
  return csv;
}

}  // namespace

std::optional<Pattern> makeWinningPattern(const Result& result) {
  if (!result.winners.empty()) return makeSeedPattern(result, result.winners.front());
  const std::optional<std::int64_t> best = result.getBestScore();
  if (!best) return std::nullopt;
  return makeSeedPattern(result.problem, result.getBestSeed()->rows,
                         {formatProblemComment(result), formatScoreComment(result, *best)});
}

std::string formatOutcomeCsv(const Outcome& game) {
  const std::string_view fate = kFateNames[std::to_underlying(game.getFate())];
  if (game.getFate() == Fate::unsettled) return std::format(",,,,,{}", fate);
  return std::format("{},{},{},{},{},{}", game.births, game.lifespan, game.period, game.peak,
                     game.final, fate);
}

std::string formatShipsCsv(const Problem& problem, const Outcome& game) {
  return problem.isOnPlane() && game.getFate() != Fate::unsettled ? std::to_string(game.ships) : "";
}

std::string formatResultCsv(const Result& result) {
  return result.problem.objects ? formatObjectsCsv(result) : formatWinnersCsv(result);
}

std::string formatRleStream(const Result& result) {
  const Format& rle = getFormatByName("rle");
  const Problem& problem = result.problem;
  std::string stream;
  for (const auto& [code, object] : result.partial.getObjectsByFrequency()) {
    const std::string name = nameOfObject(code, problem.rule);
    Pattern seed = makeSeedPattern(
        problem, object.smallestSeed.rows,
        {formatProblemComment(result),
         std::format("The first of {} to leave {}{}", formatCount(object.seedCount, "seed"), name,
                     formatUnsettledSuffix(result))});
    seed.name = "seed for " + name;
    stream += writePattern(seed, rle);
  }
  if (problem.objects) return stream;
  int rank = 0;
  for (const Winner& winner : result.winners) {
    Pattern seed = makeSeedPattern(result, winner);
    seed.name = std::format("rank {}", ++rank);
    stream += writePattern(seed, rle);
  }
  return stream;
}

Image drawResultGallery(const Result& result) {
  std::vector<GalleryEntry> entries;
  const std::uint64_t totalCount = result.partial.countOccurrences();
  for (const auto& [code, object] : result.partial.getObjectsByFrequency()) {
    entries.push_back({code, object.seedCount, object.smallestSeed.rows});
    if (object.occurrenceCount == 0) continue;
    entries.back().frequency =
        std::format("count {}; share {}", groupDigits(object.occurrenceCount),
                    formatObjectShare(object, totalCount));
  }
  const Problem& problem = result.problem;
  return drawGallery(entries, problem.rule,
                     std::format("{}, {}{}", describeSizes(problem), describeConditions(problem),
                                 result.isFinished() ? "" : " so far"),
                     describeUnsettledCount(result));
}

}  // namespace lifesearch
