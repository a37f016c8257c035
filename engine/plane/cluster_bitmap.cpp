#include "engine/plane/cluster_bitmap.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lifesearch {
namespace {

/// Above this cell count, clearing and scanning the bitmaps costs more than findClusters() does.
constexpr std::int64_t kMaxBitmapArea = 1 << 19;

constexpr unsigned kWindowSide = (2 * kInteractionRadius) + 1;

/// Toggles the bits of `mask << firstBit` that equal `value`, and returns them as a subset of
/// `mask`. `mask << firstBit % 8` must fit in 16 bits.
unsigned toggleBits(std::vector<std::uint64_t>& bitmap, unsigned firstBit, unsigned mask,
                    bool value) {
  std::byte* const address = std::as_writable_bytes(std::span(bitmap)).data() + (firstBit / 8);
  std::uint16_t bits = 0;
  std::memcpy(&bits, address, sizeof(bits));
  const unsigned toggledBits = (value ? bits : ~bits) & mask << firstBit % 8;
  bits ^= toggledBits;
  std::memcpy(address, &bits, sizeof(bits));
  return toggledBits >> firstBit % 8;
}

}  // namespace

bool ClusterBitmap::loadTiles(std::span<const Tile> tiles, std::span<const Tile> otherTiles) {
  const Region region = computeBoundingBox(tiles).getUnion(computeBoundingBox(otherTiles));
  // The margins keep every window inside the bitmap, and tile rows on byte boundaries.
  corner_ = {region.left - 8, region.top - kInteractionRadius};
  widthLog2_ = std::bit_width(region.size().width + 15U);
  const std::int64_t area = std::int64_t{region.size().height + (2 * kInteractionRadius)}
                            << widthLog2_;
  if (area > kMaxBitmapArea) return false;

  const auto drawTiles = [&](std::span<const Tile> source, std::vector<std::uint64_t>& bitmap) {
    for (const Tile& tile : source) {
      const unsigned firstBit = ((tile.corner.getY() - corner_.getY()) << widthLog2_) +
                                tile.corner.getX() - corner_.getX();
      for (int y = 0; y < Tile::kSide; ++y) {
        toggleBits(bitmap, firstBit + (y << widthLog2_), tile.rows[y], false);
      }
    }
  };
  liveBits_.assign((area / 64) + 1, 0);
  drawTiles(tiles, liveBits_);
  envelopeBits_ = liveBits_;
  drawTiles(otherTiles, envelopeBits_);
  firstWordIndex_ = 0;
  return true;
}

bool ClusterBitmap::extractCluster(Cells& cluster) {
  const auto word = std::find_if(liveBits_.begin() + firstWordIndex_, liveBits_.end(),
                                 [](std::uint64_t bits) { return bits != 0; });
  if (word == liveBits_.end()) return false;
  firstWordIndex_ = word - liveBits_.begin();
  bitQueue_.assign(1, (64 * firstWordIndex_) + std::countr_zero(*word));
  toggleBits(envelopeBits_, bitQueue_[0], 1, true);
  const int widthLog2 = widthLog2_;
  for (std::size_t i = 0; i < bitQueue_.size(); ++i) {
    const unsigned windowCorner =
        bitQueue_[i] - (kInteractionRadius << widthLog2) - kInteractionRadius;
    std::uint64_t window = 0;  // One byte per row.
    for (unsigned y = 0; y < kWindowSide; ++y) {
      window |= std::uint64_t{toggleBits(envelopeBits_, windowCorner + (y << widthLog2),
                                         (1U << kWindowSide) - 1, true)}
                << 8 * y;
    }
    for (; window != 0; window &= window - 1) {
      const unsigned bit = std::countr_zero(window);
      bitQueue_.push_back(windowCorner + (bit / 8 << widthLog2) + (bit % 8));
    }
  }
  std::ranges::sort(bitQueue_);
  cluster.clear();
  for (const unsigned bit : bitQueue_) {
    if (toggleBits(liveBits_, bit, 1, true) == 0) continue;
    cluster.emplace_back(corner_.getX() + static_cast<int>(bit & ((1U << widthLog2) - 1)),
                         corner_.getY() + static_cast<int>(bit >> widthLog2));
  }
  return true;
}

}  // namespace lifesearch
