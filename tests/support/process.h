#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace lifesearch {

/// A new empty directory. The destructor removes it with its contents.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct ProcessResult {
  int status = 0;  ///< 128 + the signal if one killed it, as a shell reports it.
  std::string out;
  std::string err;
};

/// A shell command line, run in `directory` with the built programs first on its PATH. Begin it
/// with "exec" to signal the program itself.
class Process {
 public:
  Process(const std::string& commandLine, const TemporaryDirectory& directory,
          const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void sendSignal(int signalNumber) const;
  [[nodiscard]] std::string readStderr() const;
  ProcessResult wait();

 private:
  TemporaryDirectory streamDirectory_;
  pid_t pid_;
};

/// Runs a shell command line such as "lifesearch 3 3 12 12 -o best.txt" to its end.
ProcessResult runShellCommand(const std::string& commandLine,
                              const TemporaryDirectory& directory = {},
                              const std::string& input = "");

/// Polls until `condition` is true. Returns false after a timeout of 60 seconds.
[[nodiscard]] bool waitUntil(const std::function<bool()>& condition);

}  // namespace lifesearch
