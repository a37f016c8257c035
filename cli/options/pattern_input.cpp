#include "cli/options/pattern_input.h"

#include <unistd.h>

#include <algorithm>
#include <format>

#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Returns a grid size with a margin on every side of `frame`.
Size computePaddedGrid(Size frame) {
  const int margin = std::max({16, frame.width / 2, frame.height / 2});
  return {std::min(frame.width + (2 * margin), World::kMaxSide),
          std::min(frame.height + (2 * margin), World::kMaxSide)};
}

}  // namespace

PatternStream PatternInput::openStream(const std::string& source) const {
  if (source == "-" && isatty(STDIN_FILENO) != 0) {
    printWarning("paste the pattern, then press Ctrl-D");
  }
  return PatternStream::openSource(source, readOptions);
}

LoadedPattern PatternInput::parsePatternText(const PatternText& patternText) const {
  try {
    LoadedPattern loaded = patternText.parsePattern();
    applyUniverseOptions(loaded);
    return loaded;
  } catch (const AmbiguousFormatError& error) {
    throw AmbiguousFormatError(std::format("{}; add --format cells or --format txt", error.what()));
  } catch (const AmbiguousRuleError& error) {
    throw AmbiguousRuleError(std::format("{}; specify the rule with --rule", error.what()));
  }
}

PatternText PatternInput::readOperand(const std::string& source) const {
  try {
    return openStream(source).readSinglePattern();
  } catch (const MultiplePatternsError& error) {
    throw MultiplePatternsError(std::format("{}; select one with --pattern K", error.what()));
  }
}

LoadedPattern PatternInput::loadOperand(const std::string& source) const {
  LoadedPattern loaded = parsePatternText(readOperand(source));
  for (const std::string& message : loaded.notices) printWarning(message);
  return loaded;
}

void PatternInput::applyUniverseOptions(LoadedPattern& loaded) const {
  Pattern& pattern = loaded.pattern;
  if (isOnPlane && pattern.universe.grid) {
    pattern.moveToPlane();
    loaded.isLossless = false;
  }
  if (border) pattern.universe.border = *border;
  if (grid) pattern.centreOnGrid(*grid);
  if (pattern.universe.border == Border::dead || pattern.universe.grid) return;
  if (!mayChooseTorusSize) {
    throw BadArgument("--torus needs a grid, and the pattern has none; add --grid NxM");
  }
  pattern.centreOnGrid(computePaddedGrid(pattern.frame));
  loaded.notices.push_back(
      std::format("the pattern has no grid, so the torus is {}; choose another with --grid",
                  pattern.frame.toString()));
}

Option makeInputFormatOption() {
  return {.name = "format",
          .valueName = "NAME",
          .help = "the input's format",
          .choices = getFormatNames()};
}

OptionGroup makeInputOptionGroup() {
  const Option pattern{.name = "pattern",
                       .valueName = "K",
                       .help = "read only pattern K of a file, counting from 1"};
  return {"Input",
          {makeInputFormatOption(), pattern, kGridOption, kPlaneOption, kRuleOption, kTorusOption}};
}

PatternInput parsePatternInputOptions(const Arguments& arguments) {
  const Universe requested = parseUniverseOptions(arguments);
  PatternInput input{.grid = requested.grid, .isOnPlane = arguments.hasOption("plane")};
  if (const auto formatIndex = arguments.getChoice<std::size_t>("format", getFormatNames())) {
    input.readOptions.format = &getFormatByName(getFormatNames()[*formatIndex]);
  }
  input.readOptions.patternNumber = arguments.getNumber<std::int64_t>("pattern", 1);
  const std::optional<std::string> rule = arguments.getText("rule");
  if (rule) input.readOptions.rule = requested.rule;
  const bool ruleHasSuffix = rule && containsAnyOf(*rule, ":");
  if (ruleHasSuffix || arguments.hasOption("torus")) input.border = requested.border;
  return input;
}

}  // namespace lifesearch
