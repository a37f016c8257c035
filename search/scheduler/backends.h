#pragma once

#include "search/evaluators/backend.h"
#include "search/scheduler/run_options.h"

namespace lifesearch {

[[nodiscard]] const Backend& getBackend(EngineKind kind);

[[nodiscard]] BackendOptions getBackendOptions(const RunOptions& options);

}  // namespace lifesearch
