#pragma once

#include <optional>

#include "search/problem/problem.h"
#include "search/results/partial_result.h"
#include "search/seeds/optimization.h"

namespace lifesearch {

/// For benchmarks and tests: evaluates all chunks of `problem` on one CPU thread, with every
/// optimization but `disabled`. It does not replay the top seeds.
[[nodiscard]] PartialResult runAblation(const Problem& problem,
                                        std::optional<Optimization> disabled);

/// True if both have the same top seeds, census and seed counts.
[[nodiscard]] bool haveSameAnswer(const PartialResult& left, const PartialResult& right);

}  // namespace lifesearch
