#pragma once

#include <cstdint>
#include <stop_token>

#include "search/evaluators/batch_evaluator.h"

namespace lifesearch {

/// If `space` has equivalence pruning, evaluates random seeds of all of it for a few milliseconds,
/// and adds the best to `partial`. Pruning can then start at once, and the sparse seeds of the
/// first chunks, whose equivalence classes are huge, are not expanded. This is for a GPU, whose
/// first batches are large, and for edge strips, whose classes are the largest.
void warmUpThreshold(BatchEvaluator& evaluator, const SeedSpace& space, std::int64_t maxTicks,
                     PartialResult& partial, const std::stop_token& stop = {});

}  // namespace lifesearch
