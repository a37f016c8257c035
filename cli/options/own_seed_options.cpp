#include "cli/options/own_seed_options.h"

#include <unistd.h>

#include <array>
#include <format>

#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "cli/options/pattern_input.h"
#include "engine/formats/pattern_template.h"
#include "search/problem/base_pattern.h"
#include "search/seeds/seed_list.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr auto kSeedOptionNames = std::to_array<std::string_view>({"template", "mutate", "seeds"});

void loadTemplateOption(Problem& problem, const std::string& source, const PatternInput& input) {
  auto [loaded, isFree] = loadTemplate(source, input.readOptions);
  const Size minBox = loaded.pattern.universe.grid ? Size{1, 1} : loaded.pattern.frame;
  input.applyUniverseOptions(loaded);
  for (const std::string& message : loaded.notices) printWarning(message);
  setTemplate(problem, loaded.pattern, isFree, minBox);
}

void printEntryMessage(const std::string& message) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\033[K";  // Erases the progress bar.
  printWarning(message);
}

}  // namespace

OptionGroup makeOwnSeedOptionGroup() {
  return {"Your own seeds, in place of X Y N M",
          {{.name = "template",
            .valueName = "FILE",
            .help = "try every assignment of the cells that FILE marks with '?'",
            .replacesOperands = true},
           {.name = "mutate",
            .valueName = "FILE",
            .help = "try every pattern that differs from FILE in a few cells",
            .replacesOperands = true},
           {.name = "changes", .valueName = "K", .help = "the most cells that --mutate flips"},
           {.name = "seeds",
            .valueName = "FILE",
            .help = "try each pattern of FILE, or of standard input for -",
            .replacesOperands = true},
           kGridOption,
           makeInputFormatOption()}};
}

bool hasOwnSeeds(const Arguments& arguments) {
  std::string_view selected;
  for (const std::string_view name : kSeedOptionNames) {
    if (!arguments.hasOption(name)) continue;
    if (!selected.empty()) {
      throw BadArgument(
          std::format("--{} and --{} both select the seeds; use one", selected, name));
    }
    selected = name;
  }
  if (arguments.hasOption("changes") != (selected == "mutate")) {
    throw BadArgument("--mutate FILE and --changes K need each other; give both");
  }
  if (selected.empty() && (arguments.hasOption("grid") || arguments.hasOption("format"))) {
    throw BadArgument(
        "--grid and --format apply to a file of seeds; for a box, give the grid as X Y N M");
  }
  if (!selected.empty() && !arguments.getOperands().empty()) {
    throw BadArgument(std::format("--{} replaces X Y N M; drop '{}', and give a grid as --grid NxM",
                                  selected, joinText(arguments.getOperands(), " ")));
  }
  return !selected.empty();
}

Problem loadOwnSeeds(const Arguments& arguments) {
  const PatternInput input = parsePatternInputOptions(arguments);
  Problem problem;
  if (const std::optional<std::string> source = arguments.getText("template")) {
    loadTemplateOption(problem, *source, input);
  }
  if (const std::optional<std::string> source = arguments.getText("mutate")) {
    setMutation(problem, input.loadOperand(*source).pattern,
                arguments.getNumber<int>("changes", 0).value_or(0));
  }
  if (const std::optional<std::string> source = arguments.getText("seeds")) {
    if (*source == "-" && isatty(STDIN_FILENO) != 0) {
      printWarning("paste the patterns, then press Ctrl-D");
    }
    setSeedList(
        problem, *source,
        {input.readOptions, [input](LoadedPattern& loaded) { input.applyUniverseOptions(loaded); },
         printEntryMessage});
  }
  return problem;
}

}  // namespace lifesearch
