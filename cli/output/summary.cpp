#include "cli/output/summary.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "cli/output/number_format.h"
#include "cli/output/object_table.h"
#include "engine/plane/object_properties.h"
#include "search/problem/description.h"
#include "support/text.h"

namespace lifesearch {
namespace {

bool isDrawable(const std::vector<std::string>& rows) {
  return getRowsSize(rows).fitsIn({100, 64});
}

std::string formatSummaryBlock(std::string_view label, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += formatSummaryLine(text.empty() ? label : "", line);
  return text;
}

std::vector<std::string> drawSeed(const RankedSeed& seed, bool colour) {
  if (!isDrawable(seed.rows)) return {"too large to draw; save it with -o"};
  const std::string live = colour ? "\033[92m*\033[0m" : "*";
  std::vector<std::string> lines;
  for (const std::string& row : seed.rows) {
    std::string& line = lines.emplace_back();
    for (const char cell : row) line += cell == '*' ? live : ".";
  }
  return lines;
}

/// "***/.**/***"
std::string formatSeedInline(const std::vector<std::string>& rows) {
  return isDrawable(rows) ? joinText(rows, "/") : "in --json";
}

std::string describeGame(const Result& result, const Winner& winner) {
  const Outcome& game = winner.outcome;
  if (game.getFate() == Fate::unsettled) return formatSummaryLine("game", game.describeEnding());
  std::string text =
      formatSummaryLine("cells", std::format("{} in the seed, {} at the peak, {} at the end",
                                             winner.countLiveCells(), game.peak, game.final)) +
      formatSummaryLine("game", game.describeEnding());
  if (result.problem.isOnPlane()) {
    text += formatSummaryLine("leaves", describeObjects(winner.objects, result.problem.rule));
    text += formatSummaryBlock("uncommon",
                               describeUncommonObjects(winner.objects, result.problem.rule));
  } else if (result.touchesBorder.value_or(false)) {
    text += formatSummaryLine("border", "touched by this game; --plane searches with no border");
  }
  return text;
}

std::string describeWinner(const Result& result, bool colour) {
  const RankedSeed* bestSeed = result.getBestSeed();
  if (bestSeed == nullptr) {
    return formatSummaryLine("winner",
                             result.isFinished() ? "none: no seed qualifies" : "none so far");
  }
  const Objective& objective = result.problem.objective;
  const std::string score = objective.minimizesCellCount ? formatCount(bestSeed->cellCount, "cell")
                                                         : describeBest(result);
  return formatSummaryBlock("winner", drawSeed(*bestSeed, colour)) +
         (bestSeed->index > 0 ? formatSummaryLine("index", std::to_string(bestSeed->index)) : "") +
         formatSummaryLine(objective.minimizesCellCount ? "fewest" : objective.name,
                           std::format("{}{}{}", score, getScoreQualifier(result),
                                       formatUnsettledSuffix(result))) +
         (result.winners.empty() ? formatSummaryLine("game", "not replayed yet")
                                 : describeGame(result, result.winners.front()));
}

/// A line for each growth rate among the unsettled seeds, by ascending period.
std::string describeGrowth(const Result& result) {
  constexpr std::size_t kMaxLineCount = 10;
  const auto& seedsByGrowth = result.partial.unsettled.seedsByGrowth;
  if (!result.hasGrowthCounts() || seedsByGrowth.empty()) return "";
  std::vector<std::string> lines;
  for (const auto& [growth, seeds] : seedsByGrowth | std::views::take(kMaxLineCount)) {
    lines.push_back(std::format("{} {}; the first is {}", formatCount(seeds.seedCount, "seed"),
                                growth.describeRate(), formatSeedInline(seeds.smallestSeed.rows)));
  }
  if (seedsByGrowth.size() > kMaxLineCount) {
    lines.push_back(std::format("and {} more in --json", seedsByGrowth.size() - kMaxLineCount));
  }
  return formatSummaryBlock("growth", lines);
}

std::vector<std::string> formatWinnerTable(const Result& result) {
  const auto formatRow = [](const auto&... columns) {
    return std::format("{:>4} {:>8} {:>8} {:>6} {:>5} {:>5} {:>5}  {}", columns...);
  };
  std::vector lines = {
      formatRow("rank", "births", "lifespan", "period", "peak", "final", "cells", "seed")};
  for (const Winner& winner : result.winners) {
    const Outcome& game = winner.outcome;
    std::string seed = formatSeedInline(winner.rows);
    if (winner.index > 0) seed += std::format(" (index {})", winner.index);
    lines.push_back(
        game.getFate() == Fate::unsettled
            ? formatRow(lines.size(), "-", "-", "-", "-", "-", winner.countLiveCells(), seed)
            : formatRow(lines.size(), game.births, game.lifespan, game.period, game.peak,
                        game.final, winner.countLiveCells(), seed));
  }
  return lines;
}

std::vector<std::string> drawHistogram(const std::map<std::int64_t, std::uint64_t>& census) {
  constexpr int kMaxBinCount = 10;
  constexpr int kMaxBarLength = 30;
  const std::int64_t minScore = census.begin()->first;
  const std::int64_t maxScore = census.rbegin()->first;
  const std::int64_t binWidth = ((maxScore - minScore) / kMaxBinCount) + 1;
  std::vector<std::uint64_t> bins(((maxScore - minScore) / binWidth) + 1);
  for (const auto& [score, seedCount] : census) bins[(score - minScore) / binWidth] += seedCount;

  const auto maxBinValue = static_cast<double>(std::ranges::max(bins));
  const std::size_t labelWidth = (2 * std::to_string(maxScore).size()) + 1;
  std::vector<std::string> lines;
  for (std::int64_t bin = 0; bin < std::ssize(bins); ++bin) {
    const std::int64_t first = minScore + (bin * binWidth);
    const std::int64_t last = first + std::min(binWidth - 1, maxScore - first);
    const std::string scores =
        first == last ? std::to_string(first) : std::format("{}-{}", first, last);
    const double length = std::ceil(static_cast<double>(bins[bin]) / maxBinValue * kMaxBarLength);
    lines.push_back(std::format("{:>{}} {:<{}} {}", scores, labelWidth,
                                std::string(static_cast<std::size_t>(length), '#'), kMaxBarLength,
                                formatCount(bins[bin], "seed")));
  }
  return lines;
}

}  // namespace

std::string describeBest(const Result& result) {
  const std::optional<std::int64_t> best = result.getBestScore();
  return best ? std::to_string(*best) : "none";
}

std::string describeBestSoFar(const Result& result) {
  return "the best so far is " + describeBest(result);
}

std::string_view getScoreQualifier(const Result& result) {
  if (!result.isFinished()) return ", the best so far";
  if (result.isComplete()) return "";
  if (!result.problem.sample) return ", of the valid patterns";
  return result.problem.objective.minimizesCellCount ? ", an upper bound from a sample"
                                                     : ", a lower bound from a sample";
}

std::string describeUnsettledCount(const Result& result) {
  const std::uint64_t seedCount = result.partial.unsettled.seedCount;
  if (seedCount == 0) return "";
  return std::format("{} {} unsettled", formatCount(seedCount, "seed"),
                     seedCount == 1 ? "is" : "are");
}

std::string formatUnsettledSuffix(const Result& result) {
  return result.partial.unsettled.seedCount == 0 ? "" : "; " + describeUnsettledCount(result);
}

std::string describeUnsettled(const Result& result) {
  const UnsettledSeeds& unsettled = result.partial.unsettled;
  const std::size_t patternCount = unsettled.smallestSeeds.getEntries().size();
  return std::format("{} ({}{}) {} unsettled{}; the first is {}",
                     formatCount(unsettled.seedCount, "seed"),
                     patternCount == UnsettledSeeds::kMaxListedCount ? "at least " : "",
                     formatCount(patternCount, "shape"), unsettled.seedCount == 1 ? "is" : "are",
                     result.isFinished() ? "" : " so far",
                     formatSeedInline(unsettled.smallestSeeds.getBest()->rows));
}

std::string describeCoverage(const Result& result) {
  const std::uint64_t covered = result.partial.coveredSeedCount;
  if (result.problem.isStreamed()) return formatCount(covered, "seed");
  if (result.problem.sample == Problem::kUnboundedSampleSize) {
    return formatCount(covered, "random seed");
  }
  std::string text =
      std::format("{} of {}", groupDigits(covered),
                  formatCount(result.seedCount, result.problem.sample ? "random seed" : "seed"));
  if (result.isFinished()) return text;
  if (result.shard.isWhole()) {
    return std::format("{} ({})", text, formatPercentage(covered, result.seedCount));
  }
  return std::format("{} ({} of shard {})", text,
                     formatPercentage(result.partial.finishedChunks.size(),
                                      result.plan.chunks.getChunksOfShard(result.shard).size()),
                     result.shard.toString());
}

std::string formatSummaryLine(std::string_view label, std::string_view text) {
  return std::format("{:<10}{}\n", label, text);
}

std::string formatSummary(const Result& result, bool colour) {
  std::string text = formatSummaryLine("search", describeProblem(result.problem));
  text += describeWinner(result, colour) + describeGrowth(result);
  if (result.winners.size() > 1) text += formatSummaryBlock("top", formatWinnerTable(result));
  if (!result.partial.census.empty()) {
    text += formatSummaryBlock("census", drawHistogram(result.partial.census));
  }
  if (result.problem.objects) text += formatSummaryBlock("objects", formatObjectTable(result));
  return text + formatSummaryLine("covered", describeCoverage(result));
}

}  // namespace lifesearch
