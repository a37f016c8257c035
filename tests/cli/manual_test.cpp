#include <format>

#include "support/text.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/table.h"
#include "tests/support/terminal.h"

namespace lifesearch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string getQuotedBuildPath(const std::string& name) {
  return quoteForShell(std::filesystem::path(LIFESEARCH_PROGRAM).replace_filename(name).string());
}

class ManualTest : public CliFixture {
 protected:
  /// The command line that an interactive bash holds after `typed` and a tab.
  std::string completeInBash(const std::string& typed) {
    Terminal bash("HISTFILE= INPUTRC=/dev/null bash --norc", directory);
    bash.sendKeys(
        std::format("source {}; PS1='ready''> '\n", getQuotedBuildPath("lifesearch.bash")));
    bash.waitForText("ready> ");
    bash.sendKeys(typed + "\t'\x01printf %s '\x05 >line; exit\n");  // Ctrl-A and Ctrl-E.
    EXPECT_EQ(bash.wait().status, 0);
    return readTestFile("line");
  }
};

TEST_F(ManualTest, ManPageRendersWithoutWarnings) {
  const ProcessResult man =
      runShell("MANWIDTH=100 man --warnings=w -l " + getQuotedBuildPath("lifesearch.1"));
  EXPECT_EQ(man.status, 0);
  EXPECT_THAT(man.err, IsEmpty());
  EXPECT_THAT(man.out, AllOf(HasSubstr("EXIT STATUS"), HasSubstr("births, lifespan, period"),
                             Not(HasSubstr("\\"))));
}

TEST_F(ManualTest, ManPageHasTheExamplesUsageAndOptionsOfEveryHelp) {
  const std::string page =
      captureStdout("LC_ALL=C MANWIDTH=200 man -l " + getQuotedBuildPath("lifesearch.1"));
  const std::string helps = captureStdout(
      "for command in '' $(lifesearch --help | grep -oP '^  (?!lifesearch)\\K[a-z]+'); do"
      "  lifesearch $command --help | grep -oP '^(  |Usage: )\\Klifesearch.*|--[a-z-]+';"
      "done");
  ASSERT_THAT(helps, AllOf(HasSubstr("lifesearch verify FILE..."), HasSubstr("--boxes")));
  for (const std::string& line : splitAtSeparator('\n', helps)) EXPECT_THAT(page, HasSubstr(line));
}

TEST_F(ManualTest, BashCompletesCommandsAndTheirOwnOptions) {
  EXPECT_EQ(completeInBash("lifesearch conv"), "lifesearch convert ");
  EXPECT_EQ(completeInBash("lifesearch 3 3 12 12 --cen"), "lifesearch 3 3 12 12 --census ");
  EXPECT_EQ(completeInBash("lifesearch sweep --box"), "lifesearch sweep --boxes ");
  EXPECT_EQ(completeInBash("lifesearch score --box"), "lifesearch score --box");
}

TEST_F(ManualTest, BashCompletesChoices) {
  EXPECT_EQ(completeInBash("lifesearch --objective li"), "lifesearch --objective lifespan ");
  EXPECT_EQ(completeInBash("lifesearch --symmetry C1"), "lifesearch --symmetry C1 ");
  EXPECT_EQ(completeInBash("lifesearch --to cs"), "lifesearch --to csv ");
  EXPECT_EQ(completeInBash("lifesearch --engine=w"), "lifesearch --engine=world ");
}

TEST_F(ManualTest, BashCompletesFilesOnlyForPathArguments) {
  writeTestFile("two words.rle", "");
  EXPECT_EQ(completeInBash("lifesearch score --torus gl"), "lifesearch score --torus glider.rle ");
  EXPECT_EQ(completeInBash("lifesearch 3 3 12 12 -o tw"),
            "lifesearch 3 3 12 12 -o two\\ words.rle ");
  EXPECT_EQ(completeInBash("lifesearch score --grid gl"), "lifesearch score --grid gl");
  EXPECT_EQ(completeInBash("lifesearch 3 3 gl"), "lifesearch 3 3 gl");
}

}  // namespace
}  // namespace lifesearch
