#include "engine/plane/plane_game.h"

#include <format>
#include <optional>
#include <stdexcept>

#include "engine/game.h"
#include "engine/plane/stabilization_detector.h"
#include "support/errors.h"

namespace lifesearch {
namespace {

/// Reused between games, because refilling its cycle cache would cost more than most games do.
thread_local std::optional<StabilizationDetector> threadLocalDetector;

}  // namespace

void checkSettled(const PlaneGame& game) {
  if (game.outcome.getFate() != Fate::unsettled) return;
  const std::string message = "the game " + game.whyUnsettled;
  if (game.hasReachedFixedLimit) throw std::runtime_error(message);
  throw GameTooLong(message);
}

PlaneGame playOnPlane(std::span<const Cell> seed, const Rule& rule, PlaneLimits limits,
                      const std::stop_token& stop) {
  if (limits.maxTicks < 1 || limits.maxTicks > kMaxPlaneTicks) {
    throw BadArgument(std::format("a limit of {} ticks is out of range; the plane takes 1 to {}",
                                  limits.maxTicks, kMaxPlaneTicks));
  }
  if (!threadLocalDetector || threadLocalDetector->getRule() != rule) {
    threadLocalDetector.emplace(rule);
  }
  StabilizationDetector& detector = *threadLocalDetector;
  const Outcome outcome = detector.simulate(seed, limits, stop);
  if (outcome.getFate() != Fate::unsettled) return {outcome, detector.countObjects(), ""};
  PlaneGame game = detector.describeUnsettledGame();
  game.growth = detector.getGrowthObservation().growth;
  if (game.growth) game.whyUnsettled += ", and rises " + game.growth->describeRate();
  return game;
}

}  // namespace lifesearch
