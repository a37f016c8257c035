#include "cli/output/sweep_output.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "cli/output/seed_list_output.h"
#include "cli/output/summary.h"
#include "render/images/line_plot.h"
#include "render/images/svg.h"
#include "search/problem/description.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Returns the size to plot on the x axis: the grid, or the box on the plane.
Size getChartedSize(const Problem& problem) {
  return problem.isOnPlane() ? problem.box : problem.grid;
}

/// The quantity on the x axis: the one side length that distinguishes the sizes, or else the area.
struct SizeAxis {
  std::string_view label;
  int (*getValue)(Size size);
};

SizeAxis chooseSizeAxis(std::span<const Result> results) {
  const Size first = getChartedSize(results.front().problem);
  const auto allSizesMatch = [&](auto predicate) {
    return std::ranges::all_of(
        results, [&](const Result& result) { return predicate(getChartedSize(result.problem)); });
  };
  if (allSizesMatch([](Size size) { return size.isSquare(); })) {
    return {"side of the ", [](Size size) { return size.width; }};
  }
  if (allSizesMatch([&](Size size) { return size.height == first.height; })) {
    return {"width of the ", [](Size size) { return size.width; }};
  }
  if (allSizesMatch([&](Size size) { return size.width == first.width; })) {
    return {"height of the ", [](Size size) { return size.height; }};
  }
  return {"cells in the ", [](Size size) { return size.getArea(); }};
}

std::string_view getCsvBorderName(const Problem& problem) {
  if (problem.isOnPlane()) return "plane";
  return problem.border == Border::torus ? "torus" : "dead";
}

/// The apgcodes of all listed objects by descending frequency, or else of the winner's objects.
std::string formatObjectCodes(const Result& result) {
  if (result.problem.objects) {
    return joinText(result.partial.getObjectsByFrequency() | std::views::keys, " ");
  }
  return result.winners.empty() ? ""
                                : joinText(result.winners.front().objects | std::views::keys, " ");
}

}  // namespace

std::string formatSweepCsvHeader(const Problem& problem) {
  return std::format(
      "box_width,box_height,grid_width,grid_height,seeds,best,winner,cells,births,lifespan,period,"
      "peak,final,fate,rule,border,objective,ships,unsettled{}\n",
      problem.needsObjects() ? ",objects" : "");
}

std::string describeSweepSearch(const Problem& problem) {
  return describeSizes(problem) + (problem.rule.isConway() ? "" : ", " + problem.rule.toString());
}

std::string formatSweepCsvRow(const Result& result) {
  const Problem& problem = result.problem;
  const bool isOnPlane = problem.isOnPlane();
  const std::string grid =
      isOnPlane ? "," : std::format("{},{}", problem.grid.width, problem.grid.height);
  std::string winner = ",,,,,,,,";
  std::string ships;
  if (!result.winners.empty()) {
    const Winner& first = result.winners.front();
    winner = std::format("{},{},{},{}", describeBest(result), joinText(first.rows, "/"),
                         first.countLiveCells(), formatOutcomeCsv(first.outcome));
    ships = formatShipsCsv(problem, first.outcome);
  }
  return std::format("{},{},{},{},{},{},{},{},{},{}{}\n", problem.box.width, problem.box.height,
                     grid, result.seedCount, winner, problem.rule.toString(),
                     getCsvBorderName(problem), problem.objective.name, ships,
                     isOnPlane ? std::to_string(result.partial.unsettled.seedCount) : "",
                     problem.needsObjects() ? "," + formatObjectCodes(result) : "");
}

void checkChartCompatibility(const ProblemSequence& problems) {
  for (std::size_t index = 1; index < problems.size(); ++index) {
    const Problem previous = problems[index - 1];
    const Problem problem = problems[index];
    if (problem.isOnPlane() != previous.isOnPlane()) {
      throw BadArgument("a chart cannot mix the plane with grids; chart the plane separately");
    }
    if (problem.rule != previous.rule) {
      throw BadArgument(std::format("a chart cannot mix the rules {} and {}; chart each separately",
                                    previous.rule.toString(), problem.rule.toString()));
    }
  }
}

std::string drawSweepChart(std::span<const Result> results) {
  const Problem& problem = results.front().problem;
  const SizeAxis axis = chooseSizeAxis(results);
  const std::string title =
      std::format("{}, {}{}", problem.objective.description,
                  problem.border == Border::torus ? "torus, " : "", describeConditions(problem));
  LinePlot plot{.xLabel = std::format("{}{}", axis.label, problem.isOnPlane() ? "box" : "grid"),
                .yLabel = title};
  for (const Result& result : results) {
    const std::optional<std::int64_t> best = result.getBestScore();
    if (!best) continue;
    const std::string label =
        problem.isOnPlane() ? "plane" : result.problem.box.toString() + " box";
    auto series = std::ranges::find(plot.series, label, &LinePlot::Series::label);
    if (series == plot.series.end()) series = plot.series.insert(series, {label});
    series->points.push_back({axis.getValue(getChartedSize(result.problem)), *best});
  }
  for (LinePlot::Series& series : plot.series) {
    std::ranges::sort(series.points, {}, &LinePlot::Point::x);
  }
  constexpr int kMargin = 16;
  constexpr int kLineHeight = 18;
  const Size plotSize{800,
                      std::max(480, 120 + (kLineHeight * static_cast<int>(plot.series.size())))};
  std::string body =
      plot.toSvg({kMargin, kMargin, plotSize.width - kMargin, plotSize.height - kMargin});
  Size page = plotSize;
  for (const Result& result : results) {
    if (result.partial.unsettled.seedCount == 0) continue;
    body += formatSvgText(
        kMargin, page.height,
        std::format("{} box: {}", result.problem.box.toString(), describeUnsettledCount(result)));
    page.height += kLineHeight;
  }
  return formatSvgDocument(page, title, body);
}

}  // namespace lifesearch
