#pragma once

#include "cli/options/command.h"

// The commands that run searches or work on their results.

namespace lifesearch {

[[nodiscard]] Command makeSearchCommand();
[[nodiscard]] Command makeSweepCommand();
[[nodiscard]] Command makeChartCommand();
[[nodiscard]] Command makeMergeCommand();
[[nodiscard]] Command makeVerifyCommand();
[[nodiscard]] Command makeDevicesCommand();

}  // namespace lifesearch
