#include "search/results/replay.h"

#include <algorithm>
#include <atomic>
#include <format>
#include <functional>
#include <stdexcept>
#include <tuple>

#include "engine/tiles/grid_simulator.h"
#include "search/problem/pattern_filters.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Simulates the seeds of one problem on one thread, reusing its buffers between seeds.
class Replayer {
 public:
  Replayer(const Problem& problem, std::int64_t maxTicks, std::stop_token stop)
      : problem_(problem), maxTicks_(maxTicks), stop_(std::move(stop)) {}

  /// Uses the tiled engine, which is exact and much faster than World.
  [[nodiscard]] Winner simulateOnTiles(const RankedSeed& seed) {
    if (problem_.isOnPlane()) {
      PlaneGame game = playOnPlane(Problem::parseSeedCells(seed.rows), problem_.rule,
                                   problem_.getPlaneLimits(), stop_);
      return {seed.rows, game.outcome, std::move(game.objects)};
    }
    if (!gridSimulator_) gridSimulator_.emplace(problem_.getUniverse());
    const std::vector<Cell> cells = problem_.placeSeedCells(seed.rows);
    const std::optional<Outcome> game = gridSimulator_->simulate(cells, maxTicks_, stop_);
    if (game) return {seed.rows, *game};
    throw GameTooLong(std::format("the game of seed {}", joinText(seed.rows, "/")), maxTicks_);
  }

  /// Uses World. Also returns whether a live cell was ever in an outermost row or column.
  [[nodiscard]] std::pair<Winner, bool> simulateOnWorld(const RankedSeed& seed) const {
    const World world = problem_.makeWorld(seed.rows);
    Game game(world, {.maxTicks = maxTicks_});
    bool touchesBorder = isAtBorder(world);
    while (game.advanceGeneration()) {
      if (stop_.stop_requested()) throw Stopped{};
      touchesBorder = touchesBorder || isAtBorder(game.getWorld());
    }
    return {{seed.rows, game.getOutcome()}, touchesBorder};
  }

 private:
  static bool isAtBorder(const World& world) {
    const Region live = world.getLiveRegion();
    return !live.isEmpty() &&
           (live.left == 0 || live.top == 0 || live.right == world.getColumnCount() ||
            live.bottom == world.getRowCount());
  }

  const Problem& problem_;
  std::int64_t maxTicks_;
  std::stop_token stop_;
  std::optional<GridSimulator> gridSimulator_;
};

/// Calls `replayOne` for each index in [0, count). Threads claim indices in ascending order.
void replayInParallel(std::size_t count, const Problem& problem, ReplayOptions options,
                      const std::stop_token& stop,
                      const std::function<void(std::size_t, Replayer&)>& replayOne) {
  if (count == 0) return;
  std::atomic<std::size_t> nextIndex = 0;
  const auto runWorker = [&](const std::stop_token& workerStop) {
    Replayer replayer(problem, options.maxTicks, workerStop);
    try {
      for (std::size_t i = nextIndex++; i < count && !workerStop.stop_requested();
           i = nextIndex++) {
        replayOne(i, replayer);
      }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): finished replays stay valid.
    }
  };
  runOnThreads(
      static_cast<int>(std::min<std::size_t>(count, resolveThreadCount(options.threadCount))), stop,
      runWorker);
}

/// True if `result` may correctly list a game with `outcome` as unsettled. The releases that wrote
/// formats 1 to 3 could not prove every spaceship, nor every oscillator with a long period.
bool mayBeStoredAsUnsettled(const Result& result, const Outcome& outcome) {
  constexpr int kLastFormatWithWeakerProof = 3;
  constexpr std::int64_t kMaxAlwaysProvedPeriod = 256;
  return result.plan.formatVersion <= kLastFormatWithWeakerProof &&
         (outcome.ships > 0 || outcome.period > kMaxAlwaysProvedPeriod);
}

[[noreturn]] void throwReplayMismatch(const RankedSeed& seed, std::string_view cause) {
  throw std::runtime_error(std::format("seed {} {}", joinText(seed.rows, "/"), cause));
}

void validateReplay(const Problem& problem, const RankedSeed& rankedSeed, const Winner& winner) {
  const Objective& objective = problem.objective;
  const std::int64_t objectiveValue = objective.computeValue(winner.outcome);
  if (objectiveValue == rankedSeed.objectiveValue && passesAllFilters(problem, winner) &&
      (!rankedSeed.objects || rankedSeed.objects == winner.objects)) {
    return;
  }
  throwReplayMismatch(
      rankedSeed,
      std::format("was found with score {}, but on replay it scores {} and {}",
                  objective.computeScore(rankedSeed.objectiveValue, rankedSeed.cellCount),
                  objective.computeScore(objectiveValue, rankedSeed.cellCount),
                  winner.outcome.describeEnding()));
}

}  // namespace

void replayTopSeeds(Result& result, ReplayOptions options, const std::stop_token& stop,
                    std::size_t maxCount) {
  const Problem& problem = result.problem;
  std::vector<const RankedSeed*> topSeeds;
  for (const RankedSeed& entry : result.partial.topSeeds.getEntries()) {
    if (topSeeds.size() < maxCount) topSeeds.push_back(&entry);
  }
  std::vector<Winner>& winners = result.winners;
  winners.resize(std::max(winners.size(), topSeeds.size()));  // New elements have empty `rows`.
  const auto replayOne = [&](std::size_t index, Replayer& replayer) {
    const bool needsWorld = index == 0 && !problem.isOnPlane() && !result.touchesBorder;
    if (!winners[index].rows.empty() && !needsWorld) return;
    const RankedSeed& rankedSeed = *topSeeds[index];
    Winner winner;
    if (needsWorld) {
      std::tie(winner, result.touchesBorder) = replayer.simulateOnWorld(rankedSeed);
    } else {
      winner = replayer.simulateOnTiles(rankedSeed);
    }
    if (problem.fate == Fate::unsettled && mayBeStoredAsUnsettled(result, winner.outcome)) {
      winner = {rankedSeed.rows, {}};
    }
    validateReplay(problem, rankedSeed, winner);
    winner.index = rankedSeed.index;
    winners[index] = std::move(winner);
  };
  const auto truncateAtFirstGap = [&] {
    const auto isGap = [](const Winner& winner) { return winner.rows.empty(); };
    winners.erase(std::ranges::find_if(winners, isGap), winners.end());
  };
  try {
    replayInParallel(topSeeds.size(), problem, options, stop, replayOne);
  } catch (...) {
    truncateAtFirstGap();
    throw;
  }
  truncateAtFirstGap();
}

void replayObjectSeeds(const Result& result, ReplayOptions options, const std::stop_token& stop) {
  // One long game is often the listed seed of many objects, so each seed is replayed only once.
  std::map<RankedSeed, std::vector<std::string>> codesBySeed;
  for (const auto& [code, objectSeeds] : result.partial.objects) {
    codesBySeed[objectSeeds.smallestSeed].push_back(code);
  }
  const std::vector<std::pair<RankedSeed, std::vector<std::string>>> seedCodePairs(
      codesBySeed.begin(), codesBySeed.end());
  replayInParallel(
      seedCodePairs.size(), result.problem, options, stop, [&](std::size_t i, Replayer& replayer) {
        const auto& [seed, codes] = seedCodePairs[i];
        const Winner replayed = replayer.simulateOnTiles(seed);
        const bool passesFilters = passesAllFilters(result.problem, replayed);
        for (const std::string& code : codes) {
          if (replayed.objects.contains(code) && passesFilters) {
            continue;
          }
          throwReplayMismatch(
              seed, std::format("is listed for {}, but on replay it does not leave that object "
                                "or does not pass the filters",
                                code));
        }
      });
}

void replayUnsettledSeeds(const Result& result, ReplayOptions options) {
  const Problem& problem = result.problem;
  for (const auto& [growth, growingSeeds] : result.partial.unsettled.seedsByGrowth) {
    const std::vector<Cell> cells = Problem::parseSeedCells(growingSeeds.smallestSeed.rows);
    if (playOnPlane(cells, problem.rule, problem.getPlaneLimits()).growth != growth) {
      throwReplayMismatch(growingSeeds.smallestSeed,
                          "does not grow " + growth.describeRate() + " on replay");
    }
  }
  const std::set<RankedSeed>& listed = result.partial.unsettled.smallestSeeds.getEntries();
  const std::vector<RankedSeed> seeds(listed.begin(), listed.end());
  std::vector<Winner> games(seeds.size());
  replayInParallel(
      seeds.size(), result.problem, options, {},
      [&](std::size_t i, Replayer& replayer) { games[i] = replayer.simulateOnTiles(seeds[i]); });
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const Outcome& outcome = games[i].outcome;
    if (outcome.getFate() == Fate::unsettled) continue;
    if (!mayBeStoredAsUnsettled(result, outcome)) {
      throwReplayMismatch(seeds[i],
                          "is listed as unsettled, but on replay it " + outcome.describeEnding());
    }
    if (options.newlySettledSeeds != nullptr) options.newlySettledSeeds->push_back(games[i]);
  }
}

}  // namespace lifesearch
