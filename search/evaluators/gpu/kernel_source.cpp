#include "search/evaluators/gpu/kernel_source.h"

#include <algorithm>
#include <array>
#include <format>
#include <string_view>
#include <utility>

#include "search/evaluators/gpu/circuit_source.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

// NOLINTBEGIN(*-c-arrays)
// clang-format off
constexpr char kPreludeSource[] = {
#embed "kernels/interface.cl" suffix(,)
#embed "kernels/common.cl" suffix(, 0)
};
constexpr char kPassesSource[] = {
#embed "kernels/board.cl" suffix(,)
#embed "kernels/objective.cl" suffix(,)
#embed "kernels/pass.cl" suffix(,)
#embed "kernels/filter_pass.cl" suffix(,)
#embed "kernels/exact_pass.cl" suffix(, 0)
};
constexpr char kExhaustiveSeedsSource[] = {
#embed "kernels/exhaustive_seeds.cl" suffix(, 0)
};
constexpr char kRandomSeedsSource[] = {
#embed "kernels/random_seeds.cl" suffix(, 0)
};
// clang-format on
// NOLINTEND(*-c-arrays)

using ObjectiveMacro = std::pair<Objective, std::string_view>;
constexpr std::array kObjectiveMacros = {ObjectiveMacro{kBirths, "OBJECTIVE_BIRTHS"},
                                         ObjectiveMacro{kLifespan, "OBJECTIVE_LIFESPAN"},
                                         ObjectiveMacro{kPeriod, "OBJECTIVE_PERIOD"},
                                         ObjectiveMacro{kPeak, "OBJECTIVE_PEAK"},
                                         ObjectiveMacro{kFinal, "OBJECTIVE_FINAL"},
                                         ObjectiveMacro{kFewestCells, "OBJECTIVE_FEWEST_CELLS"}};

std::string_view getObjectiveMacro(const Objective& objective) {
  const auto* const found = std::ranges::find(kObjectiveMacros, objective, &ObjectiveMacro::first);
  if (found != kObjectiveMacros.end()) return found->second;
  throw BadArgument(std::format("the engine 'gpu' does not have the objective {}", objective.name));
}

/// About the number of instructions in a tick, in units of one word under B3/S23.
int estimateTickSize(const Problem& problem, const BoardLayout& layout) {
  return layout.getWordCount() * (problem.rule.isTotalistic() ? 1 : 4);
}

std::string defineMacro(std::string_view name, const auto& value) {
  return std::format("#define {} {}\n", name, value);
}

std::string defineBoardMacros(const Problem& problem, const BoardLayout& layout) {
  // Unrolled, a board is in registers. A larger one would spill, and take long to compile.
  constexpr int kMaxUnrolledSize = 128;
  const bool isUnrolled = estimateTickSize(problem, layout) <= kMaxUnrolledSize;
  return std::format("typedef {} Word;\n", layout.wordBitCount == 32 ? "uint" : "ulong") +
         defineMacro("UNROLL", isUnrolled ? R"(_Pragma("unroll"))" : "") +
         defineMacro("WIDTH", problem.grid.width) + defineMacro("HEIGHT", problem.grid.height) +
         defineMacro("IS_TORUS", problem.border == Border::torus) +
         defineMacro("ROW_WORDS", layout.rowWordCount) +
         defineMacro("COLUMN_WORDS", layout.columnWordCount) +
         defineMacro("FIELD_STRIDE", layout.fieldStride) +
         defineMacro("FIELD_STARTS", std::format("((Word){:#x})", layout.getFieldStarts())) +
         defineMacro("HAS_SEPARATORS", layout.hasSeparators) +
         defineMacro("FIRST_BOX_WORD", layout.firstBoxWord) +
         defineMacro("BOX_WORD_COUNT", layout.boxWordCount) +
         defineMacro("DIGIT_BITS", layout.digitBitCount) +
         defineMacro("DIGIT_COUNT", layout.digitCount) +
         defineMacro("ROUND_TICKS", chooseRoundTickCount(problem, layout));
}

std::string defineSearchMacros(const EquivalencePruner& equivalence) {
  const Problem& problem = equivalence.getSpace().getProblem();
  const SeedEncoding& encoding = equivalence.getSpace().getEncoding();
  return defineMacro("OBJECTIVE", getObjectiveMacro(problem.objective)) +
         defineMacro("FATE_MASK", problem.fate ? 1 << std::to_underlying(*problem.fate) : 7) +
         defineMacro("REQUIRED_PERIOD", problem.period.value_or(0)) +
         defineMacro("HAS_CENSUS", problem.census) +
         defineMacro("HAS_PRUNING", equivalence.isEnabled()) +
         defineMacro("CONVERGENCE_TICKS", PruningPlan::kConvergenceTicks) +
         defineMacro("EDGE_COUNT", equivalence.getEdgeTables().size()) +
         defineMacro("SEED_BITS", encoding.getBitCount()) +
         defineMacro("SEED_WORDS", encoding.getWordCount());
}

std::string getGeneratorSource(const Ranking& ranking) {
  if (const auto* const orbits = std::get_if<OrbitRanking>(&ranking)) {
    return defineMacro("GROUP_ORDER", orbits->group.size()) + kExhaustiveSeedsSource;
  }
  return std::holds_alternative<RandomRanking>(ranking) ? kRandomSeedsSource : "";
}

}  // namespace

void checkGpuProblem(const Problem& problem) {
  constexpr Size kMaxGrid{64, 64};
  if (problem.isOnPlane()) {
    throw BadArgument(
        "the engine 'gpu' cannot search the plane, since each of its games has a fixed amount of "
        "memory; use the engine 'fast'");
  }
  if (!problem.grid.fitsIn(kMaxGrid)) {
    throw BadArgument(std::format(
        "the engine 'gpu' cannot search a {} grid, since each of its games must fit in {} cells of "
        "private memory; use the engine 'fast'",
        problem.grid.toString(), kMaxGrid.toString()));
  }
  static_cast<void>(getObjectiveMacro(problem.objective));
}

// A longer round checks less often, but runs further past the end of a game.
int chooseRoundTickCount(const Problem& problem, const BoardLayout& layout) {
  const int tickSize = estimateTickSize(problem, layout);
  if (tickSize > 32) return 2;
  return tickSize > 12 ? 4 : 6;
}

std::string generateKernelSource(const EquivalencePruner& equivalence, const DeviceTuning& tuning) {
  const SeedSpace& space = equivalence.getSpace();
  const Problem& problem = space.getProblem();
  return defineMacro("GROUP_SIZE", tuning.groupSize) +
         defineMacro("USES_INLINE_PTX", tuning.usesInlinePtx ? 1 : 0) +
         defineBoardMacros(problem, BoardLayout(space, tuning.wordBitCount)) +
         defineSearchMacros(equivalence) + kPreludeSource +
         generateCircuitSource(problem.rule, tuning) + kPassesSource +
         getGeneratorSource(space.getSource().getRanking());
}

}  // namespace lifesearch
