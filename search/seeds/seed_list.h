#pragma once

#include <functional>
#include <string>

#include "engine/formats/format.h"
#include "search/problem/problem.h"

namespace lifesearch {

struct SeedListOptions {
  ReadOptions readOptions{};
  /// If set, it is applied to each entry, to replace its grid or border. It must treat all entries
  /// without a grid alike: either leave them on the plane, or centre their frames on one grid.
  std::function<void(LoadedPattern&)> overrideUniverse{};
  /// If set, it receives the error of each rejected entry, and the warnings of the others. It is
  /// called from any thread, but never concurrently.
  std::function<void(const std::string& message)> reportMessage{};
};

/// Sets the seed list, box and universe of `problem`. `source` is as for loadPattern(), and the
/// universe is that of its first valid entry. Throws std::runtime_error if it has none.
void setSeedList(Problem& problem, const std::string& source, SeedListOptions options = {});

}  // namespace lifesearch
