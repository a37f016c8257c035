#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/pattern_stream.h"
#include "search/seeds/chunk_set.h"

namespace lifesearch {

/// Consecutive unparsed entries of a seed list. One thread splits the input, and any may parse it.
struct EntryBlock {
  enum class EntryKind : std::uint8_t {
    plain,      ///< See engine/formats/plain_entry.h. It is a part of `text`.
    general,    ///< `offset` indexes `generalTexts`.
    readError,  ///< The input failed here, and has no more entries. The message is in `text`.
  };

  struct Entry {
    EntryKind kind = EntryKind::plain;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::int64_t precedingLineCount = 0;
  };

  std::uint64_t firstRank = 0;
  std::vector<Entry> entries{};
  std::string text{};
  std::vector<PatternText> generalTexts{};

  [[nodiscard]] ChunkRange getRanks() const { return {firstRank, firstRank + entries.size()}; }
  [[nodiscard]] std::string_view getText(const Entry& entry) const {
    return std::string_view(text).substr(entry.offset, entry.length);
  }
};

/// Splits a stream into blocks of about kBlockBytes.
class EntrySplitter {
 public:
  explicit EntrySplitter(PatternStream stream) : stream_(std::move(stream)) {}

  /// The rank of the next block's first entry.
  [[nodiscard]] std::uint64_t getNextRank() const { return nextRank_; }

  /// Waits for one entry, and adds those that have already arrived. Returns nullopt at the end.
  [[nodiscard]] std::optional<EntryBlock> readBlock();

 private:
  PatternStream stream_;
  std::uint64_t nextRank_ = 0;
  bool hasFailed_ = false;
};

}  // namespace lifesearch
