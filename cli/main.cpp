#include "cli/program.h"

int main(int argc, char** argv) {
  return lifesearch::runProgram(lifesearch::makeAllCommands(), {argv + 1, argv + argc});
}
