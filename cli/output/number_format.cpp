#include "cli/output/number_format.h"

#include <algorithm>
#include <format>
#include <initializer_list>

#include "support/text.h"

namespace lifesearch {
namespace {

struct Unit {
  double size;
  std::string_view suffix;
};

/// Formats `amount` in the largest unit that gives a value of at least 1.5. `units` must ascend.
std::string formatWithUnit(double amount, std::initializer_list<Unit> units) {
  Unit best = *units.begin();
  for (const Unit unit : units) {
    if (amount >= 1.5 * unit.size) best = unit;
  }
  amount /= best.size;
  return std::format("{:.{}f}{}", amount, amount < 9.95 ? 1 : 0, best.suffix);
}

}  // namespace

std::string formatCount(std::uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", groupDigits(count), noun, count == 1 ? "" : "s");
}

std::string formatSiPrefix(double count) {
  return formatWithUnit(count, {{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}, {1e12, "T"}});
}

std::string describeDuration(Seconds duration) {
  return formatWithUnit(duration.count(), {{1e-3, " ms"},
                                           {1, " seconds"},
                                           {60, " minutes"},
                                           {3600, " hours"},
                                           {86'400, " days"},
                                           {365.25 * 86'400, " years"}});
}

std::string formatPercentage(std::uint64_t part, std::uint64_t total) {
  if (part == total) return "100%";
  return formatPercentage(static_cast<double>(part) / static_cast<double>(total));
}

std::string formatPercentage(double fraction) {
  const int tenths = std::min(999, static_cast<int>(1000 * fraction));
  return std::format("{}.{}%", tenths / 10, tenths % 10);
}

}  // namespace lifesearch
