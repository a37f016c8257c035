#include "search/evaluators/gpu/circuit_source.h"

#include <array>
#include <format>
#include <utility>
#include <vector>

#include "engine/simd/netlist.h"

namespace lifesearch {
namespace tracing {
namespace {

/// The statements of the function that is being generated.
struct Trace {
  bool usesInlinePtx = false;
  std::string statements{};
  int variableCount = 0;

  [[nodiscard]] std::string makeVariableName() { return std::format("t{}", variableCount++); }
};

/// An expression of type Word. An operation on signals appends a statement to their trace.
struct Signal {
  Trace* trace;
  std::string name;

  [[nodiscard]] Signal assignVariable(const std::string& expression) const {
    const std::string variable = trace->makeVariableName();
    trace->statements += std::format("  const Word {} = {};\n", variable, expression);
    return {trace, variable};
  }

  Signal operator&(const Signal& other) const { return assignVariable(name + " & " + other.name); }
  Signal operator|(const Signal& other) const { return assignVariable(name + " | " + other.name); }
  Signal operator^(const Signal& other) const { return assignVariable(name + " ^ " + other.name); }
  Signal operator~() const { return assignVariable("~" + name); }
};

template <int kClobberedOperand, class Formula>
Signal applyTernaryLogic(const Signal& a, const Signal& b, const Signal& c, Formula formula) {
  if (!a.trace->usesInlinePtx) return formula(a, b, c);
  const std::string variable = a.trace->makeVariableName();
  a.trace->statements += std::format(
      R"(  Word {0}; __asm__("lop3.b32 %0, %1, %2, %3, {1};" : "=r"({0}) : "r"({2}), "r"({3}), "r"({4}));)"
      "\n",
      variable, formula(0xF0, 0xCC, 0xAA) & 0xFF, a.name, b.name, c.name);
  return {a.trace, variable};
}

// NOLINTBEGIN(performance-unnecessary-value-param): the circuits are written for vector registers.
#include "engine/simd/circuit-inl.h"
// NOLINTEND(performance-unnecessary-value-param)

using SignalPair = std::pair<Signal, Signal>;

/// The inputs of computeRowPair(): the terms of four rows, and the cells of the middle two.
struct RowInputs {
  Trace* trace;

  [[nodiscard]] Signal getTerm(int row, int index) const {
    return {trace, std::format("row{}.words[{}]", row, index)};
  }
  [[nodiscard]] Sum2Bit<Signal> getSum(int row) const { return {getTerm(row, 0), getTerm(row, 1)}; }
  [[nodiscard]] Signal getCells(int row) const { return {trace, std::format("cells{}", row)}; }
  [[nodiscard]] Signal getConstant(bool value) const {
    return {trace, value ? "~(Word)0" : "(Word)0"};
  }
};

template <class Circuit>
SignalPair traceConwayRows(const RowInputs& in) {
  const auto pairSum = Circuit::addSums(in.getSum(1), in.getSum(2));
  return {Circuit::computeNextState(pairSum, in.getSum(0), in.getCells(1)),
          Circuit::computeNextState(pairSum, in.getSum(3), in.getCells(2))};
}

SignalPair traceTotalisticRows(const Rule& rule, const RowInputs& in) {
  const auto pairSum = TotalisticGates::addSums(in.getSum(1), in.getSum(2));
  const TotalisticCoefficients coefficients = computeTotalisticCoefficients(rule);
  const auto traceRow = [&](int row, int thirdRow) {
    const std::array values = {in.getConstant(false), ~in.getCells(row), in.getCells(row),
                               in.getConstant(true)};
    return TotalisticGates::computeNextState(pairSum, in.getSum(thirdRow),
                                             [&](int term) { return values[coefficients[term]]; });
  };
  return {traceRow(1, 0), traceRow(2, 3)};
}

SignalPair traceIsotropicRows(const Rule& rule, const RowInputs& in) {
  const Netlist netlist(rule);
  const auto traceRow = [&](int row) {
    const auto at = [&](int i) { return in.getTerm(row - 1 + (i / 3), i % 3); };
    // NOLINTNEXTLINE(*-c-arrays)
    const Signal block[] = {at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)};
    std::vector signals(Netlist::kFirstGateSignal, in.getConstant(false));
    signals[Netlist::kTrueSignal] = in.getConstant(true);
    computeFeatures(block, [&](int i, const Signal& feature) { signals[i] = feature; });
    for (const Netlist::Gate& gate : netlist.gates) {
      signals.push_back(
          selectBits(signals[gate.condition], signals[gate.ifTrue], signals[gate.ifFalse]));
    }
    return signals[netlist.outputSignal];
  };
  return {traceRow(1), traceRow(2)};
}

/// The terms of a row are the sum of three adjacent cells, or else those cells.
std::string generateRowTerms(const Rule& rule, bool usesInlinePtx) {
  Trace trace{usesInlinePtx};
  std::string terms = "west, centre, east";
  if (rule.isTotalistic()) {
    const auto [ones, twos] =
        fullAdd(Signal{&trace, "west"}, Signal{&trace, "east"}, Signal{&trace, "centre"});
    terms = ones.name + ", " + twos.name;
  }
  return std::format(
      "#define TERM_COUNT {}\n"
      "typedef struct {{ Word words[TERM_COUNT]; }} RowTerms;\n"
      "INLINE RowTerms computeRowTerms(Word west, Word centre, Word east) {{\n"
      "{}  const RowTerms terms = {{{{{}}}}};\n  return terms;\n}}\n",
      rule.isTotalistic() ? 2 : 3, trace.statements, terms);
}

SignalPair traceRows(const Rule& rule, bool hasTernaryGates, const RowInputs& in) {
  if (!rule.isTotalistic()) return traceIsotropicRows(rule, in);
  if (!rule.isConway()) return traceTotalisticRows(rule, in);
  return hasTernaryGates ? traceConwayRows<ConwayInThreeInputGates>(in)
                         : traceConwayRows<ConwayInTwoInputGates>(in);
}

std::string generateRowPair(const Rule& rule, const DeviceTuning& tuning) {
  // The other circuits have constant inputs, which the compiler cannot fold into assembly.
  Trace trace{tuning.usesInlinePtx && rule.isConway()};
  const auto [upper, lower] = traceRows(rule, tuning.hasTernaryGates, {&trace});
  return std::format(
      "typedef struct {{ Word upper, lower; }} RowPair;\n"
      "INLINE RowPair computeRowPair(RowTerms row0, RowTerms row1, RowTerms row2, RowTerms row3,\n"
      "                              Word cells1, Word cells2) {{\n"
      "{}  const RowPair pair = {{{}, {}}};\n  return pair;\n}}\n",
      trace.statements, upper.name, lower.name);
}

}  // namespace
}  // namespace tracing

std::string generateCircuitSource(const Rule& rule, const DeviceTuning& tuning) {
  return tracing::generateRowTerms(rule, tuning.usesInlinePtx) +
         tracing::generateRowPair(rule, tuning);
}

}  // namespace lifesearch
