#pragma once

#include <string>
#include <vector>

#include "search/results/result.h"

namespace lifesearch {

/// The object census for a terminal. With the summary's labels, each line fits 100 columns.
[[nodiscard]] std::vector<std::string> formatObjectTable(const Result& result);

/// Returns an object's share of `totalCount` occurrences, such as "30.9%" or "0.00012%".
[[nodiscard]] std::string formatObjectShare(const ObjectSeeds& object, std::uint64_t totalCount);

}  // namespace lifesearch
