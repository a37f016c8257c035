#include "search/scheduler/stream_work_queue.h"

#include <algorithm>
#include <future>

#include "search/seeds/seed_list_input.h"
#include "search/seeds/seed_space.h"
#include "support/errors.h"

namespace lifesearch {

StreamWorkQueue::StreamWorkQueue(const Result& start, int workerCount, SeedListInput& input)
    : LocalWorkQueue(start, workerCount),
      input_(input),
      bufferedBlocks_(std::from_range, input.getBufferedRanks()) {
  if (bufferedBlocks_.empty() || bufferedBlocks_.front().begin > 0) {
    throw BadArgument("a stream of seeds can be searched only once; use a regular file");
  }
  pending_ = ChunkSet({0, bufferedBlocks_.back().end});
}

void StreamWorkQueue::runWithProducer(const StoppableWork& work, const std::stop_token& stop) {
  const std::stop_callback closeOnStop(stop, [this] { closeQueue(); });
  std::future<void> producer = std::async(std::launch::async, [this] { readStream(); });
  try {
    work(stop);
  } catch (...) {
    closeQueue();
    throw;
  }
  closeQueue();
  producer.get();
  for (const ChunkRange block : bufferedBlocks_) input_.evictBlock(block);
}

void StreamWorkQueue::readStream() {
  try {
    while (waitForCapacity()) {
      const std::optional<ChunkRange> block = input_.readStreamBlock();
      if (!block || block->end > SeedList::kUnknownEntryCount) break;
      bufferedBlocks_.push_back(*block);
      releaseChunks(*block);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the queue is already closed.
  } catch (...) {
    closeQueue();
    throw;
  }
  closeQueue();
}

bool StreamWorkQueue::waitForCapacity() {
  // More blocks would allow larger batches, and use more memory.
  constexpr std::size_t kMaxPendingBlockCount = 96;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] {
    return !isOpen_ || pending_.empty() || bufferedBlocks_.size() < kMaxPendingBlockCount ||
           bufferedBlocks_[bufferedBlocks_.size() - kMaxPendingBlockCount].end <=
               pending_.getRanges().front().begin;
  });
  std::erase_if(bufferedBlocks_, [this](ChunkRange block) {
    const auto containsBlock = [&](ChunkRange finished) {
      return finished.begin <= block.begin && block.end <= finished.end;
    };
    const bool isFinished = std::ranges::any_of(partial_.finishedChunks.getRanges(), containsBlock);
    if (isFinished) input_.evictBlock(block);
    return isFinished;
  });
  return isOpen_;
}

void StreamWorkQueue::closeQueue() {
  input_.cancelReads();
  const std::scoped_lock lock(mutex_);
  isOpen_ = false;
  changed_.notify_all();
}

void finishStreamResult(Result& result, const SeedListInput& input) {
  const SeedList identity = input.getIdentity();
  if (result.partial.finishedChunks.size() != identity.entryCount) return;
  result.problem.seedList = identity;
  result.seedCount = identity.entryCount;
  result.plan = SeedSpace(result.problem).getPlan();
}

}  // namespace lifesearch
