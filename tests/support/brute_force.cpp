#include "tests/support/brute_force.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <format>
#include <ostream>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "engine/plane/plane.h"
#include "engine/tiles/tile_board.h"
#include "support/errors.h"
#include "support/text.h"
#include "tests/support/random_problem.h"
#include "tests/support/reference_plane.h"

namespace lifesearch {
namespace {

Rows flipVertically(Rows rows) {
  std::ranges::reverse(rows);
  return rows;
}

Rows flipHorizontally(Rows rows) {
  for (std::string& row : rows) std::ranges::reverse(row);
  return rows;
}

Rows transposeRows(const Rows& rows) {
  Rows columns(rows.front().size());
  for (const std::string& row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) columns[x] += row[x];
  }
  return columns;
}

/// Returns the images of `rows` that a seed with `symmetry` must equal.
std::vector<Rows> getRequiredImages(const Rows& rows, Symmetry symmetry) {
  switch (symmetry) {
    case Symmetry::c2:
      return {flipVertically(flipHorizontally(rows))};
    case Symmetry::c4:
      return {transposeRows(flipVertically(rows))};
    case Symmetry::d2Plus:
      return {flipHorizontally(rows)};
    case Symmetry::d2Minus:
      return {flipVertically(rows)};
    case Symmetry::d2Cross:
      return {transposeRows(rows)};
    case Symmetry::d4Plus:
      return {flipHorizontally(rows), flipVertically(rows)};
    case Symmetry::d4Cross:
      return {transposeRows(rows), flipVertically(flipHorizontally(rows))};
    case Symmetry::d8:
      break;
  }
  return {transposeRows(rows), flipHorizontally(rows)};
}

int countLiveCellsInRows(const Rows& rows) { return Winner{rows, {}}.countLiveCells(); }

/// Adds live cells to `rows` until it has `symmetry`.
Rows symmetrizeRows(Rows rows, Symmetry symmetry) {
  for (Rows before; before != rows;) {
    before = rows;
    for (const Rows& image : getRequiredImages(before, symmetry)) {
      for (std::size_t y = 0; y < rows.size(); ++y) {
        std::ranges::transform(rows[y], image[y], rows[y].begin(),
                               [](char a, char b) { return std::min(a, b); });
      }
    }
  }
  return rows;
}

/// Returns one of the eight images of `rows`. In `transformBits`, bit 0 flips x, bit 1 flips y and
/// bit 2 transposes.
Rows applyTransformBits(Rows rows, int transformBits) {
  if ((transformBits & 1) != 0) rows = flipHorizontally(rows);
  if ((transformBits & 2) != 0) rows = flipVertically(rows);
  return (transformBits & 4) != 0 ? transposeRows(rows) : rows;
}

/// The template or the base pattern of a mutation. Empty if every pattern of the box is a seed.
Rows getBaseRows(const Problem& problem) {
  if (problem.mutation) return problem.mutation->rows;
  return joinText(problem.seedTemplate, "").find_first_not_of('?') == std::string::npos
             ? Rows{}
             : problem.seedTemplate;
}

/// True if `cell` is marked '?', or is within two cells of the bounding box of a mutation's base.
bool isFreeCell(Cell cell, const Problem& problem) {
  if (!problem.mutation) return problem.seedTemplate[cell.getY()][cell.getX()] == '?';
  const std::vector<Cell> cells = Problem::parseSeedCells(problem.mutation->rows);
  return std::ranges::all_of(std::array{&Cell::getX, &Cell::getY}, [&](auto getCoordinate) {
    const auto [low, high] = std::ranges::minmax(cells | std::views::transform(getCoordinate));
    return (cell.*getCoordinate)() >= low - 2 && (cell.*getCoordinate)() <= high + 2;
  });
}

std::set<Rows> enumerateFlippedSeeds(const Problem& problem) {
  Rows base = getBaseRows(problem);
  for (std::string& row : base) std::ranges::replace(row, '?', '.');
  std::vector<std::pair<Rows, int>> seeds = {{base, 0}};  // With the number of flipped cells.
  for (int index = 0; index < problem.box.getArea(); ++index) {
    const Cell cell(index % problem.box.width, index / problem.box.width);
    if (!isFreeCell(cell, problem)) continue;
    for (auto [rows, flipCount] : std::vector(seeds)) {
      if (problem.mutation && flipCount == problem.mutation->maxChangeCount) continue;
      char& symbol = rows[cell.getY()][cell.getX()];
      symbol = symbol == '*' ? '.' : '*';
      seeds.emplace_back(rows, flipCount + 1);
    }
  }
  return seeds | std::views::keys | std::views::filter([&](const Rows& rows) {
           return countLiveCellsInRows(rows) <= problem.maxCells.value_or(problem.box.getArea()) &&
                  (!problem.symmetry || symmetrizeRows(rows, *problem.symmetry) == rows);
         }) |
         std::ranges::to<std::set>();
}

bool preservesProblem(int transformBits, const Problem& problem) {
  const Rows base = getBaseRows(problem);
  if (!base.empty() && applyTransformBits(base, transformBits) != base) return false;
  const bool torus = problem.border == Border::torus || problem.isOnPlane();
  if ((transformBits & 1) != 0 && !torus && (problem.grid.width - problem.box.width) % 2 != 0) {
    return false;
  }
  if ((transformBits & 2) != 0 && !torus && (problem.grid.height - problem.box.height) % 2 != 0) {
    return false;
  }
  if ((transformBits & 4) != 0 && !(problem.box.isSquare() && problem.grid.isSquare())) {
    return false;
  }
  if (problem.symmetry == Symmetry::d2Plus || problem.symmetry == Symmetry::d2Minus) {
    return (transformBits & 4) == 0;
  }
  return problem.symmetry != Symmetry::d2Cross || (transformBits & 1) == (transformBits >> 1 & 1);
}

/// Removes the empty rows and columns around the live cells. `rows` must have a live cell.
Rows cropToLiveCells(Rows rows) {
  for (int side = 0; side < 4; ++side) {
    while (!rows.back().contains('*')) rows.pop_back();
    rows = transposeRows(flipVertically(rows));
  }
  return rows;
}

std::string formatSeedLine(std::int64_t number, const Rows& rows) {
  return std::format("{} {}", number, joinText(rows, "/"));
}

bool matchesEveryQuery(const ObjectCounts& objects, const std::string& queries) {
  return std::ranges::all_of(splitWords(queries, ","), [&](std::string_view query) {
    return std::ranges::any_of(objects | std::views::keys, [&](const std::string& code) {
      return query == code || query == code.substr(0, 2) || query == code.substr(0, code.find('_'));
    });
  });
}

/// Compares every generation of `game` with every orientation of `target`.
bool reachesPattern(const Winner& game, const std::string& target, const Problem& problem) {
  constexpr int kMaxTargetPeriod = 16;
  const auto normalizeCells = [](const std::vector<Cell>& cells) {
    const Region box = computeBoundingBox(cells);
    std::set<std::pair<int, int>> points;
    for (const Cell cell : cells) points.emplace(cell.getX() - box.left, cell.getY() - box.top);
    return points;
  };
  Rows rows;
  for (const std::string_view row : splitWords(target, "/")) rows.emplace_back(row);
  std::set<std::set<std::pair<int, int>>> images;
  for (int transformBits = 0; transformBits < 8; ++transformBits) {
    images.insert(normalizeCells(Problem::parseSeedCells(applyTransformBits(rows, transformBits))));
  }
  const std::int64_t lastGeneration = game.outcome.getFate() == Fate::unsettled
                                          ? problem.maxTicks
                                          : game.outcome.lifespan + kMaxTargetPeriod;
  Plane plane(Problem::parseSeedCells(game.rows), problem.rule);
  for (std::int64_t generation = 0; generation <= lastGeneration; ++generation, plane.tick()) {
    if (plane.getPopulation() == std::ssize(*images.begin()) &&
        images.contains(normalizeCells(plane.getLiveCells()))) {
      return true;
    }
  }
  return false;
}

bool becomesPattern(const Winner& game, const std::string& code, const Problem& problem) {
  if (code != kTrafficLightCode) return game.objects == ObjectCounts{{code, 1}};
  return reachesPattern(game, "..***../......./*.....*/*.....*/*.....*/......./..***..", problem);
}

bool everHasLeadingGlider(const Rows& seed, const Problem& problem) {
  TileBoard board(problem.getUniverse());
  for (board.loadSeed(Problem::parseSeedCells(seed)); board.getGeneration() <= problem.maxTicks;
       board.tick()) {
    if (hasLeadingGliderInReference(board.getLiveCells())) return true;
  }
  return false;
}

bool passesProblemFilters(const Winner& game, const Problem& problem) {
  const Fate fate = game.outcome.getFate();
  return (problem.fate ? fate == problem.fate : fate != Fate::unsettled) &&
         (!problem.period || game.outcome.period == problem.period) &&
         (!problem.contains || matchesEveryQuery(game.objects, *problem.contains)) &&
         (!problem.becomes || becomesPattern(game, *problem.becomes, problem)) &&
         (!problem.reaches || reachesPattern(game, *problem.reaches, problem));
}

/// True if the 5x5 block around some live cell has fewer than three live cells.
bool hasCellWithFewNeighbours(const Rows& rows) {
  const std::vector<Cell> cells = Problem::parseSeedCells(rows);
  return std::ranges::any_of(cells, [&](Cell centre) {
    return std::ranges::count_if(cells, [&](Cell cell) {
             return Size{5, 5}.contains(
                 {cell.getX() - centre.getX() + 2, cell.getY() - centre.getY() + 2});
           }) < 3;
  });
}

Winner simulateOneSeed(const Rows& rows, const Problem& problem, std::int64_t maxTicks) {
  if (!problem.isOnPlane()) return {rows, playGame(problem.makeWorld(rows), maxTicks)};
  const PlaneGame game =
      playOnPlane(Problem::parseSeedCells(rows), problem.rule, problem.getPlaneLimits());
  return {rows, game.outcome, game.objects};
}

/// Seeds ordered by negated objective value, then cell count, then rows.
using RankedRows = std::set<std::tuple<std::int64_t, int, Rows>>;

std::vector<std::string> formatTopSeeds(const RankedRows& ranking, int capacity,
                                        const Problem& problem) {
  std::vector<std::string> lines;
  std::set<Rows> shown;
  for (const auto& [negatedValue, cellCount, rows] : ranking) {
    if (std::ssize(lines) == capacity) break;
    if (shown.insert(computeEquivalenceKey(rows, problem)).second) {
      lines.push_back(formatSeedLine(-negatedValue, rows));
    }
  }
  return lines;
}

}  // namespace

// Grows the set one cell at a time: each seed is a smaller one with a cell and its images added.
std::set<Rows> enumerateAllSeeds(const Problem& problem) {
  if (!getBaseRows(problem).empty()) return enumerateFlippedSeeds(problem);
  const Size box = problem.box;
  std::set<Rows> seeds = {Rows(box.height, std::string(box.width, '.'))};
  std::set<Rows> added;
  for (int cell = 0; cell < box.getArea(); ++cell, seeds.merge(added)) {
    added.clear();
    for (Rows rows : seeds) {
      if (std::exchange(rows[cell / box.width][cell % box.width], '*') == '*') continue;
      if (problem.symmetry) rows = symmetrizeRows(rows, *problem.symmetry);
      if (countLiveCellsInRows(rows) <= problem.maxCells.value_or(box.getArea())) {
        added.insert(rows);
      }
    }
  }
  return seeds;
}

Rows computeEquivalenceKey(const Rows& seed, const Problem& problem) {
  const bool isShape =
      problem.isOnPlane() && getBaseRows(problem).empty() && countLiveCellsInRows(seed) > 0;
  const Rows rows = isShape ? cropToLiveCells(seed) : seed;
  Rows minImage = rows;
  for (int transformBits = 1; transformBits < 8; ++transformBits) {
    if (isShape || preservesProblem(transformBits, problem)) {
      minImage = std::min(minImage, applyTransformBits(rows, transformBits));
    }
  }
  return minImage;
}

std::ostream& operator<<(std::ostream& out, const ComparableResult& comparable) {
  return out << std::format("covered {}, top seeds {}, census {}, unsettled {} {}, objects {}",
                            comparable.covered, comparable.topSeeds, comparable.census,
                            comparable.unsettled, comparable.firstUnsettled, comparable.objects);
}

std::ostream& operator<<(std::ostream& out, const Problem& problem) {
  out << std::format("{} {} ", problem.box.width, problem.box.height)
      << (problem.isOnPlane() ? std::format("--plane --max-ticks {}", problem.maxTicks)
                              : std::format("{} {}", problem.grid.width, problem.grid.height))
      << std::format(" --rule {} --objective {} --top {}", problem.rule.toString(),
                     problem.objective.name, problem.top);
  if (problem.contains) out << " --contains " << *problem.contains;
  if (problem.becomes) out << " --becomes " << *problem.becomes;
  if (problem.reaches) out << " --reaches " << *problem.reaches;
  if (problem.distinct) out << " --distinct";
  if (problem.objects) out << " --objects";
  if (problem.border == Border::torus) out << " --torus";
  if (problem.fate) out << " --fate " << kFateNames[std::to_underlying(*problem.fate)];
  if (problem.period) out << " --period " << *problem.period;
  if (problem.census) out << " --census";
  if (problem.maxCells) out << " --max-cells " << *problem.maxCells;
  if (problem.symmetry) {
    out << " --symmetry " << kSymmetryNames[std::to_underlying(*problem.symmetry)];
  }
  if (!problem.seedTemplate.empty()) out << " --template " << joinText(problem.seedTemplate, "/");
  if (problem.mutation) {
    out << std::format(" --mutate {} --changes {}", joinText(problem.mutation->rows, "/"),
                       problem.mutation->maxChangeCount);
  }
  if (problem.sample) out << " --sample " << *problem.sample;
  return out;
}

ComparableResult makeComparableResult(const Result& result) {
  const PartialResult& partialResult = result.partial;
  ComparableResult comparable{
      partialResult.coveredSeedCount, {}, partialResult.census, partialResult.unsettled.seedCount};
  for (const Winner& winner : result.winners) {
    comparable.topSeeds.push_back(
        formatSeedLine(result.problem.objective.computeValue(winner.outcome), winner.rows));
  }
  for (const RankedSeed& entry : partialResult.unsettled.smallestSeeds.getEntries()) {
    comparable.firstUnsettled.push_back(formatSeedLine(0, entry.rows));
  }
  for (const auto& [code, objectSeeds] : partialResult.objects) {
    comparable.objects[code] =
        formatSeedLine(objectSeeds.seedCount, objectSeeds.smallestSeed.rows) +
        std::format(" x{}", objectSeeds.occurrenceCount);
  }
  return comparable;
}

ComparableResult searchByBruteForce(const Problem& problem, std::int64_t maxTicks) {
  ComparableResult comparable;
  RankedRows qualifying;
  RankedRows unsettled;
  std::map<std::string, RankedRows> seedsByObject;
  ObjectCounts occurrenceCounts;
  std::map<ObjectCounts, RankedRows> seedsByMultiset;
  const SearchPlan plan = SeedSpace(problem).getPlan();
  for (const Rows& rows : enumerateAllSeeds(problem)) {
    ++comparable.covered;
    const Winner game = simulateOneSeed(rows, problem, maxTicks);
    const int cellCount = game.countLiveCells();
    if (game.outcome.getFate() == Fate::unsettled &&
        !(plan.skipsEscapes && everHasLeadingGlider(rows, problem)) &&
        !(plan.skipsIsolatedCells && hasCellWithFewNeighbours(rows))) {
      unsettled.emplace(0, cellCount, rows);
    }
    if (!passesProblemFilters(game, problem)) continue;
    const std::int64_t objectiveValue = problem.objective.computeValue(game.outcome);
    qualifying.emplace(-objectiveValue, cellCount, rows);
    if (problem.census) {
      ++comparable.census[problem.objective.computeScore(objectiveValue, cellCount)];
    }
    if (problem.distinct) seedsByMultiset[game.objects].emplace(-objectiveValue, cellCount, rows);
    if (!problem.objects) continue;
    for (const auto& [code, count] : game.objects) {
      seedsByObject[code].emplace(0, cellCount, rows);
      occurrenceCounts[code] += count;
    }
  }
  if (problem.distinct) qualifying.clear();
  for (const auto& [objects, seeds] : seedsByMultiset) qualifying.insert(*seeds.begin());
  comparable.topSeeds = formatTopSeeds(qualifying, problem.top, problem);
  if (!plan.chunks.levels.empty() && std::ssize(comparable.topSeeds) == problem.top) {
    const auto maxCellCount = std::ranges::count(comparable.topSeeds.back(), '*');
    std::erase_if(unsettled, [&](const auto& seed) { return std::get<1>(seed) > maxCellCount; });
  }
  comparable.unsettled = unsettled.size();
  comparable.firstUnsettled = formatTopSeeds(unsettled, UnsettledSeeds::kMaxListedCount, problem);
  for (const auto& [code, objectSeeds] : seedsByObject) {
    comparable.objects[code] =
        formatSeedLine(objectSeeds.size(), std::get<Rows>(*objectSeeds.begin())) +
        std::format(" x{}", occurrenceCounts[code]);
  }
  return comparable;
}

}  // namespace lifesearch
