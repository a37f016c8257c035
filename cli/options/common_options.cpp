#include "cli/options/common_options.h"

#include <format>
#include <vector>

#include "engine/formats/line_reader.h"
#include "engine/game.h"
#include "render/images/image.h"
#include "support/errors.h"

namespace lifesearch {

std::span<const std::string_view> getOutputFormatNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all(getFormatNames().begin(), getFormatNames().end());
    for (const ImageFormat& kind : kImageFormats) all.push_back(kind.name);
    return all;
  }();
  return names;
}

Option makeOutputFormatOption() {
  return {.name = "to",
          .valueName = "NAME",
          .help = "the output's format",
          .choices = getOutputFormatNames()};
}

Universe parseUniverseOptions(const Arguments& arguments, std::optional<Size> grid) {
  if (const auto text = arguments.getText("grid")) {
    grid = parseSize("--grid", *text, World::kMaxSide);
  }
  const std::optional<std::string> rule = arguments.getText("rule");
  Universe universe =
      rule ? Universe::parse(stripHistorySuffix(*rule).value_or(*rule)) : Universe{};
  if (universe.grid && grid && universe.grid != grid) {
    throw BadArgument(std::format("--rule {} does not match the {} grid; drop its suffix",
                                  universe.toString(), grid->toString()));
  }
  if (arguments.hasOption("torus")) {
    if (universe.grid && universe.border == Border::dead) {
      throw BadArgument(std::format("--rule {} has a dead border; drop --torus or the suffix",
                                    universe.toString()));
    }
    universe.border = Border::torus;
  }
  if (grid) universe.grid = grid;
  if (arguments.hasOption("plane") && (universe.grid || universe.border == Border::torus)) {
    throw BadArgument(std::format("--plane has no edges, so it cannot go with {}; drop one of them",
                                  arguments.hasOption("torus") || !universe.grid
                                      ? "--torus"
                                      : "a " + universe.grid->toString() + " grid"));
  }
  return universe;
}

std::int64_t parseMaxTicks(const Arguments& arguments) {
  return arguments.getNumber<std::int64_t>("max-ticks", 1).value_or(kDefaultMaxTicks);
}

int parseThreadCount(const Arguments& arguments) {
  constexpr int kMaxThreadCount = 4096;
  return arguments.getNumber<int>("threads", 1, kMaxThreadCount).value_or(0);
}

Animation parseAnimationOptions(const Arguments& arguments) {
  return {arguments.getNumber<int>("generations", 0),
          arguments.getNumber<std::int64_t>("max-ticks", 1),
          arguments.getNumber<int>("delay", 0, Animation::kMaxDelay)};
}

}  // namespace lifesearch
