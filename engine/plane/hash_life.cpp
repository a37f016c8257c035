#include "engine/plane/hash_life.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "support/errors.h"

namespace lifesearch {
namespace {

/// A node of level L is a square of side 2^L. Node 0 is empty, at every level.
using NodeId = std::uint32_t;
/// In row-major order. Those of a leaf are its 64 cells and two words that are no NodeId.
using Children = std::array<NodeId, 4>;

constexpr int kLeafLevel = 3;
/// The pattern is a grid of nodes of this level, which moves by half a node in each step.
constexpr int kGridLevel = std::bit_width(unsigned{kHashLifeStepTicks});

/// A regular game adds few nodes in each step. These limits take about 150 MiB.
constexpr std::size_t kInitialNodeBudget = 100'000;
constexpr std::size_t kNodeBudgetPerStep = 16'000;
constexpr std::size_t kMaxNodeCount = 1 << 20;
constexpr std::size_t kMaxSeriesLength = 1 << 25;

struct BudgetExceeded {};

// NOLINTBEGIN(misc-no-recursion): the depth is kGridLevel.
class Quadtree {
 public:
  explicit Quadtree(const Rule& rule) {
    for (unsigned cells = 0; cells < centres_.size(); ++cells) {
      for (const unsigned offset : {0U, 1U, 4U, 5U}) {
        const unsigned rows = cells >> offset;
        const unsigned block = (rows & 7) | (rows >> 1 & 070) | (rows >> 2 & 0700);
        centres_[cells] |= (rule.getNextState(block) ? 1U : 0U) << offset;
      }
    }
    series_.reserve(kMaxSeriesLength);
  }

  void raiseBudget(std::size_t nodeCount) {
    budget_ = std::min(budget_ + nodeCount, kMaxNodeCount);
  }

  NodeId makeNode(const Children& children) {
    if ((children[0] | children[1] | children[2] | children[3]) == 0) return 0;
    std::uint64_t hash = 0;
    for (const NodeId child : children) hash = (hash + child) * 0x9E3779B97F4A7C15;
    std::size_t slot = hash >> std::countl_zero(slots_.size() - 1);
    while (slots_[slot] != 0 && nodes_[slots_[slot]].children != children) {
      slot = (slot + 1) % (2 * kMaxNodeCount);
    }
    if (slots_[slot] == 0) {
      if (nodes_.size() >= budget_) throw BudgetExceeded();
      slots_[slot] = nodes_.size();
      nodes_.push_back({children});
    }
    return slots_[slot];
  }

  /// Bit 8 * y + x of `cells` is the cell x, y.
  NodeId makeLeaf(std::uint64_t cells) {
    return cells == 0
               ? 0
               : makeNode({static_cast<NodeId>(cells), static_cast<NodeId>(cells >> 32), ~0U, ~0U});
  }

  /// Returns the central half of `id`, after a quarter of its side in ticks.
  NodeId advance(NodeId id, int level) {
    if (id != 0 && nodes_[id].result == kUnknown) {
      if (level == kLeafLevel + 1) {
        advanceLeaves(id);
      } else {
        advanceChildren(id, level);
      }
    }
    return id == 0 ? 0 : nodes_[id].result;
  }

  /// Adds to `sums` the *series* of a node that has been advanced: after each tick t, the
  /// population of the square of half its side whose corner is at t, t. A square that moves at this
  /// speed stays within the cells that the node determines, and is tiled by those of the nodes that
  /// advance it.
  void addSeries(NodeId id, std::span<std::int32_t> sums) const {
    if (nodes_[id].seriesStart == kUnknown) return;
    const std::int32_t* const series = &series_[nodes_[id].seriesStart];
    for (std::size_t tick = 0; tick < sums.size(); ++tick) sums[tick] += series[tick];
  }

  void appendCells(NodeId id, int level, Cell corner, Cells& cells) const {
    if (level == kLeafLevel) {
      for (std::uint64_t bits = getLeafCells(id); bits != 0; bits &= bits - 1) {
        cells.push_back(
            translateCell(corner, std::countr_zero(bits) % 8, std::countr_zero(bits) / 8));
      }
      return;
    }
    for (int i = 0; i < 4 && id != 0; ++i) {
      appendCells(nodes_[id].children[i], level - 1,
                  translateCell(corner, (i % 2) << (level - 1), (i / 2) << (level - 1)), cells);
    }
  }

 private:
  static constexpr std::uint32_t kUnknown = ~0U;

  struct Node {
    Children children{};
    NodeId result = kUnknown;
    std::uint32_t seriesStart = kUnknown;  ///< Stays unknown if the series is all zeros.
  };

  [[nodiscard]] std::uint64_t getLeafCells(NodeId id) const {
    return nodes_[id].children[0] | std::uint64_t{nodes_[id].children[1]} << 32;
  }

  std::span<std::int32_t> allocateSeries(NodeId id, std::size_t tickCount) {
    if (series_.size() + tickCount > kMaxSeriesLength) throw BudgetExceeded();
    nodes_[id].seriesStart = series_.size();
    series_.resize(series_.size() + tickCount);
    return std::span(series_).last(tickCount);
  }

  void advanceLeaves(NodeId id) {
    std::array<unsigned, 16> rows{};
    for (int i = 0; i < 4; ++i) {
      const std::uint64_t cells = getLeafCells(nodes_[id].children[i]);
      for (int y = 0; y < 8; ++y) rows[(i / 2 * 8) + y] |= (cells >> (8 * y) & 0xFF) << (i % 2 * 8);
    }
    // Each tick moves the corner of `rows` by one cell, so the counted square is at their corner.
    std::uint64_t square = 0;
    int side = 16;
    for (std::int32_t& population : allocateSeries(id, 4)) {
      side -= 2;
      for (int y = 0; y < side; y += 2) {
        unsigned upper = 0;
        unsigned lower = 0;
        for (int x = 0; x < side; x += 2) {
          const unsigned centre =
              centres_[(rows[y] >> x & 15) | (rows[y + 1] >> x & 15) << 4 |
                       (rows[y + 2] >> x & 15) << 8 | (rows[y + 3] >> x & 15) << 12];
          upper |= (centre & 3) << x;
          lower |= centre >> 4 << x;
        }
        rows[y] = upper;
        rows[y + 1] = lower;
      }
      square = 0;
      for (int y = 0; y < 8; ++y) square |= std::uint64_t{rows[y] & 0xFF} << (8 * y);
      population = std::popcount(square);
    }
    const NodeId result = makeLeaf(square);
    nodes_[id].result = result;
  }

  /// Each half of the time turns a grid of nodes into one that is a node smaller each way.
  void advanceChildren(NodeId id, int level) {
    std::array<std::array<NodeId, 4>, 4> grid{};
    for (int i = 0; i < 16; ++i) {
      grid[i / 4][i % 4] = nodes_[nodes_[id].children[(i / 8 * 2) + (i % 4 / 2)]]
                               .children[(i / 4 % 2 * 2) + (i % 2)];
    }
    std::array<NodeId, 8> counted{};  // Four for each half of the time.
    for (int half = 0; half < 2; ++half) {
      for (int y = 0; y < 3 - half; ++y) {
        for (int x = 0; x < 3 - half; ++x) {
          const NodeId part =
              makeNode({grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]});
          grid[y][x] = advance(part, level - 1);
          if (x < 2 && y < 2) counted[(4 * half) + (2 * y) + x] = part;
        }
      }
    }
    if (std::ranges::any_of(counted,
                            [&](NodeId part) { return nodes_[part].seriesStart != kUnknown; })) {
      const std::size_t halfTickCount = std::size_t{1} << (level - 3);
      const std::span series = allocateSeries(id, 2 * halfTickCount);
      for (int i = 0; i < 8; ++i) {
        addSeries(counted[i], series.subspan(i / 4 * halfTickCount, halfTickCount));
      }
    }
    const NodeId result = makeNode({grid[0][0], grid[0][1], grid[1][0], grid[1][1]});
    nodes_[id].result = result;
  }

  /// For 4x4 cells, the next generation of the central four, in bits 0, 1, 4 and 5.
  std::vector<std::uint8_t> centres_ = std::vector<std::uint8_t>(1 << 16);
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::vector<NodeId> slots_ = std::vector<NodeId>(2 * kMaxNodeCount);  ///< A hash table.
  std::vector<std::int32_t> series_;
  std::size_t budget_ = kInitialNodeBudget;
};
// NOLINTEND(misc-no-recursion)

/// The non-empty nodes of one level, by column and row.
using NodeGrid = std::map<std::pair<int, int>, NodeId>;

NodeGrid makeGrid(Quadtree& tree, std::span<const Cell> cells) {
  std::map<std::pair<int, int>, std::uint64_t> leaves;
  for (const Cell cell : cells) {
    leaves[{cell.getX() >> kLeafLevel, cell.getY() >> kLeafLevel}] |=
        std::uint64_t{1} << ((8 * (cell.getY() & 7)) + (cell.getX() & 7));
  }
  NodeGrid grid;
  for (const auto& [position, leaf] : leaves) grid[position] = tree.makeLeaf(leaf);
  for (int level = kLeafLevel; level < kGridLevel; ++level) {
    std::map<std::pair<int, int>, Children> parents;
    for (const auto& [position, id] : std::exchange(grid, {})) {
      const auto [x, y] = position;
      parents[{x >> 1, y >> 1}][(2 * (y & 1)) + (x & 1)] = id;
    }
    for (const auto& [position, children] : parents) grid[position] = tree.makeNode(children);
  }
  return grid;
}

NodeGrid advanceGrid(Quadtree& tree, const NodeGrid& grid, std::span<std::int32_t> populations) {
  std::map<std::pair<int, int>, Children> parents;
  for (const auto& [position, id] : grid) {
    for (int i = 0; i < 4; ++i) {
      parents[{position.first - (i % 2), position.second - (i / 2)}][i] = id;
    }
  }
  NodeGrid nextGrid;
  for (const auto& [position, children] : parents) {
    const NodeId parent = tree.makeNode(children);
    if (const NodeId id = tree.advance(parent, kGridLevel + 1); id != 0) nextGrid[position] = id;
    tree.addSeries(parent, populations);
  }
  return nextGrid;
}

}  // namespace

HashLifeResult advanceWithHashLife(std::span<const Cell> cells, const Rule& rule,
                                   std::int64_t maxStepCount, std::int64_t maxPopulation,
                                   const std::stop_token& stop) {
  Quadtree tree(rule);
  NodeGrid grid;
  HashLifeResult result;
  try {
    grid = makeGrid(tree, cells);
    for (std::int64_t step = 0; step < maxStepCount; ++step) {
      if (stop.stop_requested()) throw Stopped();
      std::vector<std::int32_t> populations(kHashLifeStepTicks);
      grid = advanceGrid(tree, grid, populations);
      for (const std::int32_t population : populations) {
        result.populations.push_back(population);
        if (population > maxPopulation) return result;
      }
      tree.raiseBudget(kNodeBudgetPerStep);
    }
  } catch (const BudgetExceeded&) {  // NOLINT(bugprone-empty-catch): finished steps stay valid.
  }
  const int offset = static_cast<int>(result.populations.size());
  for (const auto& [position, id] : grid) {
    tree.appendCells(
        id, kGridLevel,
        {(position.first << kGridLevel) + offset, (position.second << kGridLevel) + offset},
        result.cells);
  }
  return result;
}

}  // namespace lifesearch
