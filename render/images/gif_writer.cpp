#include "render/images/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <span>
#include <stdexcept>

namespace lifesearch {
namespace {

constexpr std::uint8_t kUnchanged = std::tuple_size_v<GifWriter::Palette>;

int appendGifBytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
  return count;
}

std::span<const std::uint8_t> getPixelRow(const Canvas& canvas, int y) {
  return std::span(canvas.pixels).subspan(y * canvas.size.width, canvas.size.width);
}

/// The bounding box of the pixels that differ. Never empty: a GIF frame needs at least one pixel.
Region findChangedRegion(const Canvas& before, const Canvas& after) {
  Region changed;
  for (int y = 0; y < after.size.height; ++y) {
    const auto previous = getPixelRow(before, y);
    const auto current = getPixelRow(after, y);
    if (std::equal(previous.begin(), previous.end(), current.begin())) continue;
    const auto left =
        std::mismatch(previous.begin(), previous.end(), current.begin()).first - previous.begin();
    const auto right =
        previous.rend() - std::mismatch(previous.rbegin(), previous.rend(), current.rbegin()).first;
    changed = changed.getUnion({static_cast<int>(left), y, static_cast<int>(right), y + 1});
  }
  return changed.isEmpty() ? Region{0, 0, 1, 1} : changed;
}

}  // namespace

void GifWriter::FileCloser::operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }

GifWriter::GifWriter(Size size, const Palette& palette)
    : previousFrame_(size, kUnchanged), file_(EGifOpen(&bytes_, appendGifBytes, nullptr)) {
  if (!file_) throw std::bad_alloc();
  std::array<GifColorType, kUnchanged + 1> colours{};
  std::ranges::transform(palette, colours.begin(), [](std::uint32_t rgb) {
    return GifColorType{static_cast<GifByteType>(rgb >> 16), static_cast<GifByteType>(rgb >> 8),
                        static_cast<GifByteType>(rgb)};
  });
  const ColorMapObject table{
      .ColorCount = colours.size(), .BitsPerPixel = 3, .SortFlag = false, .Colors = colours.data()};
  EGifSetGifVersion(file_.get(), true);
  checkResult(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, 0, &table));

  constexpr std::string_view kApplication = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kInfiniteLoop = {1, 0, 0};
  checkResult(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  checkResult(EGifPutExtensionBlock(file_.get(), kApplication.size(), kApplication.data()));
  checkResult(EGifPutExtensionBlock(file_.get(), kInfiniteLoop.size(), kInfiniteLoop.data()));
  checkResult(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::addFrame(const Canvas& frame, int delayMilliseconds) {
  // The unit is 10 ms, and browsers play anything under 20 ms at 100 ms.
  const GraphicsControlBlock control{
      .DisposalMode = DISPOSE_DO_NOT,
      .UserInputFlag = false,
      .DelayTime = std::clamp((delayMilliseconds + 5) / 10, 2, 0xFFFF),
      .TransparentColor = kUnchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  checkResult(
      EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

  const Region changed = findChangedRegion(previousFrame_, frame);
  const auto [width, height] = changed.size();
  checkResult(
      EGifPutImageDesc(file_.get(), changed.left, changed.top, width, height, false, nullptr));
  std::vector<GifPixelType> line(width);
  for (int y = changed.top; y < changed.bottom; ++y) {
    std::ranges::transform(
        getPixelRow(previousFrame_, y).subspan(changed.left, width),
        getPixelRow(frame, y).subspan(changed.left, width), line.begin(),
        [](auto previous, auto current) { return previous == current ? kUnchanged : current; });
    checkResult(EGifPutLine(file_.get(), line.data(), width));
  }
  previousFrame_ = frame;
}

std::string GifWriter::finish() && {
  file_.reset();
  return std::move(bytes_);
}

void GifWriter::checkResult(int result) const {
  if (result == GIF_OK) return;
  throw std::runtime_error("cannot make the GIF: giflib error " + std::to_string(file_->Error));
}

}  // namespace lifesearch
