#include "render/images/gallery.h"

#include <algorithm>
#include <format>

#include "engine/plane/objects.h"
#include "render/images/svg.h"
#include "render/images/svg_dots.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Limits the page length, because browsers render longer pages slowly.
constexpr std::size_t kMaxCardCount = 1000;

// In pixels. A card is the seed, an arrow and the object, above three lines of text.
constexpr int kGalleryMargin = 24;
constexpr int kGalleryTop = 84;
constexpr int kCardsPerRow = 5;
constexpr int kThumbnailSide = 84;
constexpr int kArrowWidth = 24;
constexpr Size kCardSize{216, 156};

/// Draws `pattern` centred in a square, with a margin of at least one dead cell.
std::string drawThumbnail(const Pattern& pattern, Cell corner) {
  constexpr int kMinSide = 7;
  constexpr int kMaxDotCount = 4 * kThumbnailSide;
  const Size size = pattern.frame;
  const int dotCount = std::clamp(std::max(size.width, size.height) + 2, kMinSide, kMaxDotCount);
  const View view =
      View::makeCentred({0, 0, size.width, size.height}, {dotCount, dotCount}, std::nullopt);
  return drawSvgDots(*Scene::create(pattern), view, corner, kThumbnailSide);
}

std::string drawCard(const GalleryEntry& entry, const Rule& rule, Cell corner) {
  constexpr std::size_t kMaxNameLength = 25;
  const int x = corner.getX();
  const int y = corner.getY();
  const Pattern seed = Pattern::ofRows(entry.rows);
  const Pattern object =
      Pattern::fromCells(decodeApgcode(entry.apgcode).value_or(std::vector<Cell>{}));
  const std::string caption = std::format(
      "{} seed{}; this has {} cell{}", groupDigits(entry.seedCount),
      entry.seedCount == 1 ? "" : "s", seed.cells.size(), seed.cells.size() == 1 ? "" : "s");
  return drawThumbnail(seed, corner) +
         formatSvgText(x + kThumbnailSide + (kArrowWidth / 2.0), y + (kThumbnailSide / 2.0) + 4,
                       "\u2192", R"(text-anchor="middle")") +
         drawThumbnail(object, {x + kThumbnailSide + kArrowWidth, y}) +
         formatSvgText(x, y + kThumbnailSide + 17,
                       truncateWithEllipsis(nameOfObject(entry.apgcode, rule), kMaxNameLength),
                       R"(font-weight="bold" font-size="12")") +
         formatSvgText(x, y + kThumbnailSide + 33, entry.frequency, R"(font-size="11")") +
         formatSvgText(x, y + kThumbnailSide + (entry.frequency.empty() ? 33 : 48), caption,
                       R"(font-size="11" opacity=".7")");
}

}  // namespace

Image drawGallery(std::span<const GalleryEntry> entries, const Rule& rule, std::string_view title,
                  std::string_view caption) {
  constexpr std::size_t kMaxTitleLength = 100;
  const int cardCount = static_cast<int>(std::min(entries.size(), kMaxCardCount));
  const std::string truncationWarning =
      entries.size() > kMaxCardCount
          ? std::format("only the first {} of {} objects", kMaxCardCount, entries.size())
          : "";
  const std::string countText = std::format("{} object{}", cardCount, cardCount == 1 ? "" : "s");
  std::string body =
      formatSvgText(kGalleryMargin, 38, truncateWithEllipsis(title, kMaxTitleLength),
                    R"(font-size="18" font-weight="bold")") +
      formatSvgText(
          kGalleryMargin, 62,
          std::format("Shows {}, each to the right of the smallest seed that leaves it{}{}",
                      truncationWarning.empty() ? countText : truncationWarning,
                      caption.empty() ? "" : "; ", caption));
  for (int i = 0; i < cardCount; ++i) {
    body += drawCard(entries[i], rule,
                     {kGalleryMargin + (i % kCardsPerRow * kCardSize.width),
                      kGalleryTop + (i / kCardsPerRow * kCardSize.height)});
  }
  const int rowCount = (cardCount + kCardsPerRow - 1) / kCardsPerRow;
  const Size page{kGalleryMargin + (kCardsPerRow * kCardSize.width),
                  kGalleryTop + (rowCount * kCardSize.height)};
  return {formatSvgDocument(page, title, body), truncationWarning};
}

}  // namespace lifesearch
