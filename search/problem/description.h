#pragma once

#include <string>

#include "search/problem/problem.h"

// Human-readable descriptions of a Problem.

namespace lifesearch {

/// "most births, 3x3 box, 12x12 grid, B3/S23", followed by any non-default options.
[[nodiscard]] std::string describeProblem(const Problem& problem);

/// The box and the universe: "3x3 box, 12x12 grid".
[[nodiscard]] std::string describeSizes(const Problem& problem);

/// The rule and the non-default options: "B3/S23, fate dies, at most 6 cells".
[[nodiscard]] std::string describeConditions(const Problem& problem);

}  // namespace lifesearch
