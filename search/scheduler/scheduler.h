#pragma once

#include <stop_token>

#include "search/scheduler/backends.h"
#include "search/scheduler/run_options.h"
#include "search/scheduler/work_queue.h"
#include "search/seeds/seed_space.h"

namespace lifesearch {

/// The number of the back end's workers that a search of `space` can keep busy.
[[nodiscard]] int chooseWorkerCount(const SeedSpace& space, const RunOptions& options);

/// Evaluates chunks from `queue` on the calling thread, until it is empty or `stop` is requested.
void runWorkerLoop(Evaluator& evaluator, const RunOptions& options, WorkQueue& queue,
                   const std::stop_token& stop);

/// Calls runWorkerLoop() for each local worker, on a thread of its own. An exception stops the
/// other workers, and is rethrown after they have submitted their results.
void runWorkerThreads(const SeedSpace& space, const RunOptions& options, WorkQueue& queue,
                      const std::stop_token& stop = {});

/// Calls `options.cluster` if it is set, otherwise runWorkerThreads().
void dispatchSearch(const SeedSpace& space, const RunOptions& options, WorkQueue& queue,
                    const std::stop_token& stop);

}  // namespace lifesearch
