#include "engine/plane/cells.h"

#include <algorithm>
#include <array>

#include "support/disjoint_sets.h"

namespace lifesearch {

Cell moveToOrigin(std::span<Cell> cells) {
  const Region region = computeBoundingBox(cells);
  for (Cell& cell : cells) cell = translateCell(cell, -region.left, -region.top);
  return {region.left, region.top};
}

std::vector<Cells> findClusters(std::span<const Cell> cells, std::span<const Cell> envelope) {
  const int envelopeSize = static_cast<int>(envelope.size());
  DisjointSets groups(envelopeSize);
  // For this row and each row above, the index of the first cell that is not left of the window.
  std::array<int, kInteractionRadius + 1> firstIndices{};
  for (int i = 0; i < envelopeSize; ++i) {
    for (int rowOffset = 0; rowOffset <= kInteractionRadius; ++rowOffset) {
      while (RowMajorOrder()(envelope[firstIndices[rowOffset]],
                             translateCell(envelope[i], -kInteractionRadius, -rowOffset))) {
        ++firstIndices[rowOffset];
      }
      const Cell last = translateCell(envelope[i], kInteractionRadius, -rowOffset);
      for (int j = firstIndices[rowOffset]; j < i && !RowMajorOrder()(last, envelope[j]); ++j) {
        groups.unite(i, j);
      }
    }
  }
  std::vector<Cells> clusters;
  std::vector<int> clusterIndexByRoot(envelopeSize, -1);
  int i = 0;
  for (const Cell cell : cells) {
    while (envelope[i] != cell) ++i;
    int& cluster = clusterIndexByRoot[groups.findRoot(i)];
    if (cluster < 0) {
      constexpr int kTypicalClusterSize = 8;
      cluster = static_cast<int>(clusters.size());
      clusters.emplace_back().reserve(kTypicalClusterSize);
    }
    clusters[cluster].push_back(cell);
  }
  return clusters;
}

}  // namespace lifesearch
