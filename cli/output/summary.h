#pragma once

#include <string>
#include <string_view>

#include "search/results/result.h"

// Human-readable formatting of a Result.

namespace lifesearch {

/// The best score, or "none".
[[nodiscard]] std::string describeBest(const Result& result);

/// "the best so far is 596"
[[nodiscard]] std::string describeBestSoFar(const Result& result);

/// Returns the suffix for a score that is not a proven optimum (", the best so far"), or "".
[[nodiscard]] std::string_view getScoreQualifier(const Result& result);

/// Returns "24 seeds are unsettled", or "" if no seed is. Every output of a score includes this,
/// because such a seed might have a better score.
[[nodiscard]] std::string describeUnsettledCount(const Result& result);

/// Returns "; 24 seeds are unsettled", or "" if no seed is.
[[nodiscard]] std::string formatUnsettledSuffix(const Result& result);

/// Describes the number of unsettled seeds and the first one. Requires at least one.
[[nodiscard]] std::string describeUnsettled(const Result& result);

/// "512 of 512 seeds", followed by a percentage if the search is unfinished.
[[nodiscard]] std::string describeCoverage(const Result& result);

/// A line of the summary. An empty label continues the line above.
[[nodiscard]] std::string formatSummaryLine(std::string_view label, std::string_view text);

/// Formats the winner, its outcome, the top list, the census, the objects and the coverage.
[[nodiscard]] std::string formatSummary(const Result& result, bool colour);

}  // namespace lifesearch
