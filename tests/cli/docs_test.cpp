#include <gmock/gmock.h>

#include "tests/support/process.h"
#include "tests/support/table.h"

namespace lifesearch {
namespace {

struct Example {
  std::string command;
  std::string output;
};

/// The lines that start with "$ " in the page's `console` blocks, each with the lines under it.
std::vector<Example> parseExamples(const std::string& page) {
  std::vector<Example> examples;
  bool isInBlock = false;
  for (const std::string& line :
       splitAtSeparator('\n', readFile(LIFESEARCH_SOURCE_DIR "/docs/" + page))) {
    if (line.starts_with("```")) {
      isInBlock = line == "```console";
    } else if (isInBlock && line.starts_with("$ ")) {
      examples.push_back({line.substr(2), ""});
    } else if (isInBlock) {
      examples.back().output += line + '\n';
    }
  }
  return examples;
}

std::string stripTimings(const std::string& output) {
  std::string rest;
  for (const std::string& line : splitAtSeparator('\n', output)) {
    rest += (line.starts_with("time  ") ? "time" : line) + '\n';
  }
  return rest;
}

class DocsTest : public testing::TestWithParam<const char*> {};

TEST_P(DocsTest, CommandsPrintWhatThePageShows) {
  const std::vector<Example> examples = parseExamples(GetParam());
  ASSERT_FALSE(examples.empty());
  const TemporaryDirectory directory;
  for (const Example& example : examples) {
    EXPECT_EQ(stripTimings(runShellCommand("exec 2>&1; " + example.command, directory).out),
              stripTimings(example.output))
        << example.command;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, DocsTest,
                         testing::Values("questions.md", "long-runs.md", "formats.md", "viewing.md",
                                         "plane.md", "objects.md", "own-seeds.md", "sweeps.md"));

}  // namespace
}  // namespace lifesearch
