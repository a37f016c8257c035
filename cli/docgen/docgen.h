#pragma once

#include <span>
#include <string>

#include "cli/options/command.h"

// Generators of the installed man page and bash completion. `commands[0]` is the search command.

namespace lifesearch {

/// lifesearch(1), in roff.
[[nodiscard]] std::string generateManPage(std::span<const Command> commands);

/// A script for bash to source. It does not need the bash-completion package.
[[nodiscard]] std::string generateBashCompletion(std::span<const Command> commands);

}  // namespace lifesearch
