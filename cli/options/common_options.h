#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cli/options/arguments.h"
#include "cli/options/command.h"
#include "engine/formats/format.h"
#include "engine/universe.h"
#include "render/animation.h"

// Definitions and parsers of the options that several commands share.

namespace lifesearch {

inline constexpr Option kRuleOption{.name = "rule",
                                    .valueName = "RULE",
                                    .help = "a rule without B0, such as B36/S23 or B3/S2-i34q"};
inline constexpr Option kTorusOption{.name = "torus", .help = "join the grid's opposite edges"};
inline constexpr Option kPlaneOption{.name = "plane", .help = "simulate on the infinite plane"};
inline constexpr Option kGridOption{
    .name = "grid", .valueName = "NxM", .help = "centre the pattern in a grid N wide and M high"};
inline constexpr Option kMaxTicksOption{
    .name = "max-ticks",
    .valueName = "T",
    .help = "the limit on a game (default 1000000, or 100000 on the plane)"};
inline constexpr Option kGenerationsOption{
    .name = "generations", .valueName = "G", .help = "show G generations, and not the whole game"};
inline constexpr Option kDelayOption{.name = "delay",
                                     .valueName = "MS",
                                     .help = "milliseconds a frame (default 500, or 100 in a GIF)"};
inline constexpr Option kThreadsOption{.name = "threads",
                                       .shortName = 'j',
                                       .valueName = "T",
                                       .help = "use T threads (default: one a core)"};
inline constexpr Option kJsonOption{.name = "json", .help = "print JSON instead of the number"};
inline constexpr Option kQuietOption{
    .name = "quiet", .shortName = 'q', .help = "print only errors and notices on standard error"};

/// Returns the names of the pattern formats, followed by those of the image formats.
[[nodiscard]] std::span<const std::string_view> getOutputFormatNames();

/// Returns --to, with getOutputFormatNames() as its choices.
[[nodiscard]] Option makeOutputFormatOption();

/// Parses --rule with its suffix, --torus, --plane and --grid, which must be consistent with each
/// other and with `grid`, if set. The result has a grid only if one of them specifies it.
[[nodiscard]] Universe parseUniverseOptions(const Arguments& arguments,
                                            std::optional<Size> grid = {});

/// --max-ticks, or the default for a grid.
[[nodiscard]] std::int64_t parseMaxTicks(const Arguments& arguments);

/// Returns --threads, or 0 for one thread per core.
[[nodiscard]] int parseThreadCount(const Arguments& arguments);

/// --generations, --max-ticks and --delay.
[[nodiscard]] Animation parseAnimationOptions(const Arguments& arguments);

}  // namespace lifesearch
