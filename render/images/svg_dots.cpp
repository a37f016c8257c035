#include "render/images/svg_dots.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "render/images/palette.h"
#include "render/images/svg.h"
#include "support/text.h"

namespace lifesearch {

// Each run of equal dots is one dashed line with one dash per dot, which keeps the file small.
std::string drawSvgDots(const Scene& scene, const View& view, Cell corner, int side) {
  const auto [width, height] = view.getSizeInDots();
  const std::vector<CellState> states = scene.computeCellStates(view);
  std::array<std::string, kCellStateColours.size()> paths;
  for (int y = 0; y < height; ++y) {
    const auto row = states.begin() + (y * width);
    for (auto run = row; run != row + width;) {
      const auto end =
          std::find_if(run, row + width, [&](CellState state) { return state != *run; });
      if (*run != CellState::empty) {
        paths[std::to_underlying(*run)] += std::format("M{} {}h{}", run - row, y, end - run);
      }
      run = end;
    }
  }
  std::string svg = std::format(
      R"svg(<g transform="translate({} {}) scale({:g})">)svg"
      R"svg(<rect width="{}" height="{}" fill="{}"/>)svg"
      R"svg(<g transform="translate(.05 .5)" stroke-width=".9" stroke-dasharray=".9 .1">)svg",
      corner.getX(), corner.getY(), static_cast<double>(side) / std::max(width, height), width,
      height, formatSvgColour(kCellStateColours[std::to_underlying(CellState::empty)]));
  for (std::size_t state = 0; state < paths.size(); ++state) {
    if (paths[state].empty()) continue;
    svg += std::format(R"(<path d="{}" stroke="{}"/>)", paths[state],
                       formatSvgColour(kCellStateColours[state]));
  }
  return svg + "</g></g>\n";
}

}  // namespace lifesearch
