#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/arguments.h"
#include "cli/output/status_line.h"
#include "search/scheduler/observer.h"

namespace lifesearch {

/// Reports the progress of a search or a sweep: a progress bar, an early warning if it will take
/// over a minute, and the checkpoint path.
class RunDisplay {
 public:
  /// `command` is empty for a search, or "sweep".
  RunDisplay(std::string_view command, const Arguments& arguments);

  /// The returned Observer must not outlive this object.
  [[nodiscard]] Observer makeObserver();

  /// Call this before printing other output.
  void eraseProgressBar() { statusLine_.erase(); }

  /// True if the last save of the checkpoint failed.
  [[nodiscard]] bool hasCheckpointFailed() const { return hasCheckpointFailed_; }

  /// Returns the original command line without `removedOptions` and with `addedArgs`.
  [[nodiscard]] std::string formatCommandLine(
      std::initializer_list<std::string_view> removedOptions,
      const std::vector<std::string>& addedArgs) const;

 private:
  void showProgress(const Progress& progress);
  void warnIfLong(Seconds remainingTime, const Problem& problem);
  void printAboveProgressBar(std::string_view message);

  std::string_view command_;
  const Arguments& arguments_;
  StatusLine statusLine_;
  bool hasWarned_ = false;
  bool hasCheckpointFailed_ = false;
};

/// Prints an estimate as --estimate does.
void printEstimate(const Estimate& estimate, const Arguments& arguments);

}  // namespace lifesearch
