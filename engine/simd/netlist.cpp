#include "engine/simd/netlist.h"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cmath>
#include <limits>
#include <map>

namespace lifesearch {
namespace one_block {
namespace {

template <int kClobberedOperand, class Formula>
unsigned applyTernaryLogic(unsigned a, unsigned b, unsigned c, Formula formula) {
  return formula(a, b, c) & 1;
}

#include "engine/simd/circuit-inl.h"

/// Bit i is feature i.
unsigned computeFeatureBits(unsigned block) {
  unsigned cells[9];  // NOLINT(*-c-arrays)
  for (int i = 0; i < 9; ++i) cells[i] = block >> i & 1;
  unsigned features = 0;
  computeFeatures(cells, [&](int i, unsigned feature) { features |= feature << i; });
  return features;
}

}  // namespace
}  // namespace one_block

namespace {

/// One bit for each of the 102 block classes: 51 Hensel letters, with a dead or a live centre.
using BlockClassSet = std::bitset<128>;

/// Builds a decision tree. A branch ends at any signal that equals the next state for all block
/// classes that reach it. Earlier gates are reused as signals, so later branches are short.
class CircuitSynthesizer {
 public:
  CircuitSynthesizer(const Rule& rule, std::vector<Netlist::Gate>& gates)
      : gates_(gates), signals_(Netlist::kFirstGateSignal) {
    std::map<unsigned, std::size_t> classes;
    for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
      const unsigned features = one_block::computeFeatureBits(block);
      const auto [entry, isNew] = classes.emplace(features, classes.size());
      const std::size_t classIndex = entry->second;
      assert(isNew || liveClasses_[classIndex] == rule.getNextState(block));
      liveClasses_[classIndex] = rule.getNextState(block);
      signals_[Netlist::kTrueSignal].set(classIndex);
      for (int i = 0; i < Netlist::kFeatureCount; ++i) {
        signals_[i][classIndex] = (features >> i & 1) != 0;
      }
    }
  }

  std::uint8_t synthesizeCircuit() { return synthesizeSignal(signals_[Netlist::kTrueSignal]); }

 private:
  /// Returns a signal that equals the next state for all of `classes`.
  std::uint8_t synthesizeSignal(const BlockClassSet classes) {  // NOLINT(misc-no-recursion)
    for (std::size_t signal = 0; signal < signals_.size(); ++signal) {
      if (((signals_[signal] ^ liveClasses_) & classes).none()) return signal;
    }
    const std::uint8_t condition = findBestCondition(classes);
    const std::uint8_t ifTrue = synthesizeSignal(classes & signals_[condition]);
    const std::uint8_t ifFalse = synthesizeSignal(classes & ~signals_[condition]);
    gates_.push_back({condition, ifTrue, ifFalse});
    signals_.push_back((signals_[condition] & signals_[ifTrue]) |
                       (~signals_[condition] & signals_[ifFalse]));
    return signals_.size() - 1;
  }

  /// Returns the signal that splits `classes` with the lowest estimated total gate count.
  [[nodiscard]] std::uint8_t findBestCondition(BlockClassSet classes) const {
    std::uint8_t bestSignal = 0;
    double minGateCount = std::numeric_limits<double>::max();
    for (std::size_t signal = 0; signal < signals_.size(); ++signal) {
      const BlockClassSet trueClasses = classes & signals_[signal];
      if (trueClasses.none() || trueClasses == classes) continue;
      const double gateCount =
          estimateGateCount(trueClasses) + estimateGateCount(classes ^ trueClasses);
      if (gateCount < minGateCount) bestSignal = signal;
      minGateCount = std::min(minGateCount, gateCount);
    }
    return bestSignal;
  }

  /// The square root of the closest signal's mismatch count, as one gate can fix several.
  [[nodiscard]] double estimateGateCount(BlockClassSet classes) const {
    std::size_t mismatchCount = classes.size();
    for (const BlockClassSet& signal : signals_) {
      mismatchCount = std::min(mismatchCount, ((signal ^ liveClasses_) & classes).count());
    }
    return std::sqrt(mismatchCount);
  }

  std::vector<Netlist::Gate>& gates_;
  std::vector<BlockClassSet> signals_;  ///< For each signal, the classes where it is 1.
  BlockClassSet liveClasses_;
};

}  // namespace

Netlist::Netlist(const Rule& rule)
    : outputSignal(CircuitSynthesizer(rule, gates).synthesizeCircuit()) {}

TotalisticCoefficients computeTotalisticCoefficients(const Rule& rule) {
  TotalisticCoefficients coefficients{};
  for (int total = 0; total <= 9; ++total) {
    const unsigned ifDead = total < 9 && rule.getNextState(false, total) ? 1 : 0;
    const unsigned ifAlive = total > 0 && rule.getNextState(true, total - 1) ? 2 : 0;
    // A total contributes to each term whose bits are a superset of its own.
    for (int term = total; term <= 9; ++term) {
      if ((term & total) == total) coefficients[term] ^= ifDead | ifAlive;
    }
  }
  return coefficients;
}

}  // namespace lifesearch
