#include <benchmark/benchmark.h>

#include "search/run.h"

namespace lifesearch {
namespace {

/// A complete single-threaded search, including setup and the replay of its winners.
void benchmarkSearch(benchmark::State& state, const Problem& problem,
                     EngineKind engine = EngineKind::fast) {
  std::uint64_t seedCount = 0;
  while (state.KeepRunning()) seedCount += run(problem, {.engine = engine, .threads = 1}).seedCount;
  state.counters["seeds"] =
      benchmark::Counter(static_cast<double>(seedCount), benchmark::Counter::kIsRate);
}

#define SEARCH(name, ...) \
  BENCHMARK_CAPTURE(benchmarkSearch, name, __VA_ARGS__)->Unit(benchmark::kMillisecond)

constexpr Size kBox{5, 5};
constexpr Size kGrid{12, 12};

SEARCH(3x3_in_12x12, {.box = {3, 3}, .grid = kGrid});
SEARCH(4x4_in_12x12, {.box = {4, 4}, .grid = kGrid});
SEARCH(4x4_in_12x12_on_world, {.box = {4, 4}, .grid = kGrid}, EngineKind::world);
SEARCH(4x4_in_100x40, {.box = {4, 4}, .grid = {100, 40}});
SEARCH(5x5_in_12x12, {.box = kBox, .grid = kGrid});

SEARCH(lifespan, {.box = kBox, .grid = kGrid, .objective = kLifespan});
SEARCH(period, {.box = kBox, .grid = kGrid, .objective = kPeriod});
SEARCH(peak, {.box = kBox, .grid = kGrid, .objective = kPeak});
SEARCH(final, {.box = kBox, .grid = kGrid, .objective = kFinal});
SEARCH(rule_B36_S23, {.box = kBox, .grid = kGrid, .rule = Rule::parse("B36/S23")});
SEARCH(torus, {.box = kBox, .grid = kGrid, .border = Border::torus});
SEARCH(fate_dies, {.box = kBox, .grid = kGrid, .fate = Fate::dies});
SEARCH(period_3, {.box = kBox, .grid = kGrid, .period = 3});
SEARCH(top_100, {.box = kBox, .grid = kGrid, .top = 100});
SEARCH(census, {.box = kBox, .grid = kGrid, .census = true});

SEARCH(max_cells, {.box = {8, 8}, .grid = {20, 20}, .maxCells = 5});
SEARCH(symmetry, {.box = {12, 12}, .grid = {24, 24}, .symmetry = Symmetry::d8});
SEARCH(sample, {.box = {16, 16}, .grid = {32, 32}, .sample = 100'000});

}  // namespace
}  // namespace lifesearch
