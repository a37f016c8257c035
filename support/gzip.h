#pragma once

#include "support/files.h"

namespace lifesearch {

/// Decompresses `bytes` if it starts with the gzip signature, and otherwise passes it through.
/// Reading throws std::runtime_error if the gzip data is corrupt or truncated.
[[nodiscard]] ByteStream makeGzipReader(ByteStream bytes);

}  // namespace lifesearch
