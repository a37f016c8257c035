#include "search/evaluators/gpu/gpu_backend.h"

#include <utility>

#include "search/evaluators/gpu/gpu_evaluator.h"
#include "search/evaluators/gpu/kernel_source.h"
#include "search/evaluators/gpu/opencl_device.h"

namespace lifesearch {
namespace {

class GpuEvaluatorFactory final : public EvaluatorFactory {
 public:
  GpuEvaluatorFactory(const SeedSpace& space, BackendOptions options)
      : options_(std::move(options)), equivalence_(space) {}

  [[nodiscard]] std::unique_ptr<Evaluator> makeEvaluator(int workerIndex) override {
    const std::vector<int> devices = selectDevices(options_.devices);
    const int deviceIndex = devices[workerIndex % devices.size()];
    return makeGpuEvaluator(equivalence_, options_, deviceIndex, chooseDeviceTuning(deviceIndex));
  }

 private:
  BackendOptions options_;
  EquivalencePruner equivalence_;
};

int countGpuWorkers(const BackendOptions& options) {
  return static_cast<int>(selectDevices(options.devices).size());
}

void checkGpuSupport(const Problem& problem, const BackendOptions& options) {
  checkGpuProblem(problem);
  countGpuWorkers(options);
}

std::unique_ptr<EvaluatorFactory> makeGpuFactory(const SeedSpace& space,
                                                 const BackendOptions& options) {
  return std::make_unique<GpuEvaluatorFactory>(space, options);
}

}  // namespace

bool canRunOnGpu(const Problem& problem) try {
  checkGpuSupport(problem, {});
  return true;
} catch (const std::exception&) {
  return false;
}

constinit const Backend kGpuBackend{checkGpuSupport, countGpuWorkers, makeGpuFactory};

}  // namespace lifesearch
