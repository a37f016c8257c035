#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "search/problem/problem.h"

namespace lifesearch {

/// A document's "problem" object, without whitespace. Options with default values are omitted.
[[nodiscard]] std::string formatProblemJson(const Problem& problem);

/// Throws if a value is out of range, or if a key is unknown to this release, since ignoring it
/// would change the problem.
[[nodiscard]] Problem parseProblemJson(const nlohmann::json& json);

}  // namespace lifesearch
