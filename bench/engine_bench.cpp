#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "engine/game.h"
#include "engine/plane/plane_game.h"
#include "engine/tiles/grid_simulator.h"
#include "engine/world.h"

namespace lifesearch {
namespace {

World makeSoup(Size grid) {
  std::mt19937 random(1);
  std::vector<Cell> cells;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (random() % 2 == 0) cells.emplace_back(x, y);
    }
  }
  World world(grid);
  world.seed(cells);
  return world;
}

World makeRPentomino(Size grid) {
  const int x = grid.width / 2;
  const int y = grid.height / 2;
  World world(grid);
  world.seed({{x, y - 1}, {x + 1, y - 1}, {x - 1, y}, {x, y}, {x, y + 1}});
  return world;
}

Size getGridSize(const benchmark::State& state) {
  return {static_cast<int>(state.range(0)), static_cast<int>(state.range(1))};
}

void setTickCounter(benchmark::State& state, std::int64_t ticksPerIteration) {
  state.counters["ticks"] = benchmark::Counter(static_cast<double>(ticksPerIteration),
                                               benchmark::Counter::kIsIterationInvariantRate);
}

/// Restarts every kTickCount ticks, because ticks get cheaper as the soup's density decreases.
void benchmarkTick(benchmark::State& state) {
  constexpr int kTickCount = 32;
  const World soup = makeSoup(getGridSize(state));
  while (state.KeepRunningBatch(kTickCount)) {
    World world = soup;
    for (int i = 0; i < kTickCount; ++i) world.tick();
  }
  setTickCounter(state, 1);
}

void benchmarkGame(benchmark::State& state) {
  const World seed = makeRPentomino(getGridSize(state));
  Outcome outcome;
  while (state.KeepRunning()) outcome = playGame(seed);
  setTickCounter(state, outcome.getTickCount());
}

void benchmarkGameOnTiles(benchmark::State& state) {
  const World seed = makeRPentomino(getGridSize(state));
  Outcome outcome;
  while (state.KeepRunning()) outcome = simulateOnTiles(seed, kDefaultMaxTicks);
  setTickCounter(state, outcome.getTickCount());
}

/// Includes the stabilization proof and the object census.
void benchmarkSoupOnPlane(benchmark::State& state) {
  const std::vector<Cell> seed = makeSoup(getGridSize(state)).getLiveCells();
  Outcome outcome;
  while (state.KeepRunning()) outcome = playOnPlane(seed, {}, {}).outcome;
  setTickCounter(state, outcome.getTickCount());
}

BENCHMARK(benchmarkGameOnTiles)->Args({12, 12})->Args({1024, 1024})->Unit(benchmark::kMicrosecond);
BENCHMARK(benchmarkSoupOnPlane)->Args({16, 16})->Args({256, 256})->Unit(benchmark::kMicrosecond);
BENCHMARK(benchmarkTick)->Args({12, 12})->Args({100, 40})->Args({1024, 1024});
BENCHMARK(benchmarkGame)
    ->Args({12, 12})
    ->Args({100, 40})
    ->Args({1024, 1024})
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace lifesearch
