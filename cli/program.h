#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/diagnostics/warning.h"
#include "cli/options/command.h"

namespace lifesearch {

/// Returns all commands. The search command is first.
[[nodiscard]] std::vector<Command> makeAllCommands();

/// Runs the command that `args[0]` names, or else `commands[0]`. Reports any error and returns the
/// exit status.
[[nodiscard]] int runProgram(std::span<const Command> commands, std::vector<std::string> args);

}  // namespace lifesearch
