#pragma once

#include <optional>
#include <string>

#include "engine/formats/pattern.h"
#include "render/images/image.h"
#include "search/results/result.h"

// Exports the seeds of a Result for other programs: the first seed of each object with --objects,
// and otherwise the winners.

namespace lifesearch {

/// Returns the best seed, with comments that state the problem and the score.
[[nodiscard]] std::optional<Pattern> makeWinningPattern(const Result& result);

/// The columns births, lifespan, period, peak, final and fate. An unsettled game has only the last.
[[nodiscard]] std::string formatOutcomeCsv(const Outcome& game);

/// The column ships, which is empty on a grid.
[[nodiscard]] std::string formatShipsCsv(const Problem& problem, const Outcome& game);

/// A header, and a row for each listed seed with its RLE.
[[nodiscard]] std::string formatResultCsv(const Result& result);

/// Returns the concatenated RLE of the listed seeds.
[[nodiscard]] std::string formatRleStream(const Result& result);

/// Each object beside its first seed, as SVG.
[[nodiscard]] Image drawResultGallery(const Result& result);

}  // namespace lifesearch
