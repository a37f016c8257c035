#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// A document's checksum is the CRC-32 of all its other keys, in serialization order, as JSON
// without whitespace. A tool may therefore change a file's whitespace and key order, and a later
// release may add keys, but any change to a value is detected.

namespace lifesearch {

/// The checksum of a serialized document. No JSON string in `text` may contain a space.
[[nodiscard]] std::string computeTextChecksum(std::string_view text);

/// The checksum of a parsed document, excluding its top-level "checksum" key.
[[nodiscard]] std::string computeJsonChecksum(const nlohmann::json& document);

/// True for the keys that a "problem" may have.
[[nodiscard]] bool isProblemKey(std::string_view key);

}  // namespace lifesearch
