#pragma once

#include <memory>

#include "search/evaluators/batch_evaluator.h"
#include "search/evaluators/tiled/outcome_cache.h"

namespace lifesearch {

/// Creates an evaluator that simulates one game at a time on tiles, with an outcome cache. It
/// supports any search, on the plane or a grid. `space` and `cache` must outlive it.
[[nodiscard]] std::unique_ptr<BatchEvaluator> makeTiledEvaluator(const SeedSpace& space,
                                                                 OutcomeCache& cache);

}  // namespace lifesearch
