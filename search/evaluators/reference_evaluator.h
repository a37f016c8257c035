#pragma once

#include <memory>

#include "search/evaluators/batch_evaluator.h"

namespace lifesearch {

/// Makes an evaluator that simulates every seed in full with no optimization: on World, or with
/// playOnPlane(). `space` must outlive it.
[[nodiscard]] std::unique_ptr<BatchEvaluator> makeReferenceEvaluator(const SeedSpace& space);

}  // namespace lifesearch
