#pragma once

#include <string>
#include <vector>

#include "engine/formats/format.h"

namespace lifesearch {

/// A pattern in which '?' marks the free cells.
struct LoadedTemplate {
  LoadedPattern loaded;      ///< With every free cell alive.
  std::vector<bool> isFree;  ///< For each element of `loaded.pattern.cells`.
};

/// Like loadPattern(), but also accepts '?' for a cell in RLE, plaintext, a text world or rows.
[[nodiscard]] LoadedTemplate loadTemplate(const std::string& source,
                                          const ReadOptions& options = {});

}  // namespace lifesearch
