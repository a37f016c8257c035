#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "search/evaluators/batch_size_controller.h"
#include "search/results/partial_result.h"

namespace lifesearch {

/// Work for one worker.
struct WorkItem {
  ChunkRange chunks;
  std::optional<RankedSeed> threshold;  ///< The worst of the top seeds, if the TopK is full.
};

/// One worker of a back end: it takes a range of chunks and returns their partial result. How it
/// enumerates and simulates their seeds is private to it. One thread uses it at a time.
class Evaluator {
 public:
  /// `topCount` is the length of the search's top list.
  Evaluator(int topCount, BatchSizeController batchSize)
      : topCount_(topCount), batchSize_(batchSize) {}
  virtual ~Evaluator() = default;

  /// The number of chunks that it expects to evaluate in the target duration of a work item.
  [[nodiscard]] std::uint64_t getRequestedChunkCount() const { return batchSize_.getChunkCount(); }

  /// Returns the non-empty prefix of `offered` that the next evaluate() must be given. It is
  /// shorter
  /// if the chunks have far more seeds than expected.
  [[nodiscard]] virtual ChunkRange acceptChunks(ChunkRange offered) = 0;

  /// After a stop request, the result has top seeds but no finished chunk, and the evaluator must
  /// not be used again.
  [[nodiscard]] PartialResult evaluate(const WorkItem& item, const std::stop_token& stop);

 protected:
  /// Adds everything but `finishedChunks` to `partial`, and returns the number of seeds that it was
  /// given to simulate. Throws Stopped on a stop request.
  virtual std::uint64_t evaluateAcceptedChunks(PartialResult& partial,
                                               const std::stop_token& stop) = 0;

  [[nodiscard]] BatchSizeController& getBatchSizeController() { return batchSize_; }

 private:
  int topCount_;
  BatchSizeController batchSize_;
};

}  // namespace lifesearch
