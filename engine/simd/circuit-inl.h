// Rules as logic gates, for any type V that holds many cells, one bit each.
//
// This fragment is included inside a namespace once per instruction set. The includer must define
// applyTernaryLogic<kClobberedOperand>(a, b, c, formula), which applies `formula` to three V: as
// one instruction where available, and as written elsewhere. On x86 that instruction overwrites an
// operand, so kClobberedOperand (0, 1 or 2) selects one that is dead afterwards, saving a copy.

// NOLINTBEGIN(performance-unnecessary-value-param): V is a register, except when it is traced.

/// A count from 0 to 3.
template <class V>
struct Sum2Bit {
  V ones;
  V twos;
};

/// Two calls with the same `a` and `b` share work on CPUs that have only two-input gates.
template <class V>
[[gnu::always_inline]] inline Sum2Bit<V> fullAdd(V a, V b, V c) {
  const V ones = applyTernaryLogic<2>(a, b, c, [](auto x, auto y, auto z) { return (x ^ y) ^ z; });
  return {ones, applyTernaryLogic<0>(a, b, ones, [](auto x, auto y, auto sum) {
            return (x & y) | ((x ^ y) & ~sum);
          })};
}

template <int kClobberedOperand = 1, class V>
[[gnu::always_inline]] inline V selectBits(V condition, V ifTrue, V ifFalse) {
  return applyTernaryLogic<kClobberedOperand>(
      condition, ifTrue, ifFalse, [](auto c, auto y, auto n) { return n ^ (c & (y ^ n)); });
}

/// B3/S23 in eight three-input gates per cell. The 3x3 block around a cell is three Sum2Bit values.
/// Adjacent cells have two of them in common, so those are added once for both.
struct ConwayInThreeInputGates {
  /// A count from 0 to 6 in binary, except that 6 is encoded as 7: both mean overpopulation, and 7
  /// saves computeNextState() one gate. The twos bit is `twosLeft ^ twosRight`.
  template <class V>
  struct Sum3Bit {
    V ones;
    V twosLeft;
    V twosRight;
    V fours;
  };

  template <class V>
  [[gnu::always_inline]] static Sum3Bit<V> addSums(Sum2Bit<V> a, Sum2Bit<V> b) {
    const V ones =
        applyTernaryLogic<2>(a.ones, b.ones, a.twos & b.twos,
                             [](auto x, auto y, auto both) { return (x & ~(y & both)) ^ y; });
    const V twos = applyTernaryLogic<0>(a.ones, b.ones, a.twos,
                                        [](auto x, auto y, auto two) { return (x & y) ^ two; });
    const V fours = applyTernaryLogic<1>(
        twos, a.twos, b.twos, [](auto differ, auto x, auto y) { return x ^ (differ & (x ^ y)); });
    return {ones, twos, b.twos, fours};
  }

  /// Alive if the block's sum is 3, or 4 including a live `self`. These gates were found by a
  /// search for the smallest circuit; the tests check all 512 blocks. kClobberedOperand is 0 to
  /// overwrite `pairSum` or 1 to overwrite `thirdSum`.
  template <int kClobberedOperand = 0, class V>
  [[gnu::always_inline]] static V computeNextState(const Sum3Bit<V>& pairSum, Sum2Bit<V> thirdSum,
                                                   V self) {
    // For the cell to live, the block's twos must be odd if this is set, and even otherwise.
    const V needsOdd = applyTernaryLogic<kClobberedOperand>(
        pairSum.ones, thirdSum.ones, self,
        [](auto x, auto y, auto alive) { return (x ^ y) | (x & alive); });
    const V inRange = applyTernaryLogic<1 + kClobberedOperand>(
        needsOdd, pairSum.fours, self,
        [](auto odd, auto four, auto alive) { return (odd | (alive ^ four)) ^ four; });
    const V twos = applyTernaryLogic<2 * kClobberedOperand>(
        pairSum.twosLeft, pairSum.twosRight, thirdSum.twos,
        [](auto x, auto y, auto z) { return (x ^ y) ^ z; });
    return applyTernaryLogic<0>(inRange, needsOdd, twos,
                                [](auto fits, auto odd, auto two) { return fits & ~(odd ^ two); });
  }
};

/// B3/S23 for CPUs with only two-input gates: 16 per cell including the Sum2Bit adders, against 18
/// for ConwayInThreeInputGates. It was also found by a search for the smallest circuit.
struct ConwayInTwoInputGates {
  template <class V>
  struct Sum3Bit {
    V secondOnes;
    V onesDiffer;
    V twosDiffer;
    V bothTwos;
    V crossed;
  };

  template <class V>
  [[gnu::always_inline]] static Sum3Bit<V> addSums(Sum2Bit<V> a, Sum2Bit<V> b) {
    const V twosDiffer = a.twos ^ b.twos;
    return {b.ones, a.ones ^ b.ones, twosDiffer, a.twos & b.twos, twosDiffer ^ b.ones};
  }

  template <int kClobberedOperand = 0, class V>
  [[gnu::always_inline]] static V computeNextState(const Sum3Bit<V>& pairSum, Sum2Bit<V> thirdSum,
                                                   V self) {
    const V twosOdd = pairSum.twosDiffer ^ thirdSum.twos;
    const V onesMixed = pairSum.onesDiffer | (pairSum.secondOnes ^ thirdSum.ones);
    const V inRange = (twosOdd | pairSum.crossed) ^ pairSum.bothTwos;
    return inRange & ~(twosOdd ^ onesMixed) & (self | (pairSum.onesDiffer ^ thirdSum.ones));
  }
};

/// Any B/S rule, as a polynomial over GF(2) in the bits of the block's total.
struct TotalisticGates {
  template <class V>
  struct Sum3Bit {
    V ones;
    Sum2Bit<V> twos;
  };

  template <class V>
  [[gnu::always_inline]] static Sum3Bit<V> addSums(Sum2Bit<V> a, Sum2Bit<V> b) {
    return {a.ones ^ b.ones, fullAdd(a.twos, b.twos, a.ones & b.ones)};
  }

  /// `getCoefficient(term)` gives the values that computeTotalisticCoefficients() selects.
  template <class V, class GetCoefficient>
  [[gnu::always_inline]] static V computeNextState(const Sum3Bit<V>& pairSum, Sum2Bit<V> thirdSum,
                                                   GetCoefficient getCoefficient) {
    const V ones = pairSum.ones ^ thirdSum.ones;
    auto [twos, fours] = fullAdd(pairSum.twos.ones, thirdSum.twos, pairSum.ones & thirdSum.ones);
    const auto evaluateTermPair = [&](int term) {
      return xorProduct<V>(getCoefficient(term), getCoefficient(term + 1), ones);
    };
    // Without B0, the constant term is 0. A total of 8 or 9 has no twos and no fours.
    const V low = xorProduct(getCoefficient(1) & ones, evaluateTermPair(2), twos);
    const V high = xorProduct(evaluateTermPair(4), evaluateTermPair(6), twos);
    return xorProduct(xorProduct(low, high, pairSum.twos.twos ^ fours), evaluateTermPair(8),
                      pairSum.twos.twos & fours);
  }

  template <class V>
  [[gnu::always_inline]] static V xorProduct(V a, V b, V c) {
    return applyTernaryLogic<0>(a, b, c, [](auto x, auto y, auto z) { return x ^ (y & z); });
  }
};

// NOLINTBEGIN(*-c-arrays)

/// Computes features of `block` that are invariant under rotation and reflection. Together they
/// distinguish all Hensel letters, so any rule is a function of them. Calls
/// `emitFeature(i, feature)` for each i below Netlist::kFeatureCount.
template <class V, class EmitFeature>
[[gnu::always_inline]] inline void computeFeatures(const V (&block)[9], EmitFeature emitFeature) {
  const auto [northWest, north, northEast, west, self, east, southWest, south, southEast] = block;
  emitFeature(0, self);

  // The four edges, and then the four corners: their count in binary, and whether two are opposite.
  const V edgeOnes = (north ^ south) ^ (west ^ east);
  const V edgeTwos = ((north & south) ^ (west & east)) | ((north ^ south) & (west ^ east));
  const V allEdges = (north & south) & (west & east);
  emitFeature(1, edgeOnes);
  emitFeature(2, edgeTwos);
  emitFeature(3, (north & south) | (west & east));
  const V cornerOnes = (northWest ^ southEast) ^ (northEast ^ southWest);
  const V cornerTwos = ((northWest & southEast) ^ (northEast & southWest)) |
                       ((northWest ^ southEast) & (northEast ^ southWest));
  const V allCorners = (northWest & southEast) & (northEast & southWest);
  emitFeature(4, cornerTwos);
  emitFeature(5, (northWest & southEast) | (northEast & southWest));

  // All the neighbours: their count in binary, where the highest bit means four or more.
  const Sum2Bit<V> twos = fullAdd(edgeTwos, cornerTwos, edgeOnes & cornerOnes);
  emitFeature(6, edgeOnes ^ cornerOnes);
  emitFeature(7, twos.ones);
  emitFeature(8, twos.twos | allEdges | allCorners);

  // A corner between two live edges, an edge between two live corners, and whether an odd number of
  // pairs of a corner and an edge touch.
  const V above = (northWest & west) | (northEast & east);
  const V below = (southWest & west) | (southEast & east);
  emitFeature(9, (north & above) | (south & below));
  emitFeature(10, (north & northWest & northEast) | (south & southWest & southEast) |
                      (northWest & west & southWest) | (northEast & east & southEast));
  emitFeature(11, (north & (northWest ^ northEast)) ^ (south & (southWest ^ southEast)) ^
                      (west & (northWest ^ southWest)) ^ (east & (northEast ^ southEast)));
}

// NOLINTEND(*-c-arrays)
// NOLINTEND(performance-unnecessary-value-param)
