#pragma once

#include <array>

#include "engine/formats/format.h"

namespace lifesearch {

extern const Format kTextWorld, kRle, kPlaintext, kLife106;

/// Every format. If a file's content matches several, the first match is used.
inline constexpr std::array kFormats = {&kTextWorld, &kRle, &kPlaintext, &kLife106};

}  // namespace lifesearch
