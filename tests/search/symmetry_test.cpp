#include "search/problem/symmetry.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/errors.h"

namespace lifesearch {
namespace {

void expectNameRejected(std::string_view name, Size box, const std::string& reason) {
  EXPECT_THAT([&] { return parseSymmetryName(name, box); },
              testing::ThrowsMessage<BadArgument>(testing::HasSubstr(reason)));
}

TEST(SymmetryTest, ParsesApgsearchNamesForCompatibleBoxes) {
  EXPECT_EQ(parseSymmetryName("C1", {4, 7}), std::nullopt);
  EXPECT_EQ(parseSymmetryName("c2", {4, 7}), Symmetry::c2);
  EXPECT_EQ(parseSymmetryName("C2_1", {5, 7}), Symmetry::c2);
  EXPECT_EQ(parseSymmetryName("C2_2", {4, 7}), Symmetry::c2);
  EXPECT_EQ(parseSymmetryName("D4_+2", {7, 4}), Symmetry::d4Plus);
  EXPECT_EQ(parseSymmetryName("D2_+1", {7, 4}), Symmetry::d2Plus);
  EXPECT_EQ(parseSymmetryName("D2_+1", {16, 31}), Symmetry::d2Minus);
  EXPECT_EQ(parseSymmetryName("D2_+2", {16, 32}), Symmetry::d2Minus);
  EXPECT_EQ(parseSymmetryName("D2_+2", {32, 16}), Symmetry::d2Plus);
  EXPECT_EQ(parseSymmetryName("D2_+2", {4, 4}), Symmetry::d2Plus);
  EXPECT_EQ(parseSymmetryName("D4_X1", {7, 7}), Symmetry::d4Cross);
  EXPECT_EQ(parseSymmetryName("D8_4", {16, 16}), Symmetry::d8);
}

TEST(SymmetryTest, ReportsRequiredBoxSize) {
  expectNameRejected("D8_4", {5, 5}, "a square box with even sides, such as 6x6, not 5x5");
  expectNameRejected("C4_1", {5, 3}, "such as 5x5");
  expectNameRejected("C2_2", {4, 4}, "one odd side and one even, such as 5x4");
  expectNameRejected("D2_+2", {5, 3}, "an even side, such as 6x3");
  expectNameRejected("C3", {5, 5}, "no symmetry 'C3'");
}

}  // namespace
}  // namespace lifesearch
