#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rule.h"
#include "render/images/image.h"

namespace lifesearch {

struct GalleryEntry {
  std::string apgcode;
  std::uint64_t seedCount = 0;    ///< The number of seeds that produce the object.
  std::vector<std::string> rows;  ///< One of those seeds, in '*' and '.'.
  std::string frequency{};        ///< Its occurrence count and share as text. May be empty.
};

/// An SVG of each object beside its seed, in the given order. `title` may be any bytes.
/// `caption` is appended to the line below the title.
[[nodiscard]] Image drawGallery(std::span<const GalleryEntry> entries, const Rule& rule,
                                std::string_view title, std::string_view caption = {});

}  // namespace lifesearch
