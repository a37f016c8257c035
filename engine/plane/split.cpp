#include "engine/plane/split.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <ranges>
#include <set>
#include <stdexcept>
#include <utility>

#include "engine/plane/apgcode.h"
#include "support/disjoint_sets.h"

// An island is a connected component of cells that are adjacent within one generation or across
// consecutive ones. Islands are never split. Two islands interact only at a dead cell adjacent to
// both, where one in isolation might cause a birth that the other suppresses. Islands are therefore
// merged into groups until no group causes such a birth in isolation.

namespace lifesearch {
namespace {

constexpr int kNoIsland = -1;

/// The islands in the 3x3 block around a dead cell that stays dead, in row-major order.
using Contact = std::array<int, 9>;

class ObjectSplitter {
 public:
  ObjectSplitter(const Cycle& cycle, TileBoard& board) : cycle_(cycle), board_(board) {
    for (const Cells& phase : cycle.phases) {
      phaseOffsets_.push_back(phaseOffsets_.back() + phase.size());
    }
  }

  struct Partition {
    std::vector<std::string> codes;  ///< Sorted.
    std::vector<Cycle> cycles;
  };

  Partition findObjects() {
    DisjointSets islands(phaseOffsets_.back());
    for (int phase = 0; phase < cycle_.getPeriod(); ++phase) mergeAdjacentCells(phase, islands);
    // Every island has a cell in phase 0, and a single island has no contacts.
    const bool hasSeveralIslands =
        std::ranges::any_of(std::views::iota(0, phaseOffsets_[1]),
                            [&](int index) { return islands.findRoot(index) != 0; });
    for (int phase = 0; hasSeveralIslands && phase < cycle_.getPeriod(); ++phase) {
      addContacts(phase, islands);
    }
    mergeUntilStable(islands);
    return std::move(best_);
  }

 private:
  /// Each choice between candidate groups doubles the number of partitions to try. Real objects
  /// have only a few. Beyond this many partitions, only the first candidate is tried.
  static constexpr int kMaxPartitionCount = 256;

  /// Returns the cell indices in the square block around `centre`. Indices run across all phases.
  template <int kSide = 3>
  [[nodiscard]] auto getNeighbourhood(Cell centre, int phase) const {
    const Cells& cells = cycle_.phases[phase];
    const Cell corner = translateCell(centre, -(kSide / 2), -(kSide / 2));
    std::array<int, std::size_t{kSide} * kSide> block;
    block.fill(kNoIsland);
    for (int row = 0; row < kSide; ++row) {
      const Cell rowStart = translateCell(corner, 0, row);
      for (auto cell = std::ranges::lower_bound(cells, rowStart, RowMajorOrder());
           cell != cells.end() && RowMajorOrder()(*cell, translateCell(rowStart, kSide, 0));
           ++cell) {
        block[(kSide * row) + cell->getX() - corner.getX()] =
            phaseOffsets_[phase] + static_cast<int>(cell - cells.begin());
      }
    }
    return block;
  }

  void mergeAdjacentCells(int phase, DisjointSets& islands) const {
    const int previousPhase = (phase > 0 ? phase : cycle_.getPeriod()) - 1;
    const Cell shift = phase > 0 ? Cell(0, 0) : cycle_.shift;
    int cellIndex = phaseOffsets_[phase];
    for (const Cell cell : cycle_.phases[phase]) {
      for (const Contact& block :
           {getNeighbourhood(cell, phase),
            getNeighbourhood(translateCell(cell, shift.getX(), shift.getY()), previousPhase)}) {
        for (const int other : block) {
          if (other != kNoIsland) islands.unite(cellIndex, other);
        }
      }
      ++cellIndex;
    }
  }

  void addContacts(int phase, DisjointSets& islands) {
    int cellIndex = phaseOffsets_[phase];
    for (const Cell cell : cycle_.phases[phase]) {
      const int ownIsland = islands.findRoot(cellIndex++);
      const auto isOtherIsland = [&](int island) {
        return island != kNoIsland && island != ownIsland;
      };
      const auto block = mapToGroups(getNeighbourhood<5>(cell, phase), islands);
      if (std::ranges::none_of(block, isOtherIsland)) continue;
      for (int i = 0; i < 9; ++i) {
        Contact contact;
        for (int j = 0; j < 9; ++j) contact[j] = block[(5 * (i / 3 + j / 3)) + (i % 3) + (j % 3)];
        if (std::ranges::any_of(contact, isOtherIsland)) contacts_.insert(contact);
      }
    }
  }

  template <class Block>
  static Block mapToGroups(Block block, DisjointSets& groups) {
    for (int& island : block) island = island == kNoIsland ? island : groups.findRoot(island);
    return block;
  }

  static std::set<int> getOtherGroups(const Contact& contact, int group) {
    std::set<int> others(contact.begin(), contact.end());
    others.erase(kNoIsland);
    others.erase(group);
    return others;
  }

  [[nodiscard]] bool causesBirth(const Contact& contact, int group) const {
    unsigned block = 0;
    for (int i = 0; i < 9; ++i) block |= contact[i] == group ? 1U << i : 0;
    return board_.getUniverse().rule.getNextState(block);
  }

  /// `group` causes a birth in isolation, and must merge with one of `candidateGroups`.
  struct MergeConstraint {
    int group = kNoIsland;
    std::set<int> candidateGroups;
  };

  /// Applies each constraint that has a single candidate. Returns a remaining constraint, if any.
  MergeConstraint applyForcedMerges(DisjointSets& groups) const {
    MergeConstraint constraint;
    for (bool hasMerged = true; std::exchange(hasMerged, false);) {
      constraint = {};
      for (const Contact& islands : contacts_) {
        const Contact contact = mapToGroups(islands, groups);
        Contact sortedGroups = contact;
        std::ranges::sort(sortedGroups);
        for (int previousGroup = kNoIsland; const int group : sortedGroups) {
          if (std::exchange(previousGroup, group) == group || !causesBirth(contact, group)) {
            continue;
          }
          constraint = {group, getOtherGroups(contact, group)};
          if (constraint.candidateGroups.size() > 1) continue;
          groups.unite(group, *constraint.candidateGroups.begin());
          hasMerged = true;
        }
      }
    }
    return constraint;
  }

  void mergeUntilStable(DisjointSets groups) {  // NOLINT(misc-no-recursion)
    const MergeConstraint constraint = applyForcedMerges(groups);
    if (constraint.candidateGroups.empty()) updateBestPartition(groups);
    for (const int candidateGroup : constraint.candidateGroups) {
      DisjointSets mergedGroups = groups;
      mergedGroups.unite(constraint.group, candidateGroup);
      mergeUntilStable(std::move(mergedGroups));
      if (partitionCount_ >= kMaxPartitionCount) break;
    }
  }

  /// Prefers more objects, then lexicographically smaller codes, independently of orientation.
  void updateBestPartition(DisjointSets& groups) {
    ++partitionCount_;
    std::map<int, Cells> objects;
    int cellIndex = 0;
    for (const Cell cell : cycle_.phases.front()) {
      objects[groups.findRoot(cellIndex++)].push_back(cell);
    }
    std::vector<std::string> codes;
    std::vector<Cycle> cycles;
    for (const auto& [group, cells] : objects) {
      std::optional<Cycle> isolatedCycle = findCycle(cells, cycle_.getPeriod(), board_);
      if (!isolatedCycle) throw std::logic_error("a split object is not a cycle in isolation");
      codes.push_back(computeApgcode(*isolatedCycle));
      cycles.push_back(std::move(*isolatedCycle));
    }
    std::ranges::sort(codes);
    if (codes.size() > best_.codes.size() ||
        (codes.size() == best_.codes.size() && codes < best_.codes)) {
      best_ = {std::move(codes), std::move(cycles)};
    }
  }

  const Cycle& cycle_;
  TileBoard& board_;
  std::vector<int> phaseOffsets_ = {0};
  std::set<Contact> contacts_;
  int partitionCount_ = 0;
  Partition best_;
};

}  // namespace

std::vector<std::string> splitIntoObjects(const Cycle& cycle, TileBoard& board) {
  assert(!board.getUniverse().grid);
  return ObjectSplitter(cycle, board).findObjects().codes;
}

std::vector<Cycle> splitIntoCycles(const Cycle& cycle, TileBoard& board) {
  return ObjectSplitter(cycle, board).findObjects().cycles;
}

}  // namespace lifesearch
