#include "engine/rule_range.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <tuple>

#include "engine/transform.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Returns the least block among the rotations and reflections of `block`.
unsigned findCanonicalBlock(unsigned block) {
  unsigned canonical = block;
  for (const Transform transform : kAllTransforms) {
    unsigned image = 0;
    for (int index = 0; index < 9; ++index) {
      const Cell cell = transform({index % 3, index / 3}, {3, 3});
      image |= (block >> index & 1) << ((3 * cell.getY()) + cell.getX());
    }
    canonical = std::min(canonical, image);
  }
  return canonical;
}

}  // namespace

RuleRange RuleRange::parse(std::string_view text) {
  const std::size_t separatorIndex = text.find("..");
  RuleRange range;
  range.minimum_ = Rule::parse(trimWhitespace(text.substr(0, separatorIndex)));
  if (separatorIndex == std::string_view::npos) return range;
  const Rule maximum = Rule::parse(trimWhitespace(text.substr(separatorIndex + 2)));
  const bool usesLetters = !range.minimum_.isTotalistic() || !maximum.isTotalistic();

  // Keyed by the centre cell's state, the live cell count and the arrangement.
  std::map<std::tuple<unsigned, int, unsigned>, Rule::Table> transitions;
  for (unsigned block = 0; block < Rule::kBlockCount; ++block) {
    if (range.minimum_.getNextState(block) == maximum.getNextState(block)) continue;
    if (!maximum.getNextState(block)) {
      throw BadArgument(std::format(
          "the rule range '{}' is empty; its second rule must have every transition of its first",
          text));
    }
    Rule::Table& blocks = transitions[{block & Rule::kCentreBit, std::popcount(block),
                                       usesLetters ? findCanonicalBlock(block) : 0}];
    blocks[block / 64] |= std::uint64_t{1} << (block % 64);
  }
  if (transitions.size() > kMaxFreeTransitionCount) {
    throw BadArgument(std::format("the rule range '{}' has 2^{} rules; use a narrower range", text,
                                  transitions.size()));
  }
  range.freeTransitions_.assign_range(transitions | std::views::values);
  return range;
}

Rule RuleRange::getRule(std::uint64_t index) const {
  Rule rule = minimum_;
  for (; index != 0; index &= index - 1) {
    std::ranges::transform(rule.table_, freeTransitions_[std::countr_zero(index)],
                           rule.table_.begin(), std::bit_or{});
  }
  rule.isTotalistic_ =
      std::ranges::all_of(std::views::iota(0U, Rule::kBlockCount), [&](unsigned block) {
        return rule.getNextState(block) ==
               rule.getNextState((block & Rule::kCentreBit) != 0,
                                 std::popcount(block & ~Rule::kCentreBit));
      });
  return rule;
}

}  // namespace lifesearch
