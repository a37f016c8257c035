#include "render/images/canvas.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace lifesearch {
namespace {

/// A glyph is 3x5 dots, encoded as one octal digit per row, top row first.
constexpr std::string_view kGlyphCharacters = "0123456789abcdefghijklmnopqrstuvwxyz,-/";
constexpr std::array<int, kGlyphCharacters.size()> kGlyphs = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 005250, 055222, 071247, 000024, 000700, 011244};
constexpr int kGlyphDotSize = 2;

}  // namespace

void Canvas::fillRegion(Region region, std::uint8_t colour) {
  for (int y = region.top; y < region.bottom; ++y) {
    std::fill_n(&pixels[(y * size.width) + region.left], region.size().width, colour);
  }
}

void Canvas::drawText(Cell corner, std::string_view text, std::uint8_t colour) {
  int left = corner.getX();
  for (const char c : toLowerCase(text.substr(0, (size.width - left) / kCharacterSize.width))) {
    const std::size_t glyphIndex = kGlyphCharacters.find(c);
    const int glyph = glyphIndex == std::string_view::npos ? 0 : kGlyphs[glyphIndex];
    for (int dot = 0; dot < 15; ++dot) {
      const int x = left + (dot % 3 * kGlyphDotSize);
      const int y = corner.getY() + (dot / 3 * kGlyphDotSize);
      if ((glyph >> (14 - dot) & 1) != 0) {
        fillRegion({x, y, x + kGlyphDotSize, y + kGlyphDotSize}, colour);
      }
    }
    left += kCharacterSize.width;
  }
}

}  // namespace lifesearch
