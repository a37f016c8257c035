#include <gtest/gtest.h>

#include "engine/simd/netlist.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_problem.h"
#include "tests/support/random_rule.h"

namespace lifesearch::one_cell {
namespace {

template <int kClobberedOperand, class Formula>
unsigned applyTernaryLogic(unsigned a, unsigned b, unsigned c, Formula formula) {
  return formula(a, b, c) & 1;
}

#include "engine/simd/circuit-inl.h"

template <class Circuit>
void expectConwaysRule() {
  for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
    const auto getCell = [block](int bitIndex) { return block >> bitIndex & 1; };
    const auto sumRow = [&](int y) {
      return fullAdd(getCell(3 * y), getCell(3 * y + 1), getCell(3 * y + 2));
    };
    for (int y = 0; y < 3; ++y) {
      const auto twoRowSum = Circuit::addSums(sumRow((y + 1) % 3), sumRow((y + 2) % 3));
      EXPECT_EQ(Circuit::computeNextState(twoRowSum, sumRow(y), getCell(4)),
                Rule{}.getNextState(block))
          << "block " << block;
    }
  }
}

TEST(CircuitTest, FollowsConwaysRuleOnEveryBlockWithTheRowsInAnyOrder) {
  expectConwaysRule<ConwayInThreeInputGates>();
  expectConwaysRule<ConwayInTwoInputGates>();
}

bool evaluateNetlist(const Netlist& netlist, unsigned block) {
  unsigned cells[9];  // NOLINT(*-c-arrays)
  for (int i = 0; i < 9; ++i) cells[i] = block >> i & 1;
  std::vector<unsigned> signals(Netlist::kFirstGateSignal);
  signals[Netlist::kTrueSignal] = 1;
  computeFeatures(cells, [&](int i, unsigned feature) { signals[i] = feature; });
  for (const Netlist::Gate next : netlist.gates) {
    signals.push_back(
        selectBits(signals.at(next.condition), signals.at(next.ifTrue), signals.at(next.ifFalse)));
  }
  return signals.at(netlist.outputSignal) != 0;
}

TEST(CircuitTest, NetlistMatchesAnyRuleOnEveryBlock) {
  std::mt19937 random = makeRandomEngine();
  for (int trial = 0; trial < 100; ++trial) {
    const Rule rule = makeRandomRule(random);
    const Netlist netlist(rule);
    EXPECT_LT(netlist.gates.size(), 45) << rule.toString();
    for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
      ASSERT_EQ(evaluateNetlist(netlist, block), rule.getNextState(block))
          << rule.toString() << " " << block;
    }
  }
}

TEST(CircuitTest, RulesCloseToLifeNeedFewGates) {
  for (const char* text : {"B3/S2-i34q", "B2n3/S23-q", "B3/S23-a", "B2-a/S12"}) {
    EXPECT_LT(Netlist(Rule::parse(text)).gates.size(), 12) << text;
  }
}

}  // namespace
}  // namespace lifesearch::one_cell
