#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "search/seeds/search_plan.h"

namespace lifesearch {

/// A document's "plan", without spaces. Its keys are in alphabetical order, as the checksum needs.
[[nodiscard]] std::string formatPlanJson(const SearchPlan& plan);

/// Throws if a value has the wrong type, or if a key is unknown, since that could change which
/// seeds a chunk covers. The result still needs validatePlan().
[[nodiscard]] SearchPlan parsePlanJson(const nlohmann::json& json, int formatVersion);

}  // namespace lifesearch
