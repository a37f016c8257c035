#include "search/scheduler/scheduler.h"

#include <algorithm>
#include <atomic>

#include "support/parallel.h"

namespace lifesearch {

int chooseWorkerCount(const SeedSpace& space, const RunOptions& options) {
  // Below this product of seed count and grid area, starting threads can take longer than the
  // search. This holds only for Conway's rule: other rules have far longer games.
  constexpr std::uint64_t kMinParallelCellCount = 1 << 18;
  const Problem& problem = space.getProblem();
  if (!problem.isOnPlane() && problem.rule.isConway() &&
      space.getSeedCount() < kMinParallelCellCount / problem.grid.getArea()) {
    return 1;
  }
  const int workerCount = getBackend(options.engine).countWorkers(getBackendOptions(options));
  return static_cast<int>(std::min<std::uint64_t>(space.getChunkCount(), workerCount));
}

void runWorkerLoop(Evaluator& evaluator, const RunOptions& options, WorkQueue& queue,
                   const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::optional<WorkItem> item = queue.acquireChunks(evaluator.getRequestedChunkCount());
    if (!item) break;
    const ChunkRange offered = item->chunks;
    item->chunks = evaluator.acceptChunks(offered);
    if (item->chunks != offered) queue.releaseChunks({item->chunks.end, offered.end});
    PartialResult partial = evaluator.evaluate(*item, stop);
    // The chunks that were stopped may not become part of a timed sample.
    if (options.sampleFor && partial.finishedChunks.empty()) break;
    queue.submitResult(std::move(partial));
  }
}

void runWorkerThreads(const SeedSpace& space, const RunOptions& options, WorkQueue& queue,
                      const std::stop_token& stop) {
  const std::unique_ptr<EvaluatorFactory> factory =
      getBackend(options.engine).makeFactory(space, getBackendOptions(options));
  std::atomic<int> nextWorkerIndex = 0;
  runOnThreads(chooseWorkerCount(space, options), stop, [&](const std::stop_token& workerStop) {
    runWorkerLoop(*factory->makeEvaluator(nextWorkerIndex++), options, queue, workerStop);
  });
}

void dispatchSearch(const SeedSpace& space, const RunOptions& options, WorkQueue& queue,
                    const std::stop_token& stop) {
  if (options.cluster) {
    options.cluster(space, options, queue, stop);
  } else {
    runWorkerThreads(space, options, queue, stop);
  }
}

}  // namespace lifesearch
