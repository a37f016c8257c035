#include "cli/commands/pattern_commands.h"
#include "cli/options/common_options.h"
#include "cli/options/pattern_input.h"
#include "render/terminal/viewer.h"

namespace lifesearch {
namespace {

int runAnimate(const Arguments& arguments) {
  const Animation animation = parseAnimationOptions(arguments);
  PatternInput input = parsePatternInputOptions(arguments);
  input.mayChooseTorusSize = true;
  animate(input.loadOperand(arguments.getOperands().front()).pattern, animation);
  return 0;
}

}  // namespace

Command makeAnimateCommand() {
  return {.name = "animate",
          .operands = "FILE",
          .summary = "play a pattern in the terminal",
          .examples =
              "  lifesearch animate best.txt\n"
              "  lifesearch animate acorn.rle --delay 10\n"
              "  lifesearch animate glider.rle --grid 20x10 --torus --delay 100\n",
          .description =
              "Simulates FILE to its end: on its grid, or on the plane if it has none.\n"
              "FILE may be - for standard input, an apgcode, or rows such as '***/.**/***'.\n"
              "Space pauses, n steps, b steps back, + and - change the speed, and q quits. The\n"
              "arrows pan, and f follows the active region again.\n",
          .groups = {makeInputOptionGroup(),
                     {"Simulation", {kGenerationsOption, kDelayOption, kMaxTicksOption}}},
          .run = runAnimate};
}

}  // namespace lifesearch
