#pragma once

#include "cli/options/arguments.h"
#include "cli/options/command.h"
#include "search/problem/problem.h"

// The options that replace the operands X Y N M with the user's own seeds.

namespace lifesearch {

[[nodiscard]] OptionGroup makeOwnSeedOptionGroup();

/// True if an option selects the seeds. Throws BadArgument if the options contradict each other.
[[nodiscard]] bool hasOwnSeeds(const Arguments& arguments);

/// Reads the selected file, and returns a problem with only its universe, box and seed space set.
[[nodiscard]] Problem loadOwnSeeds(const Arguments& arguments);

}  // namespace lifesearch
