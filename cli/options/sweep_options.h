#pragma once

#include "cli/options/arguments.h"
#include "search/problem/problem_sequence.h"

namespace lifesearch {

/// The problems of --boxes, --grids and --rules. The rule varies fastest, and the box slowest.
/// `arguments` must outlive the sequence.
[[nodiscard]] ProblemSequence buildSweepProblems(const Arguments& arguments);

}  // namespace lifesearch
