#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "search/seeds/entry_block.h"
#include "search/seeds/seed_list.h"

namespace lifesearch {

/// The open input of a seed list. It buffers a bounded number of blocks. A regular file is read on
/// demand, and again from its start if an evicted block is needed. A *stream* can be read only
/// once, so StreamWorkQueue decides when its blocks are read and evicted.
class SeedListInput {
 public:
  using Block = std::shared_ptr<const EntryBlock>;

  /// Reads a regular file to its end, and a stream up to its first valid entry.
  SeedListInput(std::string source, SeedListOptions options);

  [[nodiscard]] bool isStream() const { return isStream_; }
  [[nodiscard]] const Universe& getUniverse() const { return universe_; }
  /// The length and checksum of the input, once its end has been read. `input` is null.
  [[nodiscard]] SeedList getIdentity() const { return identity_; }

  /// The blocks that contain `ranks`, in order. Thread-safe. For a stream they must be buffered.
  [[nodiscard]] std::vector<Block> getBlocks(ChunkRange ranks);

  /// Parses an entry, with the options applied and its frame cropped to a centred box. If it is
  /// invalid or has another universe, reports that once and returns nullopt. Thread-safe.
  [[nodiscard]] std::optional<Pattern> parseEntry(const EntryBlock& block, std::uint64_t rank);

  /// The ranks of each buffered block.
  [[nodiscard]] std::vector<ChunkRange> getBufferedRanks();
  /// Buffers the next block of a stream, and returns its ranks or nullopt at the end. Only one
  /// thread may call this. Throws Stopped after cancelReads().
  [[nodiscard]] std::optional<ChunkRange> readStreamBlock();
  void evictBlock(ChunkRange ranks);
  void cancelReads() { readStop_.request_stop(); }

 private:
  void openSplitter();
  void findUniverse();
  /// Returns null at the end of the input.
  Block readBlock();
  /// Evicts the oldest block of a regular file if the buffer is full.
  void bufferBlock(Block block);
  /// Throws std::runtime_error with the entry's line number.
  [[nodiscard]] LoadedPattern loadEntry(const EntryBlock& block, std::uint64_t rank) const;

  std::string source_;
  SeedListOptions options_;
  bool isStream_;
  bool hasUniverse_ = false;
  Universe universe_;
  SeedList identity_;
  boost::crc_32_type crc_;
  std::uint64_t byteCount_ = 0;
  std::stop_source readStop_;
  std::unique_ptr<EntrySplitter> splitter_;

  std::mutex blocksMutex_;
  std::map<std::uint64_t, Block> blocksByEnd_;
  std::mutex reportMutex_;
  ChunkSet reportedRanks_;
};

}  // namespace lifesearch
