#include "search/pruning/edge_window_table.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace lifesearch {

EdgeWindowTable::EdgeWindowTable(const SeedSpace& space, Transform transform, int width) {
  const Problem& problem = space.getProblem();
  const SeedEncoding& encoding = space.getEncoding();
  const Size box = transform.transformSize(problem.box);
  for (int y = -Window::kMargin; y < Window::kDepth; ++y) {
    for (int x = -Window::kMargin; x < width + Window::kMargin; ++x) {
      const std::uint64_t bit = 1ULL
                                << (((y + Window::kMargin) * Window::kPitch) + x + Window::kMargin);
      const Cell cell = transform({x, y}, box);
      if (space.isOnGrid(cell)) window_.gridMask |= bit;
      if (x < width && box.contains({x, y})) {
        cells_.push_back({1ULL << encoding.getBitIndex(cell), bit});
      }
      // The window determines generation 1 at `distance` >= 2 from the rest of the box, and
      // generation 2 at `distance` >= 3. Below that, generation 2 is equal if generation 1 is.
      const int distance =
          std::min(Window::kDepth - y, width < box.width ? width - x : Window::kDepth);
      if (distance == 2 || distance == 3) window_.generation1Mask |= bit;
      if (distance >= 3) window_.generation2Mask |= bit;
    }
  }
  std::ranges::sort(cells_, {}, &WindowCells::seedBits);
  for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i].index = 1ULL << i;
  variableSubsets_ = enumerateSubsets(window_.generation2Mask);
  if (space.getPlan().pruning.ordersByCellCount) {
    std::ranges::sort(variableSubsets_, {}, [](WindowCells variableCells) {
      return std::pair(std::popcount(variableCells.seedBits), variableCells.seedBits);
    });
  }
  for (const WindowCells& variableCells : variableSubsets_) {
    variableBoards_.push_back(variableCells.board);
  }
  buildLookupTables();
}

std::vector<EdgeWindowTable::WindowCells> EdgeWindowTable::enumerateSubsets(
    std::uint64_t board) const {
  std::vector<WindowCells> subsets(1);
  for (const WindowCells& cell : cells_) {
    if ((cell.board & board) == 0) continue;
    for (std::size_t i = 0, subsetCount = subsets.size(); i < subsetCount; ++i) {
      subsets.push_back(subsets[i] | cell);
    }
  }
  return subsets;
}

EdgeWindowTable::WindowCells EdgeWindowTable::extractWindowCells(std::uint64_t seedBits) const {
  WindowCells live;
  for (const WindowCells& cell : cells_) {
    const std::uint64_t isLive = (seedBits & cell.seedBits) != 0 ? ~std::uint64_t{0} : 0;
    live = live | WindowCells{cell.seedBits & isLive, cell.board & isLive, cell.index & isLive};
  }
  return live;
}

std::vector<std::uint64_t> EdgeWindowTable::findEquivalentSeeds(std::uint64_t seedBits,
                                                                WindowKernel& kernel) const {
  const std::uint64_t fixedBits = seedBits & ~variableSubsets_.back().seedBits;
  std::vector<std::uint64_t> successorKeys(variableSubsets_.size());
  kernel.computeSuccessorKeys(window_, extractWindowCells(fixedBits).board, variableBoards_,
                              successorKeys);
  const auto ownSubset =
      std::ranges::find(variableBoards_, extractWindowCells(seedBits ^ fixedBits).board);
  const std::uint64_t successorKey = successorKeys[ownSubset - variableBoards_.begin()];
  std::vector<std::uint64_t> equivalentSeeds;
  for (std::size_t i = 0; i < successorKeys.size(); ++i) {
    if (successorKeys[i] == successorKey) {
      equivalentSeeds.push_back(fixedBits | variableSubsets_[i].seedBits);
    }
  }
  return equivalentSeeds;
}

void EdgeWindowTable::buildLookupTables() {
  for (std::uint64_t word = 0; word < 64; ++word) {
    wordIndexBits_[word] = extractWindowCells(64 * word).index;
  }
  seedMasksByTableByte_.resize((extractWindowCells(63).index / 8) + 1);
  for (int seed = 0; seed < 64; ++seed) {
    const std::uint64_t index = extractWindowCells(seed).index;
    for (std::uint64_t byte = 0; byte < 256; ++byte) {
      seedMasksByTableByte_[index / 8][byte] |= (byte >> (index % 8) & 1) << seed;
    }
  }
}

void EdgeWindowTable::clearDominatedSeeds(std::uint64_t group, SeedGroup& keepMask) const {
  const std::uint64_t groupIndexBits = extractWindowCells(4096 * group).index;
  SeedGroup bits;
  for (std::size_t word = 0; word < 64; ++word) {
    const std::uint64_t index = groupIndexBits | wordIndexBits_[word];
    bits[word] = isUndominated_[index / 64] >> (index % 64);
  }
  SeedGroup undominated{};
  for (const auto& seedMasks : seedMasksByTableByte_) {
    for (std::size_t word = 0; word < 64; ++word) {
      undominated[word] |= seedMasks[bits[word] & 0xFF];
      bits[word] >>= 8;
    }
  }
  for (std::size_t word = 0; word < 64; ++word) keepMask[word] &= undominated[word];
}

void EdgeWindowTable::buildTable(WindowKernel& kernel) const {
  std::call_once(buildOnce_, [&] { fillTable(kernel); });
}

void EdgeWindowTable::fillTable(WindowKernel& kernel) const {
  const std::size_t subsetCount = variableSubsets_.size();
  const std::vector<WindowCells> fixedSubsets = enumerateSubsets(~window_.generation2Mask);
  isUndominated_.resize((subsetCount * fixedSubsets.size() / 64) + 1, ~std::uint64_t{0});
  std::vector<std::uint64_t> successorKeys(subsetCount);
  // The last subset with each hash. A collision only leaves a dominated seed unpruned.
  std::vector<std::uint16_t> lastWithHash(8 * subsetCount);
  const int shift = std::countl_zero(lastWithHash.size() - 1);
  std::vector<std::uint32_t> indices;
  indices.reserve(subsetCount);
  for (const WindowCells& variableCells : variableSubsets_) indices.push_back(variableCells.index);
  std::vector<std::uint32_t> dominatedIndices(subsetCount + 1);
  for (const WindowCells fixedCells : fixedSubsets) {
    kernel.computeSuccessorKeys(window_, fixedCells.board, variableBoards_, successorKeys);
    // Whether a subset is dominated is unpredictable, so this loop is branchless.
    std::size_t dominatedCount = 0;
    for (std::size_t i = 0; i < subsetCount; ++i) {
      const std::size_t other =
          std::exchange(lastWithHash[successorKeys[i] * 0x9E3779B97F4A7C15 >> shift], i);
      dominatedIndices[dominatedCount] = indices[i];
      dominatedCount += static_cast<std::size_t>(other < i) &
                        static_cast<std::size_t>(successorKeys[other] == successorKeys[i]);
    }
    for (const std::uint32_t variableIndex : std::span(dominatedIndices).first(dominatedCount)) {
      const std::uint64_t index = fixedCells.index | variableIndex;
      isUndominated_[index / 64] &= ~(std::uint64_t{1} << (index % 64));
    }
  }
}

}  // namespace lifesearch
