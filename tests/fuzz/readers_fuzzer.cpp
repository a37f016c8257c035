#include <cstdint>
#include <cstdlib>

#include "engine/formats/format_table.h"

namespace lifesearch {
namespace {

/// A reader must either reject `bytes` or return a pattern that round-trips through RLE.
void checkReader(std::string_view bytes, const Format* format) {
  Pattern pattern;
  try {
    pattern = readPattern(bytes, "input", {format}).pattern;
  } catch (const std::runtime_error&) {
    return;
  }
  const std::string rle = writePattern(pattern, kRle);
  const Pattern roundTripped = readPattern(rle, "again.rle").pattern;
  if (writePattern(roundTripped, kRle) != rle) std::abort();
  if (pattern.cells != roundTripped.cells || pattern.universe != roundTripped.universe) {
    std::abort();
  }
}

}  // namespace
}  // namespace lifesearch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  lifesearch::checkReader(bytes, nullptr);  // Detects the format.
  for (const lifesearch::Format* format : lifesearch::kFormats) {
    lifesearch::checkReader(bytes, format);
  }
  return 0;
}
