#include "search/seeds/seed_list_input.h"

#include <filesystem>
#include <format>
#include <ranges>
#include <stdexcept>

#include "engine/formats/format_table.h"
#include "engine/formats/line_reader.h"
#include "engine/formats/one_line.h"
#include "engine/formats/plain_entry.h"
#include "engine/formats/symbols.h"
#include "engine/plane/cells.h"
#include "search/problem/base_pattern.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Covers the batches by which one worker can overtake another between acquiring and reading them.
constexpr std::size_t kMaxFileBlockCount = 96;

bool isReadableOnlyOnce(const std::string& source) {
  std::error_code ignoredError;
  return source == "-" || (std::filesystem::exists(source, ignoredError) && isStream(source));
}

/// Shrinks the frame of a pattern on a grid to a centred box of at least `minBox`.
void cropToCentredBox(Pattern& pattern, Size minBox) {
  const Size box = findCentredBox(pattern.getLiveRegion(), pattern.frame, minBox);
  const Cell corner = box.getCentredOrigin(pattern.frame);
  for (Cell& cell : pattern.cells) cell = translateCell(cell, -corner.getX(), -corner.getY());
  pattern.frame = box;
}

/// Such text would otherwise be read as a text world, whose cells are the comments' characters.
bool hasOnlyComments(std::string_view text) {
  for (LineReader reader(text); !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (!line.empty() && !isGridComment(line)) return false;
  }
  return true;
}

}  // namespace

void setSeedList(Problem& problem, const std::string& source, SeedListOptions options) {
  const auto input = std::make_shared<SeedListInput>(source, std::move(options));
  problem.setUniverse(input->getUniverse());
  problem.box = SeedList::getBox(problem.grid);
  problem.seedList = input->isStream() ? SeedList{} : input->getIdentity();
  problem.seedList->input = input;
}

SeedListInput::SeedListInput(std::string source, SeedListOptions options)
    : source_(std::move(source)),
      options_(std::move(options)),
      isStream_(isReadableOnlyOnce(source_)) {
  openSplitter();
  findUniverse();
  if (isStream_) return;
  while (Block block = readBlock()) bufferBlock(std::move(block));
}

void SeedListInput::openSplitter() {
  const auto observeBytes = [this](std::string_view bytes) {
    if (identity_.isLengthKnown()) return;
    crc_.process_bytes(bytes.data(), bytes.size());
    byteCount_ += bytes.size();
  };
  splitter_ = std::make_unique<EntrySplitter>(PatternStream::openSource(
      source_, options_.readOptions, {observeBytes, readStop_.get_token()}));
}

void SeedListInput::findUniverse() {
  // An unbounded stream of invalid entries must fail, and not fill the memory.
  constexpr std::uint64_t kMaxLeadingInvalidCount = 1000;
  std::string firstError = getSourceName(source_) + " has no pattern";
  while (splitter_->getNextRank() < kMaxLeadingInvalidCount) {
    const Block block = readBlock();
    if (!block) break;
    bufferBlock(block);
    for (std::uint64_t rank = block->firstRank; rank < block->getRanks().end; ++rank) {
      try {
        universe_ = loadEntry(*block, rank).pattern.universe;
        hasUniverse_ = true;
        return;
      } catch (const std::runtime_error& error) {
        if (rank == 0) firstError = error.what();
      }
    }
  }
  const bool hasRemedy = firstError.contains(';');
  throw std::runtime_error(
      hasRemedy ? firstError
                : firstError +
                      "; a list of seeds needs a valid pattern, such as ***/.**/*** or 3o$b2o$3o!");
}

SeedListInput::Block SeedListInput::readBlock() {
  if (std::optional<EntryBlock> block = splitter_->readBlock()) {
    return std::make_shared<const EntryBlock>(std::move(*block));
  }
  if (!identity_.isLengthKnown()) {
    identity_ = {splitter_->getNextRank(), byteCount_, crc_.checksum()};
  }
  return nullptr;
}

void SeedListInput::bufferBlock(Block block) {
  if (!isStream_ && blocksByEnd_.size() == kMaxFileBlockCount) {
    blocksByEnd_.erase(blocksByEnd_.begin());
  }
  const std::uint64_t end = block->getRanks().end;
  blocksByEnd_.emplace(end, std::move(block));
}

std::vector<SeedListInput::Block> SeedListInput::getBlocks(ChunkRange ranks) {
  const std::scoped_lock lock(blocksMutex_);
  std::vector<Block> blocks;
  while (ranks.begin < ranks.end) {
    const auto found = blocksByEnd_.upper_bound(ranks.begin);
    if (found != blocksByEnd_.end() && found->second->firstRank <= ranks.begin) {
      blocks.push_back(found->second);
      ranks.begin = found->first;
    } else if (isStream_) {
      throw BadArgument("a stream of seeds can be searched only once; use a regular file");
    } else if (ranks.begin < splitter_->getNextRank()) {
      blocksByEnd_.clear();
      openSplitter();
    } else if (Block block = readBlock()) {
      bufferBlock(std::move(block));
    } else {
      throw std::runtime_error(
          std::format("{} changed during the search: it had {} entries, and "
                      "now has {}",
                      source_, identity_.entryCount, splitter_->getNextRank()));
    }
  }
  return blocks;
}

std::vector<ChunkRange> SeedListInput::getBufferedRanks() {
  const std::scoped_lock lock(blocksMutex_);
  return blocksByEnd_ | std::views::values | std::views::transform(&EntryBlock::getRanks) |
         std::ranges::to<std::vector>();
}

std::optional<ChunkRange> SeedListInput::readStreamBlock() {
  const Block block = readBlock();
  if (!block) return std::nullopt;
  const std::scoped_lock lock(blocksMutex_);
  bufferBlock(block);
  return block->getRanks();
}

void SeedListInput::evictBlock(ChunkRange ranks) {
  const std::scoped_lock lock(blocksMutex_);
  blocksByEnd_.erase(ranks.end);
}

LoadedPattern SeedListInput::loadEntry(const EntryBlock& block, std::uint64_t rank) const {
  using enum EntryBlock::EntryKind;
  const EntryBlock::Entry& entry = block.entries[rank - block.firstRank];
  const std::string_view text = entry.kind == general ? "" : block.getText(entry);
  if (entry.kind == readError) throw std::runtime_error(std::string(text));
  const PatternText patternText =
      entry.kind == general
          ? block.generalTexts[entry.offset]
          : PatternText{std::string(text),
                        getSourceName(source_),
                        entry.precedingLineCount,
                        {isPlainRows(text) ? &kOneLine : &kRle, options_.readOptions.rule}};
  if (rank == 0 && hasOnlyComments(patternText.text)) {
    throw std::runtime_error(patternText.fileName + " has no pattern");
  }
  LoadedPattern loaded = patternText.parsePattern();
  Pattern& pattern = loaded.pattern;
  try {
    const Size minBox = pattern.universe.grid ? Size{1, 1} : pattern.frame;
    if (options_.overrideUniverse) options_.overrideUniverse(loaded);
    if (hasUniverse_ && pattern.universe != universe_) {
      throw std::runtime_error(std::format("its rule is {}, but the search's is {}",
                                           pattern.universe.toString(), universe_.toString()));
    }
    if (!pattern.frame.fitsIn({Problem::kMaxSide, Problem::kMaxSide})) {
      throw std::runtime_error(std::format("its size is {}, but a search takes at most {} a side",
                                           pattern.frame.toString(), Problem::kMaxSide));
    }
    if (pattern.universe.grid) cropToCentredBox(pattern, minBox);
  } catch (const std::runtime_error& cause) {
    throw std::runtime_error(std::format("{}, line {}: {}", patternText.fileName,
                                         patternText.getFirstLineNumber(), cause.what()));
  }
  return loaded;
}

std::optional<Pattern> SeedListInput::parseEntry(const EntryBlock& block, std::uint64_t rank) {
  std::optional<Pattern> pattern;
  std::vector<std::string> messages;
  try {
    LoadedPattern loaded = loadEntry(block, rank);
    pattern = std::move(loaded.pattern);
    messages = std::move(loaded.notices);
  } catch (const std::runtime_error& error) {
    messages = {error.what()};
  }
  if (messages.empty() || !options_.reportMessage) return pattern;
  // A back end may enumerate a rank again, soon after the first time.
  constexpr std::size_t kMaxReportedRangeCount = 1 << 12;
  const std::scoped_lock lock(reportMutex_);
  const std::uint64_t previousCount = reportedRanks_.size();
  reportedRanks_.add({rank, rank + 1});
  if (reportedRanks_.size() == previousCount) return pattern;
  if (reportedRanks_.getRanges().size() > kMaxReportedRangeCount) {
    reportedRanks_.remove(reportedRanks_.getRanges().front());
  }
  for (const std::string& message : messages) options_.reportMessage(message);
  return pattern;
}

}  // namespace lifesearch
