#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/region.h"

namespace lifesearch {

/// A line plot of non-negative integers. The y axis starts at 0.
struct LinePlot {
  struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

  struct Series {
    std::string label{};          ///< Written at the end of its line.
    std::vector<Point> points{};  ///< Sorted by ascending x.
  };

  std::string xLabel{};
  std::string yLabel{};
  std::vector<Series> series{};

  /// SVG elements that fill `area`, labels included. Of the points that share a column of pixels,
  /// only the lowest and the highest are drawn.
  [[nodiscard]] std::string toSvg(Region area) const;
};

}  // namespace lifesearch
