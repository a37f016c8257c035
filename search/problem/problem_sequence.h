#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "search/problem/problem.h"
#include "search/problem/shard.h"

namespace lifesearch {

/// Identifies one shard of a sweep. Unlike the shard of a search, it consists of whole searches.
struct SweepShard {
  Shard shard;
  std::size_t searchCount = 0;  ///< Of the whole sweep.
  std::uint32_t checksum = 0;   ///< The CRC-32 of all problems of the whole sweep.

  /// The index in the sweep of this shard's search `localIndex`. Each group of `shard.count`
  /// consecutive searches has one search of each shard, at a pseudorandom rotation, so that a
  /// periodic pattern of costs does not unbalance the shards.
  [[nodiscard]] std::size_t getSweepIndex(std::size_t localIndex) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const std::uint64_t rotation = (localIndex * kGoldenRatio) >> 32;
    return (localIndex * shard.count) + ((rotation + shard.index - 1) % shard.count);
  }

  /// The number of searches in this shard.
  [[nodiscard]] std::size_t size() const {
    const std::size_t fullGroupCount = searchCount / shard.count;
    return fullGroupCount + (getSweepIndex(fullGroupCount) < searchCount ? 1 : 0);
  }

  bool operator==(const SweepShard&) const = default;
};

/// The problems of a sweep. They are generated on demand, so memory does not grow with their count.
class ProblemSequence {
 public:
  /// Must be thread-safe, and return the same problem for an index on every call.
  using Generator = std::function<Problem(std::size_t index)>;

  ProblemSequence() = default;
  ProblemSequence(std::size_t count, Generator generator, std::optional<SweepShard> shard = {})
      : count_(count), generator_(std::move(generator)), shard_(shard) {}

  /// A view of `count` problems, which must outlive it.
  ProblemSequence(const Problem* problems, std::size_t count)
      : ProblemSequence(count, [problems](std::size_t index) { return problems[index]; }) {}

  /// A view of `problems`, which must outlive it.
  template <std::convertible_to<std::span<const Problem>> Range>
  ProblemSequence(const Range& problems)  // NOLINT(*-explicit-*): converts like std::span.
      : ProblemSequence(std::ranges::data(problems), std::ranges::size(problems)) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] Problem operator[](std::size_t index) const { return generator_(index); }

  /// Set if these problems are a shard of a sweep.
  [[nodiscard]] const std::optional<SweepShard>& getShard() const { return shard_; }

  /// Returns the least index from `firstIndex` on that has `problem`, or else size().
  [[nodiscard]] std::size_t findIndex(const Problem& problem, std::size_t firstIndex) const {
    while (firstIndex < count_ && generator_(firstIndex) != problem) ++firstIndex;
    return firstIndex < count_ ? firstIndex : count_;
  }

 private:
  std::size_t count_ = 0;
  Generator generator_;
  std::optional<SweepShard> shard_;
};

}  // namespace lifesearch
