#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/rule.h"

namespace lifesearch {

/// The rules that have all transitions of a minimum rule and only transitions of a maximum rule.
/// If both are totalistic, a transition is a neighbour count. Otherwise it is a Hensel letter.
class RuleRange {
 public:
  static constexpr int kMaxFreeTransitionCount = 62;

  /// Parses "MIN..MAX", or a single rule. Throws BadArgument if a rule is invalid, if MAX lacks a
  /// transition of MIN, or if they differ in more than kMaxFreeTransitionCount transitions.
  [[nodiscard]] static RuleRange parse(std::string_view text);

  [[nodiscard]] std::uint64_t size() const { return std::uint64_t{1} << freeTransitions_.size(); }

  /// Bit i of `index` selects free transition i. Births come first, by ascending neighbour count.
  [[nodiscard]] Rule getRule(std::uint64_t index) const;

 private:
  Rule minimum_;
  std::vector<Rule::Table> freeTransitions_;  ///< The blocks of each transition.
};

}  // namespace lifesearch
