#include <format>

#include "cli/commands/pattern_commands.h"
#include "cli/options/common_options.h"
#include "cli/options/pattern_input.h"
#include "cli/output/pattern_output.h"
#include "cli/output/population_csv.h"
#include "render/playback.h"
#include "search/serialization/checkpoint_guard.h"
#include "support/errors.h"
#include "support/files.h"

namespace lifesearch {
namespace {

/// True if `output` preserves all the data of the file that `loaded` came from.
bool isLosslessOutput(const LoadedPattern& loaded, const PatternOutput& output) {
  const Format* format = output.getFormat();
  if (format == nullptr || !loaded.isLossless || output.animation.generations > 0) return false;
  const FormatCapabilities& capabilities = format->capabilities;
  const Pattern& pattern = loaded.pattern;
  const Universe& universe = pattern.universe;
  return (capabilities.rule || (universe.rule == Rule{} && universe.border == Border::dead)) &&
         (universe.grid ? capabilities.grid : capabilities.plane) &&
         (capabilities.frame || !loaded.format->capabilities.frame) &&
         (capabilities.comments ||
          (pattern.name.empty() && pattern.author.empty() && pattern.comments.empty()));
}

bool replacesInput(const std::string& source, const PatternOutput& output) {
  std::error_code ignoredError;
  return output.path != "-" && !isStream(output.path) &&
         std::filesystem::equivalent(source == "-" ? "/dev/stdin" : source, output.path,
                                     ignoredError);
}

/// The table of populations. As an input, .csv is a grid of 0 and 1 instead.
constexpr std::string_view kPopulationFormat = "csv";

std::span<const std::string_view> getConvertFormatNames() {
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names(std::from_range, getOutputFormatNames());
    names.push_back(kPopulationFormat);
    return names;
  }();
  return kNames;
}

PatternOutput makeConvertOutput(const Arguments& arguments) {
  const std::string& path = arguments.getOperands()[1];
  const Animation animation = parseAnimationOptions(arguments);
  const auto choice = arguments.getChoice<std::size_t>("to", getConvertFormatNames());
  if (choice ? getConvertFormatNames()[*choice] == kPopulationFormat
             : getExtension(path) == kPopulationFormat) {
    return {path, std::string(kPopulationFormat), false, animation};
  }
  return makePatternOutput(path, arguments.getText("to"), animation, ", .csv");
}

int runConvert(const Arguments& arguments) {
  const std::string& source = arguments.getOperands()[0];
  const PatternOutput output = makeConvertOutput(arguments);
  const bool showsGame = output.getFormat() == nullptr;
  PatternInput input = parsePatternInputOptions(arguments);
  input.mayChooseTorusSize = showsGame;

  const LoadedPattern loaded = input.loadOperand(source);
  checkPatternOutput(output, loaded.pattern.universe);
  if (output.path != "-") checkSafeToOverwrite(output.path);
  if (replacesInput(source, output) && !isLosslessOutput(loaded, output)) {
    throw BadArgument(std::format(
        "replacing '{}' would lose some of its data; write to another file", output.path));
  }
  const int generations = showsGame ? 0 : output.animation.generations.value_or(0);
  if (output.formatName == kPopulationFormat) {
    writePopulationCsv(output.path, loaded.pattern, output.animation);
  } else if (generations == 0) {
    exportPattern(output, loaded.pattern);
  } else {
    exportPattern(output, computeGeneration(loaded.pattern, generations));
  }
  return 0;
}

}  // namespace

Command makeConvertCommand() {
  Option format = makeOutputFormatOption();
  format.choices = getConvertFormatNames();
  Option generations = kGenerationsOption;
  generations.help = "write generation G, or a picture or table of the game up to it";
  return {
      .name = "convert",
      .operands = "IN OUT",
      .summary = "between pattern formats, or to a picture",
      .examples =
          "  lifesearch convert best.txt best.rle\n"
          "  lifesearch convert acorn.rle acorn.gif\n"
          "  lifesearch convert xq4_153 - --to rle --generations 2\n",
      .description =
          "Writes the pattern in IN as .txt, .rle, .cells or .lif, or its game as an animated\n"
          ".gif, an .svg filmstrip or a .csv of each generation's population, births and deaths.\n"
          "IN and OUT may be - for standard input and output. A format that cannot represent\n"
          "the game is rejected, unless --to names it.\n",
      .groups = {makeInputOptionGroup(),
                 {"Output", {format, generations}},
                 {"Pictures", {kDelayOption, kMaxTicksOption}}},
      .run = runConvert};
}

}  // namespace lifesearch
