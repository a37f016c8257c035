#include "search/evaluators/gpu/device_simulator.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <limits>

#include "search/evaluators/gpu/kernel_source.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// One work-item is no faster than the host, so it does not wait for a longer game. This also keeps
/// the births of a 64x64 grid below abi::kNoValue.
constexpr std::int64_t kMaxDeviceTicks = 1 << 16;

/// The first launch runs this many ticks of one word, which takes milliseconds on any device.
constexpr double kFirstLaunchWordTicks = 1 << 10;

/// FilterGame and ExactGame each have two boards, and less than this besides.
constexpr std::size_t kGameHeaderBytes = 48;

}  // namespace

DeviceSimulator::DeviceSimulator(const SeedSpace& space, const DeviceSeeds& seeds,
                                 const DeviceTuning& tuning)
    : seeds_(seeds),
      device_(seeds.device),
      tuning_(tuning),
      layout_(space, tuning.wordBitCount),
      recordWordCount_(abi::kRecordHeaderWords + seeds.wordCount),
      recordCapacity_(std::max(tuning.recordLimit, kMaxAuditCount) + tuning.workItemCount),
      histogramSize_(space.getProblem().census ? abi::kHistogramSize : 0),
      filterPass_{device_.getKernel("runFilterPass"),
                  kFirstLaunchWordTicks / layout_.getWordCount() /
                      chooseRoundTickCount(space.getProblem(), layout_)},
      exactPass_{device_.getKernel("runExactPass"), kFirstLaunchWordTicks / layout_.getWordCount()},
      digitTable_(device_.uploadBuffer(layout_.makeDigitTable(space.getEncoding()))),
      counters_(device_.allocateBuffer(sizeof(abi::Counters))),
      forwarded_(device_.allocateBuffer(sizeof(cl_uint) * seeds.capacity)),
      records_(device_.allocateBuffer(sizeof(cl_ulong) * recordWordCount_ * recordCapacity_)),
      histogram_(device_.allocateBuffer(sizeof(cl_ulong) * histogramSize_)),
      savedGames_(device_.allocateBuffer((kGameHeaderBytes + (2 * layout_.getBoardByteCount())) *
                                         tuning.workItemCount)) {
  clearHistogram();
}

std::uint64_t DeviceSimulator::simulateSeeds(const Request& request, const std::stop_token& stop) {
  assert(request.auditCount > 0 && request.auditCount <= kMaxAuditCount);
  launchCount_ = 0;
  const std::uint32_t forwardedCount =
      runPass(filterPass_, seeds_.count, request, stop).forwardedCount;
  if (forwardedCount > seeds_.count) throw device_.makeError("it reported more games than it has");
  runPass(exactPass_, forwardedCount, request, stop);
  return launchCount_;
}

abi::Counters DeviceSimulator::runPass(Pass& pass, std::uint32_t gameCount, const Request& request,
                                       const std::stop_token& stop) {
  if (gameCount == 0) return {};
  const std::uint32_t itemCount = std::min(gameCount, tuning_.workItemCount);
  const std::uint32_t auditMask = std::bit_ceil(((gameCount - 1) / request.auditCount) + 1) - 1;
  abi::PassArguments arguments{};
  arguments.gameCount = gameCount;
  arguments.claimShift = std::bit_width(4 * itemCount);
  arguments.maxTicks = std::clamp<std::int64_t>(request.maxTicks, 0, kMaxDeviceTicks);
  arguments.auditMask = auditMask;
  arguments.auditOffset = random_() & auditMask;
  arguments.recordLimit = tuning_.recordLimit;
  abi::Counters counters{};
  do {
    if (stop.stop_requested()) throw Stopped{};
    const Threshold threshold = request.getThreshold();
    arguments.minValue = std::clamp<std::int64_t>(threshold.objectiveValue, 0, abi::kNoValue);
    arguments.maxTieCells = threshold.cellCount;
    arguments.stepBudget = std::max(1.0, pass.stepBudget);
    counters.recordCount = counters.unfinishedCount = counters.blockedCount = 0;
    device_.writeBuffer(counters_, std::span(&counters, 1));
    const Stopwatch stopwatch;
    device_.launchKernel(pass.kernel, itemCount, tuning_.groupSize, arguments, seeds_.words,
                         seeds_.multiplicities, digitTable_, counters_, forwarded_, records_,
                         histogram_, savedGames_);
    const Seconds duration = stopwatch.getElapsed();
    counters = device_.readBuffer<abi::Counters>(counters_, 1).front();
    adaptStepBudget(pass, counters.unfinishedCount, duration);
    request.onRecords(readRecords(counters.recordCount));
    arguments.isResumed = 1;
    ++launchCount_;
  } while (counters.unfinishedCount > 0 || counters.blockedCount > 0);
  return counters;
}

// Only the work-items that used the whole budget count as work done. That underestimates the speed
// of the device, so a launch in which all are busy stays within the target.
void DeviceSimulator::adaptStepBudget(Pass& pass, std::uint32_t unfinishedCount,
                                      Seconds duration) const {
  constexpr double kMaxGrowthFactor = 16;
  constexpr double kMaxStepBudget = 1 << 24;
  const double speedup = tuning_.launchDuration / std::max(duration, Seconds(1e-6));
  const double busyShare = static_cast<double>(unfinishedCount) / tuning_.workItemCount;
  // One slow launch may have compiled the kernel, or waited for another program.
  const double factor = speedup < 1 ? std::max(speedup, 0.25)
                                    : std::clamp(speedup * busyShare, 1.0, kMaxGrowthFactor);
  pass.stepBudget = std::clamp(pass.stepBudget * factor, 1.0, kMaxStepBudget);
}

DeviceRecords DeviceSimulator::readRecords(std::uint32_t count) const {
  if (count > recordCapacity_) throw device_.makeError("it reported more records than it can hold");
  const std::vector words = device_.readBuffer<std::uint64_t>(records_, count * recordWordCount_);
  DeviceRecords records{std::vector<abi::RecordHeader>(count),
                        SeedBatch(static_cast<int>(seeds_.wordCount))};
  for (std::size_t i = 0; i < count; ++i) {
    const SeedBits record = std::span(words).subspan(i * recordWordCount_, recordWordCount_);
    std::memcpy(&records.headers[i], record.data(), sizeof(abi::RecordHeader));
    records.seeds.addRange(record.subspan(abi::kRecordHeaderWords), 1,
                           static_cast<int>(records.headers[i].multiplicity));
  }
  return records;
}

std::map<std::int64_t, std::uint64_t> DeviceSimulator::takeCensus() {
  const std::vector counts = device_.readBuffer<std::uint64_t>(histogram_, histogramSize_);
  clearHistogram();
  std::map<std::int64_t, std::uint64_t> census;
  for (std::int64_t score = 0; score < std::ssize(counts); ++score) {
    if (counts[score] > 0) census.emplace_hint(census.end(), score, counts[score]);
  }
  return census;
}

void DeviceSimulator::clearHistogram() {
  const std::vector<std::uint64_t> zeros(histogramSize_);
  device_.writeBuffer(histogram_, std::span(zeros));
}

}  // namespace lifesearch
