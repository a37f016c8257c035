#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "search/serialization/document.h"
#include "tests/support/cli_fixture.h"

namespace lifesearch {

/// A search too large to finish. Its first chunks complete quickly, because it builds no
/// equivalence pruning tables.
inline const std::string kEndlessSearch = "7 7 7 7 --objective peak -j1";

/// Runs searches in a temporary directory and reads their output files.
class SearchCliFixture : public CliFixture {
 protected:
  [[nodiscard]] bool fileExists(const std::string& name) const {
    return std::filesystem::exists(directory / name);
  }

  /// Excludes the files that CliFixture creates.
  [[nodiscard]] std::set<std::string> listNewFiles() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(directory.getPath())) {
      names.insert(entry.path().filename());
    }
    names.erase("best.txt");
    names.erase("glider.rle");
    return names;
  }

  [[nodiscard]] Result loadResultFile(const std::string& name) const {
    return loadResult(directory / name);
  }

  /// Waits until the checkpoint `name` covers more than `seedCount` seeds. False on timeout.
  [[nodiscard]] bool waitUntilCovered(const std::string& name, std::uint64_t seedCount) const {
    return waitUntil([&] {
      return fileExists(name) && loadResultFile(name).partial.coveredSeedCount > seedCount;
    });
  }

  /// Returns the --json output of an uninterrupted run of `search`.
  [[nodiscard]] std::string captureSearchJson(const std::string& search) const {
    return captureStdout("lifesearch --json " + search);
  }
};

}  // namespace lifesearch
