#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "render/images/canvas.h"

struct GifFileType;

namespace lifesearch {

/// A looping GIF, built in memory. A frame stores only pixels that differ from the previous frame.
class GifWriter {
 public:
  /// As 0xRRGGBB. The eighth entry of the file's table means "unchanged".
  using Palette = std::array<std::uint32_t, 7>;

  GifWriter(Size size, const Palette& palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  void addFrame(const Canvas& frame, int delayMilliseconds);
  [[nodiscard]] std::size_t getByteCount() const { return bytes_.size(); }
  [[nodiscard]] std::string finish() &&;

 private:
  struct FileCloser {
    void operator()(GifFileType* file) const;
  };

  void checkResult(int result) const;

  Canvas previousFrame_;
  std::string bytes_;
  std::unique_ptr<GifFileType, FileCloser> file_;  ///< Declared last: closing it writes to bytes_.
};

}  // namespace lifesearch
