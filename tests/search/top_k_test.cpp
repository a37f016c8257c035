#include "search/results/top_k.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lifesearch {
namespace {

using testing::ElementsAre;

TEST(TopKTest, RanksByScoreThenCellsThenRowsInAnyInsertionOrder) {
  const std::vector<RankedSeed> ranked = {
      {9, 3, {"***"}}, {5, 1, {".*."}}, {5, 2, {"**."}}, {5, 2, {"*.*"}}, {4, 1, {"*.."}}};
  std::vector<int> order = {0, 1, 2, 3, 4};
  do {
    TopK topSeeds(3);
    for (const int index : order) topSeeds.insert(ranked[index]);
    for (const int index : order) topSeeds.insert(ranked[index]);
    ASSERT_THAT(topSeeds.getEntries(), ElementsAre(ranked[0], ranked[1], ranked[2]));
    ASSERT_EQ(topSeeds.getThreshold(), ranked[2]);
  } while (std::ranges::next_permutation(order).found);
}

TEST(TopKTest, HasNoThresholdUntilFull) {
  TopK topSeeds(2);
  topSeeds.insert({1, 1, {"*"}});
  EXPECT_EQ(topSeeds.getThreshold(), std::nullopt);
}

TEST(TopKTest, ExternalThresholdRejectsWorseEntriesAndNeverDecreases) {
  const RankedSeed threshold{5, 1, {"*."}};
  TopK topSeeds(2, threshold);
  topSeeds.tightenThreshold({3, 1, {"*."}});
  topSeeds.insert({4, 1, {".*"}});
  topSeeds.insert({6, 2, {"**"}});
  EXPECT_THAT(topSeeds.getEntries(), ElementsAre(RankedSeed{6, 2, {"**"}}));
  EXPECT_EQ(topSeeds.getThreshold(), threshold);
}

}  // namespace
}  // namespace lifesearch
