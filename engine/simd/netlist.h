#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/rule.h"

namespace lifesearch {

/// A rule as a list of gates, which NetlistCircuit evaluates. Signal indices cover the features
/// from computeFeatures(), then the constants false and true, then the output of each gate.
struct Netlist {
  static constexpr int kFeatureCount = 12;
  static constexpr int kFalseSignal = kFeatureCount;
  static constexpr int kTrueSignal = kFeatureCount + 1;
  static constexpr int kFirstGateSignal = kFeatureCount + 2;

  /// A multiplexer. All three members are indices of earlier signals.
  struct Gate {
    std::uint8_t condition = 0;
    std::uint8_t ifTrue = 0;
    std::uint8_t ifFalse = 0;
  };

  /// Synthesizes the gates: under ten for a rule close to Life, about thirty for a random one.
  explicit Netlist(const Rule& rule);

  std::vector<Gate> gates;
  int outputSignal = kFalseSignal;  ///< The signal that gives the next state.
};

/// The coefficient of each term of TotalisticGates. Bit 0 is its value for a dead centre cell, and
/// bit 1 that for a live one.
using TotalisticCoefficients = std::array<unsigned, 10>;
[[nodiscard]] TotalisticCoefficients computeTotalisticCoefficients(const Rule& rule);

}  // namespace lifesearch
