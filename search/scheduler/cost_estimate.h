#pragma once

#include <functional>

#include "search/problem/problem_sequence.h"

namespace lifesearch {

// Heuristics for the relative cost of the searches in a sweep, computed without simulation.

[[nodiscard]] double estimateCostPerSeed(const Problem& problem);

/// Passes the total cost of each problem to `callback`, in order. Throws BadArgument if a problem
/// has too many seeds.
void estimateCosts(const ProblemSequence& problems, const std::function<void(double)>& callback);

}  // namespace lifesearch
