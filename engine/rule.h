#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace lifesearch {

/// The boundary condition of a grid: permanently dead cells, or wrap-around to the opposite edge.
enum class Border : std::uint8_t { dead, torus };

/// An isotropic rule without B0, Conway's by default: the next state of the centre cell of every
/// 3x3 block. A block is a number whose bit 3 * y + x is its cell x, y:
///
///     0 1 2
///     3 4 5
///     6 7 8
class Rule {
 public:
  static constexpr unsigned kBlockCount = 512;
  static constexpr unsigned kCentreBit = 1U << 4;

  /// Reads a rule as Golly does, in any letter case: "B36/S23", "b36s23", "S23/B36", "23/36", "B2",
  /// Hensel's "B3/S2-i34q", "23/3/2", an isotropic "MAP..." string, or a name such as "HighLife".
  /// Throws BadArgument with the cause.
  [[nodiscard]] static Rule parse(std::string_view text);

  /// True if `text` is a rule name, such as "HighLife" or "Day & Night".
  [[nodiscard]] static bool isName(std::string_view text);

  /// The canonical notation, which is Golly's: "B36/S23", "B3/S2-i34q".
  [[nodiscard]] std::string toString() const;

  [[nodiscard]] constexpr bool getNextState(unsigned block) const {
    return (table_[block / 64] >> (block % 64) & 1) != 0;
  }

  /// Requires isTotalistic().
  [[nodiscard]] constexpr bool getNextState(bool alive, int neighbourCount) const {
    const unsigned neighbourBits = (1U << neighbourCount) - 1;
    return getNextState((neighbourBits % kCentreBit) | (alive ? kCentreBit : 0) |
                        (neighbourBits / kCentreBit * 2 * kCentreBit));
  }

  /// True for a B/S rule, in which only the number of live neighbours matters.
  [[nodiscard]] constexpr bool isTotalistic() const { return isTotalistic_; }
  [[nodiscard]] constexpr bool isConway() const { return table_ == kConway; }

  bool operator==(const Rule&) const = default;

 private:
  friend class RuleRange;

  using Table = std::array<std::uint64_t, kBlockCount / 64>;

  static constexpr Table kConway = [] {
    Table table{};
    for (unsigned block = 0; block < kBlockCount; ++block) {
      const int liveCount = std::popcount(block);
      const bool isAliveNext = liveCount == 3 || (liveCount == 4 && (block & kCentreBit) != 0);
      table[block / 64] |= std::uint64_t{isAliveNext ? 1U : 0U} << (block % 64);
    }
    return table;
  }();

  Table table_ = kConway;
  bool isTotalistic_ = true;
};

}  // namespace lifesearch
