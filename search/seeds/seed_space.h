#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "search/problem/problem.h"
#include "search/seeds/chunk_set.h"
#include "search/seeds/optimization.h"
#include "search/seeds/search_plan.h"
#include "search/seeds/seed_batch.h"
#include "search/seeds/seed_encoding.h"
#include "search/seeds/seed_source.h"

namespace lifesearch {

/// The seeds of a problem, partitioned into numbered chunks: a SeedSource with a SearchPlan.
class SeedSpace {
 public:
  /// Throws BadArgument if `problem` is invalid, has too many seeds or is not supported by
  /// `formatVersion`.
  explicit SeedSpace(const Problem& problem, int formatVersion = SearchPlan::kLatestFormatVersion);
  /// Continues the plan of an existing result. Also throws BadArgument if `plan` is invalid.
  SeedSpace(const Problem& problem, const SearchPlan& plan,
            std::optional<Optimization> disabled = {});
  SeedSpace(const SeedSpace&) = delete;
  SeedSpace& operator=(const SeedSpace&) = delete;

  [[nodiscard]] const Problem& getProblem() const { return problem_; }
  /// False for a cell beyond a dead border. The box's corner is at 0, 0.
  [[nodiscard]] bool isOnGrid(Cell cell) const;
  [[nodiscard]] const SeedEncoding& getEncoding() const { return source_->getEncoding(); }
  [[nodiscard]] std::uint64_t getSeedCount() const { return source_->getSeedCount(); }
  [[nodiscard]] const SeedSource& getSource() const { return *source_; }

  /// Always true outside runAblation().
  [[nodiscard]] bool isEnabled(Optimization optimization) const {
    return disabled_ != optimization;
  }

  [[nodiscard]] const SearchPlan& getPlan() const { return plan_; }
  [[nodiscard]] std::uint64_t getChunkCount() const { return plan_.chunks.getChunkCount(); }
  [[nodiscard]] std::uint64_t getChunkSize() const { return plan_.chunks.chunkSize; }

  /// Returns the rank count for about a second of fast simulations and a batch of a few megabytes.
  [[nodiscard]] std::uint64_t getBatchRankCount() const;

  /// Returns the seeds to evaluate. Over all chunks, getCoveredCount() sums to getSeedCount(),
  /// plus the seeds of the levels if other chunks repeat them.
  [[nodiscard]] SeedBatch enumerateSeeds(ChunkRange range) const;

  /// Returns the number of seeds that `chunks` represent, by enumerating them batch by batch.
  [[nodiscard]] std::uint64_t countCoveredSeeds(const ChunkSet& chunks) const;

  /// Returns the sorted top-list entries that an enumerated seed represents. Never empty.
  [[nodiscard]] std::vector<Rows> getCanonicalSeeds(SeedBits seedBits) const {
    return source_->getCanonicalSeeds(seedBits);
  }

  /// True if a top list of this search could show these rows.
  [[nodiscard]] bool isCanonicalSeed(const Rows& rows) const;

 private:
  Problem problem_;

  std::unique_ptr<SeedSource> source_;
  SearchPlan plan_;
  std::vector<std::unique_ptr<SeedSource>> levelSources_;  ///< For `plan_.chunks.levels`.
  std::optional<Optimization> disabled_;
};

}  // namespace lifesearch
