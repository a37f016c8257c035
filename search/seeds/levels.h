#pragma once

#include <memory>
#include <vector>

#include "search/seeds/chunk_plan.h"
#include "search/seeds/seed_source.h"

namespace lifesearch {

/// The levels of a new search. Empty unless it can stop at the cell count of its last winner.
[[nodiscard]] std::vector<Level> chooseLevels(const SeedSource& source);

/// Returns the source of each of `levels`. Throws BadArgument unless they are the lowest levels of
/// `source`, and give exact results.
[[nodiscard]] std::vector<std::unique_ptr<SeedSource>> makeLevelSources(
    const SeedSource& source, const std::vector<Level>& levels);

}  // namespace lifesearch
