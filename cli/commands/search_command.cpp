#include "cli/commands/search_commands.h"
#include "cli/commands/search_runner.h"
#include "cli/options/own_seed_options.h"
#include "cli/options/search_options.h"
#include "cli/output/result_output.h"

namespace lifesearch {

Command makeSearchCommand() {
  return {
      .operands = kSearchOperands,
      .summary = "find the seed that generates the most cells",
      .examples =
          "  lifesearch 3 3 12 12                      prints 596\n"
          "  lifesearch 5 5 12 12 -o best.rle          saves the winner too\n"
          "  lifesearch 4 4 16 16 --objective lifespan --fate dies --top 5 --animate\n"
          "  lifesearch 5 5 --plane --objective lifespan\n"
          "  lifesearch 5 5 --plane --becomes pulsar --objective fewest-cells\n"
          "  lifesearch --mutate '.**/**./.*.' --changes 2 --objective lifespan\n",
      .description =
          "Tries every Game of Life seed that fits a box X wide and Y high, centred in a grid\n"
          "N wide and M high, and simulates each up to its first repeat. With --plane there is\n"
          "no grid, and each runs until it is proved settled. Prints the most births of any\n"
          "seed, and a summary on standard error.\n",
      .groups = {makeResultOptionGroup(), makeProblemOptionGroup(), makeSeedOptionGroup(),
                 makeOwnSeedOptionGroup(), makeRunOptionGroup(), makeLongRunOptionGroup()},
      .run = [](const Arguments& arguments) { return runSearch(arguments); }};
}

}  // namespace lifesearch
