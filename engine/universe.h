#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rule.h"
#include "engine/size.h"

namespace lifesearch {

/// A rule and its grid topology, as Golly writes them: "B3/S23:T20,10".
struct Universe {
  Rule rule{};
  Border border = Border::dead;
  std::optional<Size> grid{};  ///< Empty for a rule without a suffix.

  /// Reads a rule with an optional :P or :T suffix. Throws BadArgument with the cause.
  [[nodiscard]] static Universe parse(std::string_view text);

  /// The canonical notation.
  [[nodiscard]] std::string toString() const;

  bool operator==(const Universe&) const = default;
};

}  // namespace lifesearch
