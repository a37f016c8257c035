#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/pattern.h"

// Pattern files, as docs/formats.md defines them. A file is either read as its author intended or
// rejected with an error that names the ambiguity. It is never read as a different pattern.

namespace lifesearch {

class LineReader;
struct Format;

/// A pattern, with information about the file that it was read from.
struct LoadedPattern {
  Pattern pattern;
  std::vector<std::string> notices{};  ///< Warnings for the user. Each names the file.
  bool isLossless = true;              ///< False if `pattern` omits some of the file's content.
  /// True for a text world with rows of unequal length. An editor may have trimmed its grid.
  bool isRagged = false;
  const Format* format = nullptr;
};

/// What a format can store.
struct FormatCapabilities {
  bool rule = false;   ///< Any rule, and a torus. Otherwise B3/S23 with a dead border is implied.
  bool grid = false;   ///< A file specifies its grid size.
  bool plane = false;  ///< A file can omit the grid, which selects the plane.
  bool frame = false;  ///< The dead margin around the live cells.
  bool comments = false;
};

/// One file format. Each is defined in a file of its own, and listed in format_table.h.
struct Format {
  std::string_view name;                  ///< Also its extension.
  std::string_view alternateExtension{};  ///< A second extension that selects this format.
  std::string_view title{};               ///< For messages: "a text world".
  FormatCapabilities capabilities{};
  Size maxSize{Pattern::kMaxSide, Pattern::kMaxSide};
  /// True if `text` identifies itself as this format. Null if the format has no signature.
  bool (*isDeclaredBy)(std::string_view text) = nullptr;
  LoadedPattern (*readPattern)(LineReader& reader) = nullptr;
  std::string (*writePattern)(const Pattern& pattern) = nullptr;
};

/// "txt", "rle", "cells" and "lif".
[[nodiscard]] std::span<const std::string_view> getFormatNames();

/// The format with this name or extension, or null.
[[nodiscard]] const Format* findFormat(std::string_view name);

/// Like findFormat(), but throws BadArgument if no format matches `name`.
[[nodiscard]] const Format& getFormatByName(std::string_view name);

/// The format for the extension of `path`, ignoring ".gz". The default is a text world.
[[nodiscard]] const Format& getFormatForPath(const std::filesystem::path& path);

/// The extension in lower case, without its dot.
[[nodiscard]] std::string getExtension(const std::filesystem::path& path);

struct ReadOptions {
  const Format* format = nullptr;  ///< Overrides what the content declares and the name implies.
  std::optional<Rule> rule{};      ///< Replaces the file's rule, even an invalid one.
  std::optional<std::int64_t> patternNumber{};  ///< Selects one pattern of the file, from 1.
};

/// A file's name implies a text world, but its content looks like plaintext. Set
/// ReadOptions::format to resolve the ambiguity.
class AmbiguousFormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file has several patterns where one is expected. Set ReadOptions::patternNumber.
class MultiplePatternsError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A pattern has no rule, but the text next to it mentions one. Set ReadOptions::rule.
class AmbiguousRuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads the one pattern in the bytes of the file `fileName`. Throws std::runtime_error naming the
/// file, the line and the cause, also if there is a second pattern.
[[nodiscard]] LoadedPattern readPattern(std::string_view bytes, const std::string& fileName,
                                        const ReadOptions& options = {});

/// Like readPattern(), from `source`: a file, "-" for standard input, an apgcode such as "xq4_153",
/// RLE, or rows such as "***/.**/***". An existing file takes precedence.
[[nodiscard]] LoadedPattern loadPattern(const std::string& source, const ReadOptions& options = {});

/// Throws BadArgument if `frame` exceeds format.maxSize, so that the file would not load back.
void checkFormatSizeLimit(const Format& format, Size frame);

/// Throws BadArgument if `format` cannot store the rule, torus or plane of `universe`.
void checkFormatSupports(const Format& format, const Universe& universe);

/// Serializes the parts of `pattern` that `format` can store. Throws like checkFormatSizeLimit().
[[nodiscard]] std::string writePattern(const Pattern& pattern, const Format& format);

/// Replaces a file atomically, in the format that its name implies. Throws like
/// checkFormatSizeLimit() and checkFormatSupports().
void savePattern(const std::filesystem::path& path, const Pattern& pattern);

/// The RLE runs without a header, on one line: "3o$b2o$3o!".
[[nodiscard]] std::string rleRuns(const Pattern& pattern);

/// The RLE header, a newline and the unwrapped runs. Golly ignores runs on the header line.
[[nodiscard]] std::string formatCompactRle(const Pattern& pattern);

}  // namespace lifesearch
