#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace lifesearch {

/// Union-find over the integers in [0, count). Each starts in a set of its own.
class DisjointSets {
 public:
  explicit DisjointSets(int count) : parents_(count) { std::ranges::iota(parents_, 0); }

  /// Returns the smallest element of the set that contains `element`.
  [[nodiscard]] int findRoot(int element) {
    while (parents_[element] != element) element = parents_[element] = parents_[parents_[element]];
    return element;
  }

  void unite(int a, int b) {
    const int rootA = findRoot(a);
    const int rootB = findRoot(b);
    parents_[std::max(rootA, rootB)] = std::min(rootA, rootB);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace lifesearch
