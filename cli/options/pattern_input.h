#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/options/arguments.h"
#include "engine/formats/format.h"
#include "engine/formats/pattern_stream.h"

// Pattern input for the commands: a file, "-", an apgcode, or inline RLE or rows.

namespace lifesearch {

/// The options for reading a pattern, and the overrides for the universe that its file declares.
struct PatternInput {
  ReadOptions readOptions{};
  std::optional<Size> grid{};
  std::optional<Border> border{};
  bool isOnPlane = false;
  /// Allows a padded default size for a torus without a grid. Set when the game is only displayed.
  bool mayChooseTorusSize = false;

  /// Opens an operand. If it is a terminal's standard input, prints how to end the input.
  [[nodiscard]] PatternStream openStream(const std::string& source) const;

  /// Reads the text of the only pattern of the operand `source`.
  [[nodiscard]] PatternText readOperand(const std::string& source) const;

  /// Parses one pattern. The caller must print its warnings.
  [[nodiscard]] LoadedPattern parsePatternText(const PatternText& patternText) const;

  /// Loads the only pattern of the operand `source`, and prints its warnings.
  [[nodiscard]] LoadedPattern loadOperand(const std::string& source) const;

  /// Applies `grid`, `border` and `isOnPlane`. Throws BadArgument if they do not suit the pattern.
  void applyUniverseOptions(LoadedPattern& loaded) const;
};

[[nodiscard]] Option makeInputFormatOption();

/// --format, --pattern, --grid, --plane, --rule and --torus.
[[nodiscard]] OptionGroup makeInputOptionGroup();
[[nodiscard]] PatternInput parsePatternInputOptions(const Arguments& arguments);

}  // namespace lifesearch
