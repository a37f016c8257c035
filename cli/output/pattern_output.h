#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/formats/format.h"
#include "render/animation.h"

namespace lifesearch {

/// The destination of a pattern: a pattern file, or an image of its game.
struct PatternOutput {
  std::string path;                ///< "-" is standard output.
  std::string formatName;          ///< One of getOutputFormatNames().
  bool allowsLossyFormat = false;  ///< Set by --to: the format may drop the rule or the universe.
  Animation animation{};           ///< Used only for images.

  /// Returns null for an image or a table.
  [[nodiscard]] const Format* getFormat() const {
    return formatName == "csv" ? nullptr : findFormat(formatName);
  }
};

/// The format is `requestedFormat` if set, else that of the extension, else a text world. Throws
/// BadArgument for an unknown format, listing the known extensions and then `otherExtensions`
/// (", .json").
[[nodiscard]] PatternOutput makePatternOutput(const std::string& path,
                                              const std::optional<std::string>& requestedFormat,
                                              const Animation& animation,
                                              std::string_view otherExtensions = "");

/// Rejects a format that cannot represent `universe` and an unwritable path, before any work.
void checkPatternOutput(const PatternOutput& output, const Universe& universe);

/// Replaces the file atomically, and warns about data that the output omits.
void writePatternOutput(const PatternOutput& output, Pattern pattern);

/// Returns the `lifesearch score` command that replays the game from `output`, if it needs options.
/// Returns nullopt for an image, and if the position is lost, which writePatternOutput() warns of.
[[nodiscard]] std::optional<std::string> formatReplayCommand(const PatternOutput& output,
                                                             const Pattern& pattern);

/// Calls writePatternOutput(), then prints the result of formatReplayCommand(), if any.
void exportPattern(const PatternOutput& output, const Pattern& pattern);

/// Writes `bytes` to `path` atomically, or to standard output if `path` is "-".
void writeBytes(const std::string& path, std::string_view bytes);

}  // namespace lifesearch
