#pragma once

#include <string>

#include "engine/rule.h"
#include "search/evaluators/gpu/device_tuning.h"

namespace lifesearch {

/// The OpenCL C for a rule: RowTerms, RowPair, computeRowTerms() and computeRowPair(), which
/// board.cl uses. It is a trace of the circuits that the CPU runs.
[[nodiscard]] std::string generateCircuitSource(const Rule& rule, const DeviceTuning& tuning);

}  // namespace lifesearch
