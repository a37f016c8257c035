#include "cli/docgen/docgen.h"
#include "cli/options/arguments.h"
#include "cli/program.h"
#include "support/files.h"

// The build runs this program. It is not installed.

namespace lifesearch {
namespace {

int writeGeneratedDocs(const Arguments& arguments) {
  writeFileAtomically(arguments.getOperands()[0], generateManPage(makeAllCommands()));
  writeFileAtomically(arguments.getOperands()[1], generateBashCompletion(makeAllCommands()));
  return 0;
}

}  // namespace
}  // namespace lifesearch

int main(int argc, char** argv) {
  const lifesearch::Command command{.operands = "MAN_PAGE COMPLETION",
                                    .run = lifesearch::writeGeneratedDocs};
  return lifesearch::runProgram({&command, 1}, {argv + 1, argv + argc});
}
