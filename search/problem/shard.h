#pragma once

#include <string>

namespace lifesearch {

/// One of `count` equal partitions of a search. The default is the whole search.
struct Shard {
  static constexpr int kMaxCount = 1'000'000;

  int index = 1;  ///< From 1.
  int count = 1;

  [[nodiscard]] bool isWhole() const { return count == 1; }

  /// Returns the command-line form, such as "2/8".
  [[nodiscard]] std::string toString() const {
    return std::to_string(index) + "/" + std::to_string(count);
  }

  bool operator==(const Shard&) const = default;
};

}  // namespace lifesearch
