#include "search/evaluators/reference_evaluator.h"

#include "engine/game.h"
#include "engine/plane/glider_escape.h"
#include "engine/plane/plane_game.h"

namespace lifesearch {
namespace {

class GridReferenceEvaluator final : public BatchEvaluator {
 public:
  explicit GridReferenceEvaluator(const SeedSpace& space)
      : encoding_(space.getEncoding()),
        world_(space.getProblem().grid, space.getProblem().rule, space.getProblem().border) {}

  void evaluateBatch(const BatchContext& batch) override {
    batch.seeds.forEach([&](std::uint64_t seedIndex, SeedBits seedBits, int /*multiplicity*/) {
      world_.seed(encoding_.getLiveCells(seedBits));
      batch.results.recordOutcome(batch.getSeed(seedIndex), simulateWorld(batch));
    });
  }

 private:
  /// Returns period 0 if the game exceeds the tick limit.
  [[nodiscard]] Outcome simulateWorld(const BatchContext& batch) const try {
    Game game(world_, {.maxTicks = batch.results.getMaxTicks()});
    while (game.advanceGeneration()) batch.throwIfStopped();
    return game.getOutcome();
  } catch (const GameTooLong&) {
    return {};
  }

  const SeedEncoding& encoding_;
  World world_;
};

class PlaneReferenceEvaluator final : public BatchEvaluator {
 public:
  explicit PlaneReferenceEvaluator(const SeedSpace& space) : space_(space) {}

  void evaluateBatch(const BatchContext& batch) override {
    const Problem& problem = space_.getProblem();
    batch.seeds.forEach([&](std::uint64_t seedIndex, SeedBits seedBits, int /*multiplicity*/) {
      const std::vector<Cell> seed = space_.getEncoding().getLiveCells(seedBits);
      const PlaneLimits limits = problem.getPlaneLimits();
      PlaneGame game = playOnPlane(seed, problem.rule, limits, batch.stop);
      if (space_.getPlan().skipsEscapes && game.outcome.period == 0) {
        game.outcome = findEscapeOutcome(seed, problem.rule, limits, batch.stop);
      }
      batch.results.recordOutcome(batch.getSeed(seedIndex), game.outcome, game.objects,
                                  game.growth);
    });
  }

 private:
  const SeedSpace& space_;
};

}  // namespace

std::unique_ptr<BatchEvaluator> makeReferenceEvaluator(const SeedSpace& space) {
  if (space.getProblem().isOnPlane()) return std::make_unique<PlaneReferenceEvaluator>(space);
  return std::make_unique<GridReferenceEvaluator>(space);
}

}  // namespace lifesearch
