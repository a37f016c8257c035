#pragma once

#include <span>
#include <string>

#include "search/problem/problem_sequence.h"
#include "search/results/result.h"

// The results of a sweep as a table and as a chart.

namespace lifesearch {

/// Has a last column, `objects`, if `problem` filters or lists objects.
[[nodiscard]] std::string formatSweepCsvHeader(const Problem& problem);

/// The sizes of `problem`, and its rule unless that is Conway's.
[[nodiscard]] std::string describeSweepSearch(const Problem& problem);

/// The columns from `best` to `fate` are empty if no seed qualifies. The grid columns are empty on
/// the plane.
[[nodiscard]] std::string formatSweepCsvRow(const Result& result);

/// Throws BadArgument if some problems are on the plane and some are not, or if their rules differ.
void checkChartCompatibility(const ProblemSequence& problems);

/// An SVG file of best score against grid size, with a line for each box, or on the plane against
/// box size. `results` must not be empty.
[[nodiscard]] std::string drawSweepChart(std::span<const Result> results);

}  // namespace lifesearch
