#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/output/run_display.h"

namespace lifesearch {

/// Owns the automatic checkpoint of a finished run until every output is written. Unless
/// removeCheckpoint() was called, the destructor keeps the file and prints how to resume from it.
class AutoCheckpointGuard {
 public:
  explicit AutoCheckpointGuard(RunDisplay& display) : display_(display) {}
  AutoCheckpointGuard(const AutoCheckpointGuard&) = delete;
  AutoCheckpointGuard& operator=(const AutoCheckpointGuard&) = delete;
  ~AutoCheckpointGuard();

  /// Returns the display's observer, extended to pass the checkpoint to this guard.
  [[nodiscard]] Observer makeObserver();

  void removeCheckpoint();

 private:
  RunDisplay& display_;
  std::optional<std::filesystem::path> path_;
  std::string recoveryMessage_;
};

}  // namespace lifesearch
