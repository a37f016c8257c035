#include "cli/output/object_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "support/text.h"

namespace lifesearch {

std::string formatObjectShare(const ObjectSeeds& object, std::uint64_t totalCount) {
  if (object.occurrenceCount == 0) return "-";
  const double percentage =
      100.0 * static_cast<double>(object.occurrenceCount) / static_cast<double>(totalCount);
  const int decimalCount = std::max(1, 1 - static_cast<int>(std::floor(std::log10(percentage))));
  return std::format("{:.{}f}%", percentage, decimalCount);
}

std::vector<std::string> formatObjectTable(const Result& result) {
  constexpr std::size_t kMaxLineWidth = 90;
  constexpr std::size_t kColumnCount = 6;
  if (result.partial.objects.empty()) return {"none"};
  using Row = std::array<std::string, kColumnCount>;
  std::vector<Row> rows = {{"object", "count", "share", "seeds", "cells", "first seed"}};
  const std::uint64_t totalCount = result.partial.countOccurrences();
  for (const auto& [code, object] : result.partial.getObjectsByFrequency()) {
    rows.push_back({nameOfObject(code, result.problem.rule),
                    object.occurrenceCount > 0 ? groupDigits(object.occurrenceCount) : "-",
                    formatObjectShare(object, totalCount), groupDigits(object.seedCount),
                    std::to_string(object.smallestSeed.cellCount),
                    joinText(object.smallestSeed.rows, "/")});
  }
  std::array<std::size_t, kColumnCount> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < kColumnCount; ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  // The seeds are omitted if they do not fit, and only then are long apgcodes truncated.
  const std::size_t numbersWidth = widths[1] + widths[2] + widths[3] + widths[4] + 8;
  const bool showsSeeds = widths[0] + numbersWidth + 2 + widths[5] <= kMaxLineWidth;
  const std::size_t nameWidth = std::min(widths[0], kMaxLineWidth - numbersWidth);
  std::vector<std::string> lines;
  for (Row& row : rows) {
    if (row[0].size() > nameWidth) row[0] = row[0].substr(0, nameWidth - 3) + "...";
    std::string& line = lines.emplace_back(std::format("{:<{}}", row[0], nameWidth));
    for (std::size_t i = 1; i + 1 < kColumnCount; ++i) {
      line += std::format("  {:>{}}", row[i], widths[i]);
    }
    if (showsSeeds) line += "  " + row.back();
  }
  return lines;
}

}  // namespace lifesearch
