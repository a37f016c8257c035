#include "engine/plane/cluster_bitmap.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "engine/plane/plane_game.h"
#include "engine/tiles/tile_board.h"
#include "tests/support/random_problem.h"

namespace lifesearch {
namespace {

using CellSet = std::set<Cell, RowMajorOrder>;

Snapshot makeSnapshot(const CellSet& cells) {
  TileBoard board({});
  board.loadSeed(Cells(std::from_range, cells));
  Snapshot tiles;
  board.saveSnapshot(tiles);
  return tiles;
}

TEST(ClusterBitmapTest, MatchesFindClustersOnRandomCells) {
  std::mt19937 random = makeRandomEngine();
  const auto drawBelow = [&](int limit) { return static_cast<int>(random() % limit); };
  ClusterBitmap bitmap;
  for (int trial = 0; trial < 200; ++trial) {
    SCOPED_TRACE(trial);
    const Cell corner(drawBelow(400) - 200, drawBelow(400) - 200);
    const Size size{1 + drawBelow(130), 1 + drawBelow(50)};
    const auto drawCells = [&] {
      CellSet cells;
      for (int count = drawBelow(2 + (size.width * size.height / 12)); count > 0; --count) {
        cells.insert(translateCell(corner, drawBelow(size.width), drawBelow(size.height)));
      }
      return cells;
    };
    const CellSet cells = drawCells();
    CellSet envelope = drawCells();
    ASSERT_TRUE(bitmap.loadTiles(makeSnapshot(cells), makeSnapshot(envelope)));
    envelope.insert_range(cells);

    std::vector<Cells> clusters;
    for (Cells cluster; bitmap.extractCluster(cluster);) clusters.push_back(cluster);
    ASSERT_EQ(clusters,
              findClusters(Cells(std::from_range, cells), Cells(std::from_range, envelope)));
  }
}

TEST(ClusterBitmapTest, PatternTooLargeForBitmapIsStillProvedSettled) {
  const CellSet blinkers = {{0, 0}, {1, 0}, {2, 0}, {5000, 5000}, {5001, 5000}, {5002, 5000}};
  EXPECT_FALSE(ClusterBitmap().loadTiles(makeSnapshot(blinkers), {}));
  EXPECT_EQ(playOnPlane(Cells(std::from_range, blinkers), {}, {}).objects,
            (ObjectCounts{{"xp2_7", 2}}));
}

}  // namespace
}  // namespace lifesearch
