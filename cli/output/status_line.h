#pragma once

#include <string_view>

#include "support/stopwatch.h"

namespace lifesearch {

/// A progress bar on standard error that is redrawn in place, and erased at the end of the scope.
/// It appears only on a terminal, and only once the work has lasted half a second.
class StatusLine {
 public:
  explicit StatusLine(bool quiet);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase(); }

  /// `completedFraction` is in [0, 1]. Redraws are rate-limited to five per second.
  void drawProgress(double completedFraction, std::string_view details);

  /// Call this before printing other output.
  void erase();

 private:
  bool enabled_;
  bool drawn_ = false;
  Stopwatch stopwatch_;
  Seconds nextDrawTime_{0.5};
};

}  // namespace lifesearch
