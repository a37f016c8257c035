#include "engine/formats/format.h"

#include <algorithm>
#include <format>

#include "engine/formats/format_table.h"
#include "engine/formats/pattern_stream.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {

std::span<const std::string_view> getFormatNames() {
  static const auto names = [] {
    std::array<std::string_view, kFormats.size()> all;
    std::ranges::transform(kFormats, all.begin(), &Format::name);
    return all;
  }();
  return names;
}

const Format* findFormat(std::string_view name) {
  for (const Format* format : kFormats) {
    if (name == format->name || (!name.empty() && name == format->alternateExtension)) {
      return format;
    }
  }
  return nullptr;
}

const Format& getFormatByName(std::string_view name) {
  if (const Format* format = findFormat(name)) return *format;
  throw BadArgument(
      std::format("'{}' is not a pattern format; use {}", name, joinText(getFormatNames(), ", ")));
}

const Format& getFormatForPath(const std::filesystem::path& path) {
  const Format* format = findFormat(getExtension(getExtension(path) == "gz" ? path.stem() : path));
  return format != nullptr ? *format : kTextWorld;
}

std::string getExtension(const std::filesystem::path& path) {
  return toLowerCase(path.extension().string()).erase(0, 1);
}

LoadedPattern readPattern(std::string_view bytes, const std::string& fileName,
                          const ReadOptions& options) {
  return PatternStream::fromBytes(bytes, fileName, options).readSinglePattern().parsePattern();
}

LoadedPattern loadPattern(const std::string& source, const ReadOptions& options) {
  return PatternStream::openSource(source, options).readSinglePattern().parsePattern();
}

void checkFormatSizeLimit(const Format& format, Size frame) {
  if (frame.fitsIn(format.maxSize)) return;
  throw BadArgument(std::format("{} is at most {}, so {} would not load back; use .rle",
                                format.title, format.maxSize.toString(), frame.toString()));
}

void checkFormatSupports(const Format& format, const Universe& universe) {
  std::string unsupported;
  if (!format.capabilities.rule && universe.rule != Rule{}) {
    unsupported = "the rule " + universe.rule.toString();
  } else if (!format.capabilities.rule && universe.border == Border::torus) {
    unsupported = "a torus";
  } else if (!format.capabilities.plane && !universe.grid) {
    unsupported = "a pattern on the plane";
  } else {
    return;
  }
  throw BadArgument(std::format("{} cannot store {}; use .rle", format.title, unsupported));
}

std::string writePattern(const Pattern& pattern, const Format& format) {
  checkFormatSizeLimit(format, pattern.frame);
  return format.writePattern(pattern);
}

void savePattern(const std::filesystem::path& path, const Pattern& pattern) {
  const std::string extension = getExtension(path);
  const Format& format = extension.empty() ? kTextWorld : getFormatByName(extension);
  checkFormatSupports(format, pattern.universe);
  writeFileAtomically(path, writePattern(pattern, format));
}

}  // namespace lifesearch
