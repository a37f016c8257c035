#include "cli/output/pattern_output.h"

#include <algorithm>
#include <format>

#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "engine/game.h"
#include "render/images/image.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {
namespace {

const ImageFormat* findImageKind(std::string_view name) {
  const auto* kind = std::ranges::find(kImageFormats, name, &ImageFormat::name);
  return kind == kImageFormats.end() ? nullptr : kind;
}

/// True if `format` loses the pattern's position on its grid. A format without a frame stores only
/// the live cells, and --grid centres them on loading.
bool losesPosition(const Format& format, const Pattern& pattern) {
  const Universe& universe = pattern.universe;
  if (format.capabilities.frame || !universe.grid || universe.border == Border::torus) return false;
  const Region live = pattern.getLiveRegion();
  return !live.isEmpty() &&
         live.size().getCentredOrigin(*universe.grid) != Cell(live.left, live.top);
}

}  // namespace

PatternOutput makePatternOutput(const std::string& path,
                                const std::optional<std::string>& requestedFormat,
                                const Animation& animation, std::string_view otherExtensions) {
  if (requestedFormat) {
    const std::string_view kind =
        getOutputFormatNames()[parseChoiceIndex("to", *requestedFormat, getOutputFormatNames())];
    return {path, std::string(kind), true, animation};
  }
  const std::string extension = getExtension(path);
  const Format* format = extension.empty() ? &getFormatForPath(path) : findFormat(extension);
  // The plaintext reader accepts .csv, but its writer emits no commas, so .csv is not an output.
  if (format != nullptr && extension != "csv") {
    return {path, std::string(format->name), false, animation};
  }
  if (findImageKind(extension) != nullptr) return {path, extension, false, animation};
  throw BadArgument(std::format("'{}' has an unknown extension; use .{}{}", path,
                                joinText(getOutputFormatNames(), ", ."), otherExtensions));
}

void checkPatternOutput(const PatternOutput& output, const Universe& universe) {
  if (const Format* format = output.getFormat()) {
    if (universe.grid) checkFormatSizeLimit(*format, *universe.grid);
    try {
      if (!output.allowsLossyFormat) checkFormatSupports(*format, universe);
    } catch (const BadArgument& error) {
      throw BadArgument(std::format("{}{}, or --to {} for the cells alone", error.what(),
                                    output.path == "-" ? " (--to rle)" : "", format->name));
    }
  } else if (const std::int64_t limit = output.animation.maxTicks.value_or(kDefaultMaxTicks);
             output.animation.generations > limit) {
    throw BadArgument(std::format("--generations {} is over the limit of {}; raise --max-ticks",
                                  output.animation.generations.value_or(0), limit));
  }
  if (output.path != "-") checkWritable(output.path);
}

void writePatternOutput(const PatternOutput& output, Pattern pattern) {
  const std::string& path = output.path;
  if (pattern.getTitle().empty()) {
    pattern.fileStem = path == "-" ? "pattern" : std::filesystem::path(path).stem();
  }
  if (const ImageFormat* kind = findImageKind(output.formatName)) {
    const Image image = kind->draw(pattern, output.animation);
    writeBytes(path, image.bytes);
    if (!image.truncationWarning.empty()) {
      printWarning(std::format("{}: {}", path, image.truncationWarning));
    }
    return;
  }
  const Format& format = getFormatByName(output.formatName);
  writeBytes(path, writePattern(pattern, format));
  if (losesPosition(format, pattern)) {
    printWarning(std::format(
        "{} does not keep the pattern's position on its grid; use .rle to replay this game",
        format.title));
  }
}

std::optional<std::string> formatReplayCommand(const PatternOutput& output,
                                               const Pattern& pattern) {
  const Format* format = output.getFormat();
  if (format == nullptr || losesPosition(*format, pattern)) return std::nullopt;
  const Universe& universe = pattern.universe;
  const std::string& path = output.path;
  std::string options;
  if (format->isDeclaredBy == nullptr && format != &getFormatForPath(path)) {
    options += std::format(" --format {}", format->name);
  }
  if (universe.grid && !format->capabilities.grid) {
    options += " --grid " + universe.grid->toString();
  }
  if (!universe.grid && !format->capabilities.plane) options += " --plane";
  if (!format->capabilities.rule) {
    if (universe.rule != Rule{}) options += " --rule " + universe.rule.toString();
    if (universe.border == Border::torus) options += " --torus";
  }
  if (options.empty()) return std::nullopt;
  if (const auto maxTicks = output.animation.maxTicks) {
    options += std::format(" --max-ticks {}", *maxTicks);
  }
  const std::string file = path.starts_with('-') && path != "-" ? "./" + path : path;
  return "lifesearch score " + quoteForShell(file) + options;
}

void exportPattern(const PatternOutput& output, const Pattern& pattern) {
  writePatternOutput(output, pattern);
  const std::optional<std::string> command = formatReplayCommand(output, pattern);
  if (command && output.path != "-") printWarning("to replay this game, use " + *command);
}

void writeBytes(const std::string& path, std::string_view bytes) {
  if (path == "-") {
    writeStandardOutput(bytes);
  } else {
    writeFileAtomically(path, bytes);
  }
}

}  // namespace lifesearch
