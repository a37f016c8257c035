#include "search/seeds/entry_block.h"

#include <stdexcept>

namespace lifesearch {
namespace {

void addTextEntry(EntryBlock& block, EntryBlock::EntryKind kind, std::string_view text,
                  std::int64_t precedingLineCount) {
  block.entries.push_back({kind, static_cast<std::uint32_t>(block.text.size()),
                           static_cast<std::uint32_t>(text.size()), precedingLineCount});
  block.text += text;
}

}  // namespace

std::optional<EntryBlock> EntrySplitter::readBlock() {
  using enum EntryBlock::EntryKind;
  EntryBlock block{.firstRank = nextRank_};
  try {
    for (std::size_t byteCount = 0; byteCount < kBlockBytes && !hasFailed_;) {
      if (const std::optional<PlainEntry> entry = stream_.readPlainEntry()) {
        addTextEntry(block, plain, entry->text, entry->precedingLineCount);
        byteCount += entry->text.size();
        continue;
      }
      std::optional<PatternText> patternText =
          block.entries.empty() ? stream_.readNextPattern() : stream_.readBufferedPattern();
      if (!patternText) break;
      byteCount += sizeof(PatternText) + patternText->text.size();
      block.entries.push_back({general, static_cast<std::uint32_t>(block.generalTexts.size())});
      block.generalTexts.push_back(std::move(*patternText));
    }
  } catch (const std::runtime_error& error) {
    addTextEntry(block, readError, error.what(), 0);
    hasFailed_ = true;
  }
  if (block.entries.empty()) return std::nullopt;
  nextRank_ = block.getRanks().end;
  return block;
}

}  // namespace lifesearch
