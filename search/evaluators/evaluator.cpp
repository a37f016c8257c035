#include "search/evaluators/evaluator.h"

#include <utility>

#include "support/errors.h"

namespace lifesearch {

PartialResult Evaluator::evaluate(const WorkItem& item, const std::stop_token& stop) {
  PartialResult partial{TopK(topCount_, item.threshold)};
  const Stopwatch stopwatch;
  try {
    const std::uint64_t seedCount = evaluateAcceptedChunks(partial, stop);
    batchSize_.recordBatch(item.chunks.size(), seedCount, stopwatch.getElapsed());
  } catch (const Stopped&) {
    return {std::move(partial.topSeeds)};  // The counts cover no whole chunk.
  }
  partial.finishedChunks.add(item.chunks);
  return partial;
}

}  // namespace lifesearch
