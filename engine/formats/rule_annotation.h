#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lifesearch {

/// A rule in a comment, in prose or in a table column next to a pattern.
struct RuleAnnotation {
  std::string rule;  ///< As written, with any grid suffix. It may be unsupported.
  /// True for "Rule: B36/S23" and for a comma-separated field, which apply to the pattern. False
  /// for "unlike in B36/S23" and any other sentence, which may or may not apply.
  bool isDeclaration = false;
};

/// The rule that `line` declares, or else the first rule other than B3/S23 that it mentions.
[[nodiscard]] std::optional<RuleAnnotation> findRuleAnnotation(std::string_view line);

}  // namespace lifesearch
