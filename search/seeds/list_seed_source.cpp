#include <algorithm>

#include "engine/formats/plain_entry.h"
#include "search/seeds/listed_seed.h"
#include "search/seeds/seed_list_input.h"
#include "search/seeds/seed_source.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Parses entries into a batch, on one thread.
class EntryEncoder {
 public:
  EntryEncoder(const Problem& problem, SeedListInput& input, SeedBatch& batch)
      : problem_(problem), input_(input), batch_(batch) {}

  void addEntry(const EntryBlock& block, std::uint64_t rank) {
    const EntryBlock::Entry& entry = block.entries[rank - block.firstRank];
    const bool isPlain = entry.kind == EntryBlock::EntryKind::plain;
    if (isPlain && acceptedRule_ &&
        parsePlainEntry(block.getText(entry), *acceptedRule_, maxFrame_, frame_, cells_)) {
      addSeed(rank, frame_, cells_);
      return;
    }
    const std::optional<Pattern> pattern = input_.parseEntry(block, rank);
    if (!pattern) return;
    addSeed(rank, pattern->frame, pattern->cells);
    if (!isPlain) return;
    // A grid suffix positions a pattern differently from centring it.
    const std::string_view rule = getPlainEntryRule(block.getText(entry));
    if (!rule.contains(':')) acceptedRule_ = rule;
  }

 private:
  void addSeed(std::uint64_t rank, Size frame, std::span<const Cell> cells) {
    if (problem_.maxCells && std::ssize(cells) > *problem_.maxCells) {
      batch_.addExcludedSeed();
      return;
    }
    encodeListedSeed(rank + 1, frame, cells, problem_.grid, seedBits_);
    batch_.ensureWordCount(seedBits_.size());
    seedBits_.resize(batch_.getWordCount());
    batch_.addRange(seedBits_, 1, 1);
  }

  const Problem& problem_;
  SeedListInput& input_;
  SeedBatch& batch_;
  Size maxFrame_ = problem_.getMaxSeedSize();
  /// The rule text of a plain entry that the general reader accepted. Others with this text have
  /// the search's universe too.
  std::optional<std::string> acceptedRule_;
  Size frame_;
  std::vector<Cell> cells_;
  std::vector<std::uint64_t> seedBits_;
};

/// The entries of a seed list, ranked in input order. The rank of a rejected entry covers no seed.
class ListSeedSource final : public SeedSource {
 public:
  ListSeedSource(const Problem& problem, const SeedList& list)
      : SeedSource(problem, SeedEncoding::makeListEncoding(problem.grid)), list_(list) {}

  [[nodiscard]] std::uint64_t getSeedCount() const override { return list_.entryCount; }

  void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const override {
    if (!list_.input) throw BadArgument("the seed list of this problem is not open");
    EntryEncoder encoder(getProblem(), *list_.input, batch);
    for (const SeedListInput::Block& block : list_.input->getBlocks({begin, end})) {
      const std::uint64_t blockEnd = std::min(end, block->getRanks().end);
      for (; begin < blockEnd; ++begin) encoder.addEntry(*block, begin);
    }
  }

  [[nodiscard]] std::uint64_t getMaxBlockSize() const override { return 0; }

  /// On the plane, each seed of a batch takes as many words as the largest, at most 128 KiB.
  [[nodiscard]] std::uint64_t getBatchRankCount() const override {
    return getProblem().isOnPlane() ? 256 : SeedSource::getBatchRankCount();
  }

 private:
  const SeedList& list_;
};

}  // namespace

std::unique_ptr<SeedSource> makeListSeedSource(const Problem& problem, int /*format*/) {
  if (!problem.seedList) return nullptr;
  return std::make_unique<ListSeedSource>(problem, *problem.seedList);
}

}  // namespace lifesearch
