#pragma once

#include <deque>
#include <stop_token>

#include "search/scheduler/work_queue.h"
#include "support/monitor.h"

namespace lifesearch {

class SeedListInput;

/// The work queue of a seed list that is a stream. A chunk becomes pending when its entry arrives.
class StreamWorkQueue final : public LocalWorkQueue {
 public:
  StreamWorkQueue(const Result& start, int workerCount, SeedListInput& input);

  /// Calls `work` while another thread reads the stream.
  void runWithProducer(const StoppableWork& work, const std::stop_token& stop) override;

 protected:
  [[nodiscard]] bool expectsMoreChunks() const override { return isOpen_; }
  void onResultSubmitted(std::uint64_t /*coveredSeedCount*/) override { changed_.notify_all(); }

 private:
  void readStream();
  /// Evicts finished blocks, and waits until few enough are pending. Returns false once closed.
  [[nodiscard]] bool waitForCapacity();
  void closeQueue();

  SeedListInput& input_;
  std::deque<ChunkRange> bufferedBlocks_;
  bool isOpen_ = true;
};

/// If `result` has evaluated every entry of a stream that has ended, gives it that stream's length
/// and checksum, which makes it the result of a regular file with the same bytes.
void finishStreamResult(Result& result, const SeedListInput& input);

}  // namespace lifesearch
