#include <mpi.h>

#include <array>
#include <exception>
#include <format>
#include <functional>
#include <stdexcept>

#include "cli/commands/search_commands.h"
#include "cli/commands/search_runner.h"
#include "cli/diagnostics/warning.h"
#include "cli/mpi/coordinator.h"
#include "cli/mpi/worker.h"
#include "cli/program.h"

namespace lifesearch {
namespace {

void checkThreadSupport(int providedLevel) {
  if (providedLevel >= MPI_THREAD_FUNNELED) return;
  throw std::runtime_error(std::format(
      "the MPI library provides thread level {}, but MPI_THREAD_FUNNELED ({}) is required; use "
      "an MPI build with thread support, or run lifesearch with --shard",
      providedLevel, static_cast<int>(MPI_THREAD_FUNNELED)));
}

int runRankZero(int rankCount, const std::vector<std::string>& args) {
  Coordinator coordinator(rankCount - 1);
  Command command = makeSearchCommand();
  command.examples = "  mpirun -n 4 lifesearch-mpi 6 6 12 12 --checkpoint run.json\n";
  command.run = [&](const Arguments& arguments) {
    return runSearch(arguments, std::bind_front(&Coordinator::runDistributedSearch, &coordinator));
  };
  const int status = runProgram(std::array{command}, args);
  coordinator.stopWorkers();
  return status;
}

}  // namespace
}  // namespace lifesearch

int main(int argc, char** argv) {
  int threadSupport = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threadSupport);
  int rank = 0;
  int rankCount = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &rankCount);
  const std::vector<std::string> args(argv + 1, argv + argc);
  int status = 0;
  try {
    lifesearch::checkThreadSupport(threadSupport);
    if (rank == 0) {
      status = lifesearch::runRankZero(rankCount, args);
    } else {
      lifesearch::runWorker(args);
    }
  } catch (const std::exception& error) {
    // After a corrupt message or without thread support, the ranks cannot coordinate a shutdown.
    lifesearch::printWarning(error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
  return status;
}
