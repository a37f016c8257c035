#pragma once

#include <string>
#include <string_view>

#include "engine/size.h"
#include "tests/support/process.h"

namespace lifesearch {

/// A shell command line that runs on a pseudo-terminal of its own, with job control.
class Terminal {
 public:
  Terminal(const std::string& commandLine, const TemporaryDirectory& directory,
           Size window = {80, 24});
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  void sendKeys(std::string_view keys) const;
  void resize(Size window) const;

  /// Waits for `text`, and returns all output from the last match to the end of this one. Throws,
  /// quoting the unmatched output, if the command exits first or prints nothing for 60 seconds.
  std::string waitForText(std::string_view text);

  /// True unless a program has turned off echo or line editing.
  [[nodiscard]] bool isInLineMode() const;

  /// Waits for the command to end. `out` is the output since the last match.
  ProcessResult wait();

 private:
  /// False once the command has ended.
  bool readMore();

  int master_;
  std::string unmatched_;
  Process process_;
};

}  // namespace lifesearch
