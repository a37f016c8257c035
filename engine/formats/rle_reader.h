#pragma once

#include "engine/formats/line_reader.h"

namespace lifesearch {

/// Reads the first RLE pattern, and skips the surrounding text.
[[nodiscard]] LoadedPattern readRle(LineReader& reader);

}  // namespace lifesearch
