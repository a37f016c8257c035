#pragma once

#include <string>

#include "search/evaluators/gpu/board_layout.h"
#include "search/evaluators/gpu/device_tuning.h"
#include "search/pruning/equivalence_pruner.h"

namespace lifesearch {

/// Throws BadArgument, with the reason, unless the kernels can simulate `problem`.
void checkGpuProblem(const Problem& problem);

/// The number of ticks between two checks for the end of a game, in pass 1. It is even.
[[nodiscard]] int chooseRoundTickCount(const Problem& problem, const BoardLayout& layout);

/// The OpenCL program for a search. Its sizes, rule, objective and filters are constants.
[[nodiscard]] std::string generateKernelSource(const EquivalencePruner& equivalence,
                                               const DeviceTuning& tuning);

}  // namespace lifesearch
