#include "tests/support/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <format>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "support/files.h"
#include "support/text.h"

namespace lifesearch {

TemporaryDirectory::TemporaryDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "lifesearch-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(const std::string& commandLine, const TemporaryDirectory& directory,
                 const std::string& input) {
  std::ofstream(streamDirectory_ / "in") << input;
  std::ofstream(streamDirectory_ / "err").close();
  const std::string script = std::format(
      "cd {} && exec <in >out 2>err && cd {} && PATH={}:$PATH || exit 99\n{}",
      quoteForShell(streamDirectory_.getPath().string()),
      quoteForShell(directory.getPath().string()),
      quoteForShell(std::filesystem::path(LIFESEARCH_PROGRAM).parent_path().string()), commandLine);
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ > 0) return;
  // The tests may themselves run in the background, where these are ignored.
  for (const int signalNumber : {SIGINT, SIGHUP}) {
    static_cast<void>(std::signal(signalNumber, SIG_DFL));
  }
  execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  _exit(127);
}

Process::~Process() {
  if (pid_ == 0) return;
  sendSignal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::sendSignal(int signalNumber) const {
  if (pid_ != 0) kill(pid_, signalNumber);
}

std::string Process::readStderr() const { return readFile(streamDirectory_ / "err"); }

ProcessResult Process::wait() {
  int status = 0;
  waitpid(pid_, &status, 0);
  pid_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          readFile(streamDirectory_ / "out"), readStderr()};
}

ProcessResult runShellCommand(const std::string& commandLine, const TemporaryDirectory& directory,
                              const std::string& input) {
  return Process(commandLine, directory, input).wait();
}

bool waitUntil(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 1min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

}  // namespace lifesearch
