#include "render/terminal/frame.h"

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace lifesearch {
namespace {

/// One character of a frame. Its colour is that of the maximum state among its dots.
struct Glyph {
  std::string text;
  CellState state = CellState::empty;
};

/// The dots of a view, as characters.
class GlyphGrid {
 public:
  GlyphGrid(const Scene& scene, const View& view, FrameStyle style)
      : states_(scene.computeCellStates(view)), sizeInDots_(view.getSizeInDots()), style_(style) {}

  [[nodiscard]] Size size() const {
    if (!style_.braille) return sizeInDots_;
    return {sizeInDots_.width / kBrailleDots.width, sizeInDots_.height / kBrailleDots.height};
  }

  [[nodiscard]] Glyph getGlyph(int x, int y) const {
    if (style_.braille) return getBrailleGlyph(x, y);
    const std::string_view symbols = style_.colour ? " .**" : "  **";
    const CellState state = states_[(y * sizeInDots_.width) + x];
    return {{symbols[std::to_underlying(state)]}, state};
  }

 private:
  [[nodiscard]] Glyph getBrailleGlyph(int x, int y) const {
    // Unicode's bit for each dot, in row-major order. The character is U+2800 plus the bits.
    constexpr std::array<unsigned, kBrailleDots.getArea()> kBits = {1, 8, 2, 16, 4, 32, 64, 128};
    unsigned bits = 0;
    CellState maxState = CellState::empty;
    for (int dot = 0; dot < kBrailleDots.getArea(); ++dot) {
      const int column = (x * kBrailleDots.width) + (dot % kBrailleDots.width);
      const int row = (y * kBrailleDots.height) + (dot / kBrailleDots.width);
      const CellState state = states_[(row * sizeInDots_.width) + column];
      if (state < CellState::survived) continue;
      bits |= kBits[dot];
      maxState = std::max(maxState, state);
    }
    if (bits == 0) return {" "};
    return {
        {'\xE2', static_cast<char>(0xA0 | (bits >> 6)), static_cast<char>(0x80 | (bits & 0x3F))},
        maxState};
  }

  std::vector<CellState> states_;
  Size sizeInDots_;
  FrameStyle style_;
};

std::string drawGlyphRow(const GlyphGrid& glyphs, int y, FrameStyle style) {
  // Indexed by CellState: reset, brown, green and lime, from the standard 256-colour palette.
  constexpr std::array kColourCodes = {"\033[0m", "\033[38;5;130m", "\033[38;5;34m",
                                       "\033[38;5;118m"};
  std::string line(style.spaced ? " " : "");
  CellState currentState = CellState::empty;
  for (int x = 0; x < glyphs.size().width; ++x) {
    const Glyph glyph = glyphs.getGlyph(x, y);
    if (style.colour && glyph.state != CellState::empty && glyph.state != currentState) {
      currentState = glyph.state;
      line += kColourCodes[std::to_underlying(currentState)];
    }
    line += glyph.text;
    if (style.spaced) line += ' ';
  }
  return currentState == CellState::empty
             ? line
             : line + kColourCodes[std::to_underlying(CellState::empty)];
}

}  // namespace

std::vector<std::string> drawView(const Scene& scene, const View& view, std::optional<Size> grid,
                                  FrameStyle style) {
  const GlyphGrid glyphs(scene, view, style);
  const int width = glyphs.size().width;
  const auto drawHorizontalBorder = [&](bool isEdge) {
    return '+' + std::string(style.spaced ? (2 * width) + 1 : width, isEdge ? '-' : '.') + '+';
  };
  const char left = grid && view.region.left == 0 ? '|' : ':';
  const char right = grid && view.region.right == grid->width ? '|' : ':';
  std::vector<std::string> lines = {drawHorizontalBorder(grid && view.region.top == 0)};
  for (int y = 0; y < glyphs.size().height; ++y) {
    lines.push_back(left + drawGlyphRow(glyphs, y, style) + right);
  }
  lines.push_back(drawHorizontalBorder(grid && view.region.bottom == grid->height));
  return lines;
}

std::string drawPlainFrame(const Scene& scene, std::optional<Size> grid) {
  constexpr int kMaxDotCount = 500;
  const View view = grid ? View{{0, 0, grid->width, grid->height}}
                         : View::makeFitted(scene.getActiveRegion(), 1, kMaxDotCount, grid);
  std::string text;
  for (const std::string& line : drawView(scene, view, grid, {})) text += line + '\n';
  return view.scale == 1 ? text : text + view.describeLimits(grid) + '\n';
}

}  // namespace lifesearch
