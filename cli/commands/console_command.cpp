#include <algorithm>
#include <array>
#include <csignal>
#include <format>
#include <functional>
#include <iomanip>
#include <limits>
#include <sstream>
#include <utility>

#include "cli/commands/console_prompts.h"
#include "cli/commands/pattern_commands.h"
#include "cli/commands/search_runner.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "cli/options/pattern_input.h"
#include "cli/output/game_report.h"
#include "cli/output/pattern_output.h"
#include "engine/formats/pattern_game.h"
#include "render/terminal/frame.h"
#include "render/terminal/viewer.h"
#include "search/serialization/checkpoint_guard.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/signals.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Runs `work` so that SIGINT cancels only `work`. Other stop signals are re-raised afterwards.
void runInterruptibly(const std::function<void(const std::stop_token&)>& work) {
  int signal = 0;
  {
    const StopOnSignal stop;
    try {
      work(stop.getToken());
    } catch (const Stopped&) {
      printWarning("stopped");
    }
    signal = stop.getCaughtSignal();
  }
  if (signal != 0 && signal != SIGINT) static_cast<void>(std::raise(signal));
}

class Console {
 public:
  Console(const PatternInput& input, Animation animation)
      : input_(input), animation_(std::move(animation)) {
    input_.mayChooseTorusSize = true;
    currentPattern_.universe = getDefaultUniverse();
    if (!input_.isOnPlane) {
      currentPattern_.centreOnGrid(input_.grid.value_or(World().getGridSize()));
    }
  }

  /// Prompts for the format if the file is ambiguous.
  void loadFile(const std::string& source) {
    PatternText patternText = input_.readOperand(source);
    try {
      setCurrentPattern(input_.parsePatternText(patternText));
    } catch (const AmbiguousFormatError&) {
      writeStandardOutput(sanitizeText(source) +
                          "  is valid in two formats.\n"
                          "  cells  a grid of dead and live cells\n"
                          "  txt    a text world, in which every character but a space is alive\n");
      promptUntilValid("Which is meant? [cells/txt] ", [&](const std::string& answer) {
        if (answer.empty()) return;
        patternText.options.format = &getFormatByName(toLowerCase(answer));
      });
      if (patternText.options.format != nullptr) {
        setCurrentPattern(input_.parsePatternText(patternText));
      }
    }
  }

  /// Shows the menu and runs one item. A failure is reported and leaves the state unchanged.
  void runMenuOnce() {
    std::string menu = "\n";
    for (int i = 0; i < std::ssize(kMenuItems); ++i) {
      menu += std::format("{} {}{}", i + 1, kMenuItems[i].name,
                          i + 1 < std::ssize(kMenuItems) ? "   " : "\n");
    }
    writeStandardOutput(menu);
    try {
      const MenuItem* menuItem = nullptr;
      promptUntilValid("Choice: ", [&](const std::string& answer) {
        if (!tryLoadPastedRle(answer)) menuItem = &parseMenuItem(answer);
      });
      if (menuItem != nullptr) menuItem->action(*this);
    } catch (const std::runtime_error& error) {
      printWarning(describeError(error));
    }
  }

 private:
  struct MenuItem {
    std::string_view name;
    void (*action)(Console&);
  };
  static const std::array<MenuItem, 8> kMenuItems;

  /// Accepts an item's number, its name, or a unique prefix of its name.
  static const MenuItem& parseMenuItem(const std::string& answer) {
    const int number = parseNumber<int>(answer).value_or(0);
    if (number >= 1 && number <= std::ssize(kMenuItems)) return kMenuItems[number - 1];
    const auto matches = [&](const MenuItem& item) {
      return item.name.starts_with(toLowerCase(answer));
    };
    if (std::ranges::count_if(kMenuItems, matches) == 1) {
      return *std::ranges::find_if(kMenuItems, matches);
    }
    throw BadArgument(std::format("'{}' is not a choice; type a word or a number from 1 to {}",
                                  answer, kMenuItems.size()));
  }

  [[nodiscard]] Universe getDefaultUniverse() const {
    return {input_.readOptions.rule.value_or(Rule{}), input_.border.value_or(Border::dead),
            input_.grid};
  }

  void setCurrentPattern(LoadedPattern loaded) {
    for (const std::string& message : loaded.notices) printWarning(message);
    currentPattern_ = std::move(loaded.pattern);
    writeStandardOutput(std::format("Current world: {}, population {}\n",
                                    describeUniverse(currentPattern_.universe),
                                    currentPattern_.cells.size()));
  }

  bool tryLoadPastedRle(const std::string& answer) {
    const std::optional<std::string> text = readPastedRle(answer);
    if (!text) return false;
    LoadedPattern loaded = input_.parsePatternText(
        {*text, "the paste", 0, {&getFormatByName("rle"), input_.readOptions.rule}});
    loaded.pattern.fileStem.clear();
    setCurrentPattern(std::move(loaded));
    return true;
  }

  void handleCreate() {
    writeStandardOutput(
        "Type the rows, with * for alive and . for dead. An empty line ends them. Or paste RLE.\n");
    Pattern pattern{.universe = getDefaultUniverse()};
    for (int y = 0; true;) {
      const std::string row = readInputLine(std::format("Row {:>2}: ", y + 1));
      if (row.empty()) break;
      if (y == 0 && tryLoadPastedRle(row)) return;
      if (row.find_first_not_of("*Oo. ") != std::string::npos || row.size() > World::kMaxSide) {
        printWarning(
            std::format("a row holds up to {} of * and . only; type it again", World::kMaxSide));
        continue;
      }
      pattern.growFrame({static_cast<int>(row.size()), y + 1});
      for (int x = 0; x < std::ssize(row); ++x) {
        if (row[x] != '.' && row[x] != ' ') pattern.addRun(x, y);
      }
      ++y;
    }
    if (!input_.isOnPlane) promptForGrid(pattern);
    setCurrentPattern({std::move(pattern)});
  }

  static void promptForGrid(Pattern& pattern) {
    const Size minSize = World().getGridSize();
    const Size defaultSize =
        pattern.universe.grid.value_or(Size{std::max(pattern.frame.width, minSize.width),
                                            std::max(pattern.frame.height, minSize.height)});
    promptUntilValid(std::format("Grid, or plane [{}]: ", defaultSize.toString()),
                     [&](const std::string& answer) {
                       if (toLowerCase(answer) == "plane") {
                         pattern.moveToPlane();
                       } else {
                         pattern.centreOnGrid(answer.empty()
                                                  ? defaultSize
                                                  : parseSize("the grid", answer, World::kMaxSide));
                       }
                     });
  }

  void handleLoad() {
    promptForPath("File to load, or pasted RLE: ", [&](const std::string& answer) {
      std::error_code ignoredError;
      if (std::filesystem::exists(answer, ignoredError) || !tryLoadPastedRle(answer)) {
        loadFile(answer);
      }
    });
  }

  void handleSave() const {
    promptForPath("File to save: ", [&](const std::string& path) {
      const PatternOutput output = makePatternOutput(path, std::nullopt, animation_);
      // Check here first: checkPatternOutput() would suggest --to, which the console lacks.
      if (const Format* format = output.getFormat()) {
        checkFormatSupports(*format, currentPattern_.universe);
      }
      checkPatternOutput(output, currentPattern_.universe);
      checkSafeToOverwrite(path);
      if (std::filesystem::exists(path) &&
          !promptForConfirmation("Replace " + sanitizeText(path) + "?")) {
        return;
      }
      exportPattern(output, currentPattern_);
      writeStandardOutput("Saved " + sanitizeText(path) + '\n');
    });
  }

  void handleShow() const {
    writeStandardOutput(
        drawPlainFrame(*Scene::create(currentPattern_), currentPattern_.universe.grid));
  }

  void handleAnimate() {
    promptUntilValid("Generations [to the end]: ", [&](const std::string& answer) {
      Animation animation = animation_;
      if (!answer.empty()) {
        animation.generations = static_cast<int>(
            parseUnsigned("generations", answer, 0, std::numeric_limits<int>::max()));
      }
      currentPattern_ = lifesearch::animate(currentPattern_, animation, CtrlC::endsViewer);
    });
  }

  void handleScore() const {
    runInterruptibly([&](const std::stop_token& stop) {
      const PlaneGame game = playPattern(currentPattern_, animation_.maxTicks, stop);
      checkSettled(game);
      writeStandardOutput(formatGameReport(currentPattern_, game));
    });
  }

  void handleSearch() {
    promptUntilValid(
        "Box and grid, such as 3 3 12 12 or 3 3 --plane: ", [&](const std::string& answer) {
          std::istringstream line(answer);
          std::vector<std::string> args;
          for (std::string arg; line >> std::quoted(arg);) args.push_back(arg);
          if (args.empty()) return;
          runInterruptibly([&](const std::stop_token& stop) {
            searchFromConsole(args, stop,
                              [&](Pattern winner) { setCurrentPattern({std::move(winner)}); });
          });
        });
  }

  PatternInput input_;
  Animation animation_;
  Pattern currentPattern_;
};

// Users and scripts select items by number, so append new items at the end.
const std::array<Console::MenuItem, 8> Console::kMenuItems = {
    {{"create", [](Console& console) { console.handleCreate(); }},
     {"load", [](Console& console) { console.handleLoad(); }},
     {"save", [](Console& console) { console.handleSave(); }},
     {"show", [](Console& console) { console.handleShow(); }},
     {"animate", [](Console& console) { console.handleAnimate(); }},
     {"search", [](Console& console) { console.handleSearch(); }},
     {"quit", [](Console&) { throw ConsoleExit{}; }},
     {"score", [](Console& console) { console.handleScore(); }}}};

int runConsole(const Arguments& arguments) {
  Console console(parsePatternInputOptions(arguments), parseAnimationOptions(arguments));
  try {
    for (const std::string& file : arguments.getOperands()) console.loadFile(file);
    while (true) console.runMenuOnce();
  } catch (const ConsoleExit&) {
    return 0;
  }
}

}  // namespace

Command makeConsoleCommand() {
  return {.name = "console",
          .operands = "[FILE]",
          .summary = "the classic menu: create, load, save, animate",
          .examples =
              "  lifesearch console\n"
              "  lifesearch console best.txt --delay 100\n",
          .description =
              "A menu around one current world, which starts as FILE or as an empty grid.\n"
              "RLE can be pasted straight in.\n",
          .groups = {makeInputOptionGroup(), {"Simulation", {kDelayOption, kMaxTicksOption}}},
          .run = runConsole};
}

}  // namespace lifesearch
