#pragma once

#include "cli/options/command.h"

// The commands that work on one pattern.

namespace lifesearch {

[[nodiscard]] Command makeAnimateCommand();
[[nodiscard]] Command makeConsoleCommand();
[[nodiscard]] Command makeScoreCommand();
[[nodiscard]] Command makeConvertCommand();

}  // namespace lifesearch
