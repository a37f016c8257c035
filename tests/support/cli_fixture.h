#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/files.h"
#include "tests/support/process.h"
#include "tests/support/world_builders.h"

namespace lifesearch {

/// Runs commands in a temporary directory that contains best.txt (the puzzle's winner) and
/// glider.rle (a glider with no grid).
class CliFixture : public testing::Test {
 protected:
  CliFixture() {
    makePuzzleWinner().save(directory / "best.txt");
    writeTestFile("glider.rle", "x = 3, y = 3\nbo$2bo$3o!\n");
  }

  void writeTestFile(const std::string& name, std::string_view bytes) {
    writeFileAtomically(directory / name, bytes);
  }
  [[nodiscard]] std::string readTestFile(const std::string& name) const {
    return readFile(directory / name);
  }

  [[nodiscard]] ProcessResult runShell(const std::string& commandLine,
                                       const std::string& input = "") const {
    return runShellCommand(commandLine, directory, input);
  }

  /// The standard output of a command that must succeed.
  [[nodiscard]] std::string captureStdout(const std::string& commandLine,
                                          const std::string& input = "") const {
    const ProcessResult processResult = runShell(commandLine, input);
    EXPECT_EQ(processResult.status, 0) << commandLine << '\n' << processResult.err;
    return processResult.out;
  }

  void expectFailure(const std::string& commandLine, int expectedStatus,
                     const std::string& expectedMessage) const {
    const ProcessResult processResult = runShell(commandLine);
    EXPECT_EQ(processResult.status, expectedStatus) << commandLine;
    EXPECT_EQ(processResult.out, "") << commandLine;
    EXPECT_THAT(processResult.err, testing::HasSubstr(expectedMessage)) << commandLine;
  }

  TemporaryDirectory directory;
};

}  // namespace lifesearch
