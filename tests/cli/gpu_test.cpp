#ifdef LIFESEARCH_OPENCL_FAULTS

#include <csignal>

#include "tests/support/search_cli_fixture.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;

/// Runs the program with PoCL as its only OpenCL driver.
class GpuCliTest : public SearchCliFixture {
 protected:
  /// Compiled kernels are cached, so most tests share one search.
  static constexpr const char* kSearch = "5 5 7 7 --top 3";

  [[nodiscard]] static std::string makeCommand(const std::string& args,
                                               const std::string& environment = "") {
    return "OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd " + environment + " exec lifesearch " +
           args;
  }

  [[nodiscard]] static std::string makeSearchCommand(const std::string& args,
                                                     const std::string& environment = "") {
    return makeCommand(kSearch + (" --engine gpu --device 0 " + args), environment);
  }

  [[nodiscard]] static std::string injectFault(const std::string& fault) {
    return "LD_PRELOAD=" LIFESEARCH_OPENCL_FAULTS " OPENCL_FAULT=" + fault;
  }
};

TEST_F(GpuCliTest, SLOW_GivesTheDocumentOfTheCpu) {
  EXPECT_EQ(captureStdout(makeSearchCommand("--json")), captureSearchJson(kSearch));
}

TEST_F(GpuCliTest, SLOW_SearchesTheUsersOwnSeeds) {
  ASSERT_EQ(runShell("lifesearch 4 3 9 9 --top 2000 -o list.rles").status, 0);
  for (const std::string seeds :
       {"--template '2o2b3?$2o2b3?$4b3?!'", "--mutate glider.rle --changes 2 --max-cells 6",
        "--seeds list.rles --max-cells 7", "--seeds - <list.rles"}) {
    const std::string search = seeds + " --grid 9 --top 5 --census";
    EXPECT_EQ(captureStdout(makeCommand(search + " --engine gpu --device 0 --json")),
              captureSearchJson(search));
  }
}

TEST_F(GpuCliTest, SLOW_ListsDevicesAndUsesSeveral) {
  const std::string twoDevices = "POCL_DEVICES='pthread pthread'";
  EXPECT_THAT(captureStdout(makeCommand("devices", twoDevices)),
              testing::MatchesRegex("0  CPU  [^\n]*\n1  CPU  [^\n]*\n"));
  EXPECT_EQ(captureStdout(makeCommand(kSearch + std::string(" --engine gpu --device 1,0 --json"),
                                      twoDevices)),
            captureSearchJson(kSearch));
}

TEST_F(GpuCliTest, SLOW_ShardsMoveBetweenCpuAndDevice) {
  const std::string expected = captureSearchJson(kSearch);
  ASSERT_EQ(runShell(makeSearchCommand("--shard 1/3 --checkpoint 1.json")).status, 0);
  ASSERT_EQ(runShell(makeCommand(kSearch + std::string(" --shard 3/3 --checkpoint 3.json"))).status,
            0);
  EXPECT_EQ(runShell("lifesearch merge 1.json 3.json -o both.json").status, 1);
  EXPECT_EQ(captureStdout(makeSearchCommand("--checkpoint both.json --json")), expected);
}

TEST_F(GpuCliTest, SLOW_SweepsAndEstimates) {
  const std::string sweep = "sweep --boxes 3 --grids 7..8 --json -q";
  EXPECT_EQ(captureStdout(makeCommand(sweep + " --engine gpu --device 0")),
            captureStdout("lifesearch " + sweep));
  EXPECT_THAT(captureStdout(makeSearchCommand("--estimate")), testing::StartsWith("about "));
}

TEST_F(GpuCliTest, SLOW_InterruptSavesCheckpoint) {
  Process search(
      makeCommand(kEndlessSearch + " --engine gpu --device 0 --checkpoint c.json --save-every 0.1"),
      directory);
  ASSERT_TRUE(waitUntilCovered("c.json", 0));
  search.sendSignal(SIGINT);
  EXPECT_EQ(search.wait().status, 130);
  EXPECT_THAT(captureStdout("lifesearch verify c.json"), HasSubstr("so far"));
}

TEST_F(GpuCliTest, SLOW_SuggestsGpuOnlyWhereItWouldWork) {
  const std::string args = kEndlessSearch + " --time-limit 2.5";
  EXPECT_THAT(runShell(makeCommand(args, injectFault("gpu"))).err, HasSubstr("--engine gpu"));
  EXPECT_THAT(
      runShell(makeCommand(args)).err,
      testing::AllOf(HasSubstr("will take about"), testing::Not(HasSubstr("--engine gpu"))));
}

TEST_F(GpuCliTest, SLOW_RejectsWhatCannotRun) {
  const auto expectRejected = [&](const std::string& args, int status, const std::string& cause) {
    expectFailure(makeCommand(args + " --checkpoint c.json"), status, cause);
  };
  expectRejected("3 3 --plane --engine gpu --device 0", 2, "cannot search the plane");
  expectRejected("3 3 65 9 --engine gpu --device 0", 2, "cannot search a 65x9 grid");
  expectRejected("3 3 9 9 --engine gpu --device 7", 2, "there is no device 7; use 0 to 0");
  expectRejected("3 3 9 9 --engine gpu --device 0,0", 2, "device 0 is selected twice");
  expectRejected("3 3 9 9 --engine gpu --device first", 2, "--device");
  expectRejected("3 3 9 9 --device 0", 2, "only the engine 'gpu'");
  expectRejected("3 3 9 9 --engine gpu", 1, "no OpenCL device is a GPU");
  expectFailure("OCL_ICD_VENDORS=$PWD lifesearch 3 3 9 9 --engine gpu", 1, "no OpenCL device;");
  EXPECT_THAT(listNewFiles(), testing::IsEmpty());
}

TEST_F(GpuCliTest, SLOW_FaultsGiveClearErrorsAndLoseNothing) {
  const std::string expected = captureSearchJson(kSearch);
  struct FaultCase {
    std::string fault;
    std::string cause;
    bool isLate;
  };
  for (const auto& [fault, cause, isLate] : std::vector<FaultCase>{
           {"small", "too little memory: 16 MiB", false},
           {"allocation", "it is out of memory", false},
           {"build", "its compiler rejected the kernels", false},
           {"wrong-tick", "disagrees with the CPU on seed", false},
           {"wrong-seeds", "disagrees with the CPU on the seeds of ranks", false},
           {"lost", "it failed or was lost", true},
           {"bit-flip", "disagrees with the CPU on", true}}) {
    SCOPED_TRACE(fault);

    const std::string args = " --checkpoint " + fault + ".json";
    expectFailure(makeSearchCommand(args, injectFault(fault)), 1, cause);
    EXPECT_EQ(loadResultFile(fault + ".json").partial.finishedChunks.empty(), !isLate);
    EXPECT_EQ(captureSearchJson(kSearch + args), expected);
  }
}

TEST_F(GpuCliTest, CI_ONLY_OclgrindFindsNoRaceOrInvalidAccess) {
  for (const std::string search : {"3 3 3 5 --torus --census --top 2", "9 8 9 8 --sample 20"}) {
    const ProcessResult result =
        runShell("oclgrind --data-races --uniform-writes --log findings.txt lifesearch " + search +
                 " --engine gpu --device 0 --json");
    EXPECT_EQ(result.out, captureSearchJson(search)) << result.err;
    EXPECT_EQ(readTestFile("findings.txt"), "");
  }
}

}  // namespace
}  // namespace lifesearch

#endif
