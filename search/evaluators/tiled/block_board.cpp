#include "search/evaluators/tiled/block_board.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/region.h"

namespace lifesearch {
namespace {

constexpr int kBlockRowCount = CellBlock::kRowCount;

template <class Visit>
void forEachUsedBlock(const BlockBoard::State& state, Visit visit) {
  for (int strip = 0; strip < BlockBoard::kStripCount; ++strip) {
    for (std::uint64_t blocks = state.usedBlocks[strip]; blocks != 0; blocks &= blocks - 1) {
      visit(strip, std::countr_zero(blocks));
    }
  }
}

}  // namespace

BlockBoard::BlockBoard(const Rule& rule, bool countsPopulation)
    : kernel_(makeBlockKernel(rule, countsPopulation)) {}

bool BlockBoard::loadSeed(std::span<const Cell> cells) {
  State& state = *state_;
  forEachUsedBlock(state, [&](int strip, int block) {
    std::fill_n(&state.evenRows[getBlockIndex(strip, block) * kBlockRowCount], kBlockRowCount, 0);
    std::fill_n(&state.oddRows[getBlockIndex(strip, block) * kBlockRowCount], kBlockRowCount, 0);
    state.counts[getBlockIndex(strip, block)] = 0;
  });
  state.activeBlocks = state.usedBlocks = {};
  state.activeStrips = 0;
  state.totalCounts = 0;

  const Region region = computeBoundingBox(cells);
  if (!region.size().fitsIn(
          {(kStripCount - 6) * kColumnCount, (kBlocksPerStrip - 6) * kBlockRowCount})) {
    return false;
  }
  // With an odd number of strips, a small seed is in the middle of one.
  const Cell corner = region.size().getCentredOrigin(
      {(kStripCount - 1) * kColumnCount, kBlocksPerStrip * kBlockRowCount});
  for (const Cell cell : cells) {
    flipCell({corner.getX() + cell.getX() - region.left, corner.getY() + cell.getY() - region.top});
  }
  return true;
}

void BlockBoard::flipCell(Cell cell) {
  const auto x = static_cast<unsigned>(cell.getX());
  const auto y = static_cast<unsigned>(cell.getY());
  State& state = *state_;
  state.evenRows[(x / kColumnCount * kStripPitch) + y] ^= 1U
                                                          << (kFirstColumnBit + (x % kColumnCount));
  state.usedBlocks[x / kColumnCount] |= std::uint64_t{1} << (y / kBlockRowCount);
  for (const unsigned strip : {(x - 2) / kColumnCount, (x + 2) / kColumnCount}) {
    state.activeBlocks[strip] |= std::uint64_t{1} << ((y - 2) / kBlockRowCount) |
                                 std::uint64_t{1} << ((y + 2) / kBlockRowCount);
    state.activeStrips |= 1U << strip;
  }
}

int BlockBoard::countUsedBlocks() const {
  int count = 0;
  for (const std::uint64_t blocks : state_->usedBlocks) count += std::popcount(blocks);
  return count;
}

void BlockBoard::appendBlocks(std::vector<CellBlock>& blocks) const {
  std::size_t count = blocks.size();
  std::size_t maxCount = count;
  for (const std::uint64_t usedBlocks : state_->usedBlocks) {
    maxCount += usedBlocks == 0 ? 0 : std::bit_width(usedBlocks) - std::countr_zero(usedBlocks);
  }
  blocks.resize(maxCount);
  forEachUsedBlock(*state_, [&](int strip, int block) {
    std::array<std::uint64_t, kBlockRowCount / 2> words{};
    std::memcpy(words.data(), &state_->evenRows[getBlockIndex(strip, block) * kBlockRowCount],
                sizeof(words));
    blocks[count].corner = {(strip * kColumnCount) - kFirstColumnBit, block * kBlockRowCount};
    std::memcpy(blocks[count].rows.data(), words.data(), sizeof(words));
    count += (words[0] | words[1] | words[2] | words[3]) != 0 ? 1 : 0;  // A branch would be random.
  });
  blocks.resize(count);
}

}  // namespace lifesearch
