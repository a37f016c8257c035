#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "search/problem/problem.h"
#include "search/seeds/seed_batch.h"
#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// The optimizations that are sound for a seed space. Each is disabled by default.
struct PruningCapabilities {
  /// Every pattern of the box is a seed, with one bit for each cell, and is enumerated unless one
  /// of the encoding's symmetries gives a smaller image.
  bool supportsEquivalencePruning = false;
  /// Every pattern of the box is a seed, with one bit for each cell.
  bool supportsRedundantCellPruning = false;
};

/// A rank is the bits of a seed. The seed is enumerated if it is the least of its images under
/// `group`, and its multiplicity is the number of distinct images.
struct OrbitRanking {
  std::vector<BitPermutation> group;  ///< Without duplicates, the identity first.
};

/// The seed of a rank is drawn from SplitMix64, as RandomSeedSource does from `key`.
struct RandomRanking {
  std::uint64_t key = 0;
};

/// How ranks map to seeds, if that is simple enough for a device to compute.
using Ranking = std::variant<std::monostate, OrbitRanking, RandomRanking>;

/// One kind of seed space. It orders its seeds by *rank*, from 0. A rank holds one seed to
/// evaluate, or none if another rank represents it. Checkpoints record ranks, so changing what a
/// rank holds requires a new format version.
class SeedSource {
 public:
  /// `problem` must outlive this. `encoding` states the symmetries of the space.
  SeedSource(const Problem& problem, SeedEncoding encoding)
      : problem_(problem), encoding_(std::move(encoding)) {}
  SeedSource(const SeedSource&) = delete;
  SeedSource& operator=(const SeedSource&) = delete;
  virtual ~SeedSource() = default;

  [[nodiscard]] const Problem& getProblem() const { return problem_; }
  [[nodiscard]] const SeedEncoding& getEncoding() const { return encoding_; }

  [[nodiscard]] virtual std::uint64_t getSeedCount() const = 0;
  [[nodiscard]] virtual std::uint64_t getRankCount() const { return getSeedCount(); }

  /// Adds the seeds of ranks [begin, end). Over all ranks, multiplicities sum to getSeedCount(),
  /// less the rejected entries of a seed list.
  virtual void enumerateSeeds(std::uint64_t begin, std::uint64_t end, SeedBatch& batch) const = 0;

  /// True if a result may show this seed.
  [[nodiscard]] virtual bool contains(SeedBits seedBits) const;

  /// Returns the sorted top-list entries for an enumerated seed and all that it represents. By
  /// default that is one entry: canonicalizePattern() for a plain box on the plane, else
  /// getCanonicalRows().
  [[nodiscard]] virtual std::vector<Rows> getCanonicalSeeds(SeedBits seedBits) const;

  /// Returns the source of only the seeds with `cellCount` cells, in the same encoding, or nullptr
  /// if this kind of space cannot be ordered by cell count.
  [[nodiscard]] virtual std::unique_ptr<SeedSource> makeLevel(int /*cellCount*/) const {
    return nullptr;
  }

  [[nodiscard]] virtual PruningCapabilities getPruningCapabilities() const { return {}; }
  [[nodiscard]] virtual Ranking getRanking() const { return {}; }

  /// Returns the maximum number of consecutive ranks that stay together when a plan shuffles
  /// them: a power of two, or 0 if the ranks must be evaluated in order.
  [[nodiscard]] virtual std::uint64_t getMaxBlockSize() const = 0;

  /// Returns how many ranks fit in a batch of a few megabytes. The default assumes a run per rank.
  [[nodiscard]] virtual std::uint64_t getBatchRankCount() const;

 private:
  const Problem& problem_;
  SeedEncoding encoding_;
};

/// Creates a source for `formatVersion`, or returns nullptr if it does not handle the problem.
/// Throws BadArgument if there are 2^64 seeds or more. Each factory is defined in the file named
/// after its source, and is listed in kSeedSources in seed_space.cpp.
using SeedSourceFactory = std::unique_ptr<SeedSource>(const Problem&, int formatVersion);
SeedSourceFactory makeListSeedSource, makeRandomSeedSource, makeMutationSeedSource,
    makePlaneSeedSource, makeTorusSeedSource, makeExhaustiveSeedSource;

/// SeedSource::makeLevel() for a source whose encoding is makeBoxEncoding(problem).
[[nodiscard]] std::unique_ptr<SeedSource> makeExhaustiveLevel(const Problem& problem,
                                                              int cellCount);

/// True if the seeds of `problem` are shapes of few cells on the plane, in a box so large that
/// a list of cells is much shorter than a bitmap.
[[nodiscard]] bool supportsCellLists(const Problem& problem);
/// The shapes of a problem that supportsCellLists(), encoded as lists of cells.
[[nodiscard]] std::unique_ptr<SeedSource> makeCellListSeedSource(const Problem& problem);

}  // namespace lifesearch
