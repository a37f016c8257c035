#include "cli/commands/auto_checkpoint_guard.h"

#include <system_error>

#include "cli/diagnostics/warning.h"

namespace lifesearch {

AutoCheckpointGuard::~AutoCheckpointGuard() {
  if (path_) printWarning(recoveryMessage_);
}

Observer AutoCheckpointGuard::makeObserver() {
  Observer observer = display_.makeObserver();
  observer.leftAutoCheckpoint = [this](const std::filesystem::path& path) {
    path_ = path;
    recoveryMessage_ = "an output was not written, so the checkpoint is kept; to retry, use " +
                       display_.formatCommandLine({}, {"--checkpoint", path.string()});
  };
  return observer;
}

void AutoCheckpointGuard::removeCheckpoint() {
  std::error_code ignored;  // A leftover checkpoint is harmless.
  if (path_) std::filesystem::remove(*path_, ignored);
  path_.reset();
}

}  // namespace lifesearch
