#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/stopwatch.h"

// Human-readable number formatting.

namespace lifesearch {

/// "1 seed", "33,554,432 seeds"
[[nodiscard]] std::string formatCount(std::uint64_t count, std::string_view noun);

/// "512", "34M", "1.2G"
[[nodiscard]] std::string formatSiPrefix(double count);

/// "12 ms", "3.4 seconds", "25 minutes", "1.5 days"
[[nodiscard]] std::string describeDuration(Seconds duration);

/// "37.5%". Rounds down, so the result is "100%" only if `part == total`.
[[nodiscard]] std::string formatPercentage(std::uint64_t part, std::uint64_t total);

/// The same for the `fraction` of an unfinished task; capped at 99.9%.
[[nodiscard]] std::string formatPercentage(double fraction);

}  // namespace lifesearch
