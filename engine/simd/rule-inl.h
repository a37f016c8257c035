// The circuits for rules other than Conway's, which are made from a Rule at run time. V is a Slice,
// or any narrower vector of 64-bit words.

#if defined(LIFESEARCH_RULE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_RULE_INL_H
#undef LIFESEARCH_RULE_INL_H
#else
#define LIFESEARCH_RULE_INL_H
#endif

#include <memory>
#include <type_traits>

#include "engine/rule.h"
#include "engine/simd/netlist.h"
#include "engine/simd/slice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {
// NOLINTBEGIN(*-c-arrays)

/// Any B/S rule, with the interface of ConwayCircuit and about twice its gate count.
///
/// Each coefficient of TotalisticGates is 0, 1, the centre cell or its complement. The rule only
/// selects which of these four is loaded from memory, so the rule itself costs no gates.
template <class V>
class TotalisticCircuit {
 public:
  using Sum3Bit = TotalisticGates::Sum3Bit<V>;

  explicit TotalisticCircuit(const Rule& rule)
      : values_(allocateZeroedVectors<V>(4)), coefficients_(computeTotalisticCoefficients(rule)) {
    values_[3] = ~values_[0];
  }

  HWY_INLINE static Sum3Bit addSums(Sum2Bit<V> a, Sum2Bit<V> b) {
    return TotalisticGates::addSums(a, b);
  }

  template <int kClobberedOperand = 0>
  HWY_INLINE V computeNextState(const Sum3Bit& pairSum, Sum2Bit<V> thirdSum, V self) const {
    V* const values = values_.get();
    values[1] = ~self;
    values[2] = self;
    return TotalisticGates::computeNextState(pairSum, thirdSum,
                                             [&](int term) { return values[coefficients_[term]]; });
  }

 private:
  hwy::AlignedFreeUniquePtr<V[]> values_;
  TotalisticCoefficients coefficients_;
};

/// Any rule, by evaluating its Netlist on kBatchSize vectors at a time. Call setBlock() for each
/// vector, then evaluateGates(), then getNextState().
template <class V>
class NetlistCircuit {
 public:
  /// A larger batch would amortize gate decoding further, but increase L1 cache pressure.
  static constexpr int kBatchSize = 8;

  explicit NetlistCircuit(const Rule& rule)
      : netlist_(rule),
        signals_(allocateZeroedVectors<V>(kBatchSize *
                                          (Netlist::kFirstGateSignal + netlist_.gates.size()))) {
    for (int i = 0; i < kBatchSize; ++i) {
      getSignal(Netlist::kTrueSignal)[i] = ~getSignal(Netlist::kFalseSignal)[i];
    }
  }

  /// `block` is in row-major order, as in Rule.
  HWY_INLINE void setBlock(int i, const V (&block)[9]) const {
    V* const features = getSignal(0) + i;
    computeFeatures(block,
                    [features](int feature, V value) { features[kBatchSize * feature] = value; });
  }

  HWY_INLINE void evaluateGates() const {
    const V* const signals = getSignal(0);
    V* out = getSignal(Netlist::kFirstGateSignal);
    for (const Netlist::Gate& gate : netlist_.gates) {
      const V* const condition = signals + (kBatchSize * gate.condition);
      const V* const ifTrue = signals + (kBatchSize * gate.ifTrue);
      const V* const ifFalse = signals + (kBatchSize * gate.ifFalse);
#pragma GCC unroll 8
      for (int i = 0; i < kBatchSize; ++i) *out++ = selectBits(condition[i], ifTrue[i], ifFalse[i]);
    }
  }

  [[nodiscard]] HWY_INLINE V getNextState(int i) const {
    return getSignal(netlist_.outputSignal)[i];
  }

 private:
  [[nodiscard]] HWY_INLINE V* getSignal(int index) const {
    return signals_.get() + (kBatchSize * index);
  }

  Netlist netlist_;
  hwy::AlignedFreeUniquePtr<V[]> signals_;
};

/// Adapts ConwayCircuit to the constructor signature of the other circuits.
struct RuleConwayCircuit : ConwayCircuit {
  explicit RuleConwayCircuit(const Rule& /*rule*/) {}
};

/// Returns the next generation of `rows`, whose lanes are rows of cells with dead cells at both
/// ends.
template <class Circuit, class V>
HWY_INLINE V computeNextRows(const Circuit& circuit, V above, V rows, V below) {
  if constexpr (std::is_same_v<Circuit, NetlistCircuit<V>>) {
    circuit.setBlock(
        0, {hn::ShiftLeft<1>(above), above, hn::ShiftRight<1>(above), hn::ShiftLeft<1>(rows), rows,
            hn::ShiftRight<1>(rows), hn::ShiftLeft<1>(below), below, hn::ShiftRight<1>(below)});
    circuit.evaluateGates();
    return circuit.getNextState(0);
  } else {
    const Sum2Bit<V> sum = fullAdd(above, below, rows);
    return circuit.computeNextState(
        Circuit::addSums(Sum2Bit<V>{sum.ones + sum.ones, sum.twos + sum.twos},
                         Sum2Bit<V>{hn::ShiftRight<1>(sum.ones), hn::ShiftRight<1>(sum.twos)}),
        sum, rows);
  }
}

/// Holds the fastest allowed circuit for a rule.
template <class V>
class CircuitVariant {
 public:
  explicit CircuitVariant(const Rule& rule, bool allowsConwayCircuit = true,
                          bool allowsTotalisticCircuit = true) {
    if (allowsConwayCircuit && rule.isConway()) return;
    if (allowsTotalisticCircuit && rule.isTotalistic()) {
      totalisticCircuit_ = std::make_unique<TotalisticCircuit<V>>(rule);
    } else {
      netlistCircuit_ = std::make_unique<NetlistCircuit<V>>(rule);
    }
  }

  /// Returns `visitor(circuit)`.
  template <class Visitor>
  HWY_INLINE auto visit(Visitor visitor) const {  // NOLINT(modernize-use-nodiscard)
    if (netlistCircuit_) return visitor(*netlistCircuit_);
    return totalisticCircuit_ ? visitor(*totalisticCircuit_) : visitor(ConwayCircuit());
  }

 private:
  std::unique_ptr<NetlistCircuit<V>> netlistCircuit_;
  std::unique_ptr<TotalisticCircuit<V>> totalisticCircuit_;
};

// NOLINTEND(*-c-arrays)
}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
