#pragma once

#include "search/evaluators/backend.h"

namespace lifesearch {

/// Every optimization: the bit-sliced evaluator on small grids, and the tiled one elsewhere.
extern const Backend kFastBackend;
/// The reference evaluator, with no pruning.
extern const Backend kReferenceBackend;

/// True if kFastBackend uses the tiled evaluator, and therefore an OutcomeCache.
[[nodiscard]] bool usesTiledEvaluator(const Problem& problem);

}  // namespace lifesearch
