#pragma once

#include "cli/options/arguments.h"
#include "cli/options/command.h"
#include "search/problem/problem.h"
#include "search/results/replay.h"
#include "search/scheduler/run_options.h"

// The options of a search, and the plain structs that they are parsed into.

namespace lifesearch {

inline constexpr std::string_view kSearchOperands = "X Y [N M]";

/// A sweep takes its sizes as lists, so it has no --plane. It also lacks --shard and --sample-for.
enum class SearchMode : std::uint8_t { single, sweep };

/// The options that buildProblem() reads.
[[nodiscard]] OptionGroup makeProblemOptionGroup(SearchMode mode = SearchMode::single);
[[nodiscard]] OptionGroup makeSeedOptionGroup(SearchMode mode = SearchMode::single);

/// The options that parseRunOptions() reads.
[[nodiscard]] OptionGroup makeRunOptionGroup();
[[nodiscard]] OptionGroup makeLongRunOptionGroup();

/// Returns a problem template: the fields that do not depend on the box and grid sizes.
/// `fileRule` is the rule of the user's own seeds, with any override applied.
[[nodiscard]] Problem parseProblemOptions(const Arguments& arguments,
                                          std::optional<Rule> fileRule = {});

/// Completes and validates `problemTemplate` for `box` and `grid`. An empty `grid` is the plane.
[[nodiscard]] Problem buildProblem(const Arguments& arguments, Problem problemTemplate, Size box,
                                   Size grid);

/// The same, with the sizes taken from the operands X Y N M, or X Y and --plane, or with
/// the user's own seeds.
[[nodiscard]] Problem buildProblem(const Arguments& arguments);

[[nodiscard]] RunOptions parseRunOptions(const Arguments& arguments);

/// For the commands that replay saved results.
[[nodiscard]] OptionGroup makeReplayOptionGroup();
[[nodiscard]] ReplayOptions parseReplayOptions(const Arguments& arguments);

}  // namespace lifesearch
