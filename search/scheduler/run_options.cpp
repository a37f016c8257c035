#include "search/scheduler/run_options.h"

#include <format>

#include "support/errors.h"

namespace lifesearch {

void RunOptions::validate() const {
  if (threads < 0 || threads > kMaxThreads) {
    throw BadArgument(std::format("cannot run on {} threads; use 1 to {}, or 0 for one per core",
                                  threads, kMaxThreads));
  }
  if (maxTicks < 1) {
    throw BadArgument(std::format("a limit of {} ticks is out of range; use 1 or more", maxTicks));
  }
  for (const std::optional<Seconds> duration : {timeLimit, sampleFor, std::optional(saveEvery)}) {
    if (!duration || duration->count() > 0) continue;
    throw BadArgument(std::format("a time must be over 0 seconds, not {}", duration->count()));
  }
  if (shard.index < 1 || shard.index > shard.count || shard.count > Shard::kMaxCount) {
    throw BadArgument(std::format("there is no shard {}; use I/K with 1 <= I <= K <= {}",
                                  shard.toString(), Shard::kMaxCount));
  }
  if (sampleFor && !shard.isWhole()) {
    throw BadArgument(
        std::format("a timed sample has no shard {}; give each machine a different random seed",
                    shard.toString()));
  }
  if (checkpoint && checkpoint->empty()) throw BadArgument("a checkpoint needs a file name");
}

}  // namespace lifesearch
