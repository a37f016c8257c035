#include "search/serialization/checkpoint_guard.h"

#include <filesystem>
#include <format>
#include <fstream>
#include <optional>
#include <stdexcept>

#include "search/problem/description.h"
#include "search/serialization/document.h"
#include "support/file_lock.h"
#include "support/files.h"

namespace lifesearch {
namespace {

/// True if the first 1024 bytes contain `"complete": true`. This avoids parsing a long top list.
bool hasCompleteFlag(const std::string& path) {
  std::string prefix(1024, ' ');
  std::ifstream(path).read(prefix.data(), std::ssize(prefix));
  return prefix.starts_with('{') && prefix.contains(R"("complete": true)");
}

}  // namespace

void checkSafeToOverwrite(const std::string& path, const ProblemSequence& superseded) {
  if (!std::filesystem::is_regular_file(path) || isStream(path)) return;
  const FileLock lock(path);
  if (hasCompleteFlag(path)) return;
  std::optional<Problem> unfinishedProblem;
  bool hasOtherProblems = false;
  try {
    ResultReader reader(path);
    const bool isSweepShard = reader.getSweepShard().has_value();
    std::size_t index = 0;  // A sweep saves its results in order.
    while (const std::optional<Result> result = reader.readNext()) {
      if (!unfinishedProblem && (isSweepShard || !result->isFinished())) {
        unfinishedProblem = result->problem;
      }
      index = superseded.findIndex(result->problem, index);
      hasOtherProblems = index == superseded.size();
      if (unfinishedProblem && hasOtherProblems) break;
    }
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): not a checkpoint.
  }
  if (!unfinishedProblem || !hasOtherProblems) return;
  throw std::runtime_error(
      std::format("'{}' is the checkpoint of an unfinished search ({}); choose another name, or "
                  "remove the file",
                  path, describeProblem(*unfinishedProblem)));
}

}  // namespace lifesearch
