#include <algorithm>
#include <format>
#include <iterator>

#include "engine/formats/format_table.h"
#include "engine/formats/line_reader.h"
#include "support/text.h"

// Life 1.06 lists the live cells. Life 1.05, which is only read, has blocks of rows instead.

namespace lifesearch {
namespace {

struct PlanePoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

PlanePoint parsePoint(const LineReader& reader, std::string_view text) {
  const std::size_t separatorIndex = std::min(text.find_first_of(" \t"), text.size());
  const auto x = parseNumber<std::int64_t>(text.substr(0, separatorIndex));
  const auto y = parseNumber<std::int64_t>(trimWhitespace(text.substr(separatorIndex)));
  constexpr std::int64_t kMaxCoordinate = std::int64_t{1} << 61;  // No sum or difference overflows.
  if (x && y && std::min(*x, *y) > -kMaxCoordinate && std::max(*x, *y) < kMaxCoordinate) {
    return {*x, *y};
  }
  if (const std::size_t invalidIndex = text.find_first_not_of("-0123456789 \t");
      invalidIndex != std::string_view::npos) {
    reader.throwInvalidCharacter(text.substr(invalidIndex),
                                 "a position is two whole numbers, such as -3 5");
  }
  throw std::runtime_error("a position is two whole numbers of up to 18 digits, such as -3 5");
}

/// Clamps `offset` to +/-Pattern::kMaxSide so that it fits an int. Larger ones are rejected anyway.
int clampOffset(std::int64_t offset) {
  return static_cast<int>(std::clamp<std::int64_t>(offset, -Pattern::kMaxSide, Pattern::kMaxSide));
}

/// Cells with 64-bit coordinates, stored as offsets from the first cell added.
class OffsetCellList {
 public:
  void addCell(PlanePoint point) {
    if (cells_.empty()) first_ = point;
    const int x = clampOffset(point.x - first_.x);
    const int y = clampOffset(point.y - first_.y);
    bounds_ = bounds_.getUnion({x, y, x + 1, y + 1});
    Pattern::checkLimits(bounds_.size(), cells_.size() + 1);
    cells_.emplace_back(x, y);
  }

  /// On a grid the cells keep their coordinates, with 0, 0 at the centre, as in Golly.
  [[nodiscard]] Pattern buildPattern(const Universe& universe) && {
    Pattern result = Pattern::fromCells(std::move(cells_));
    result.universe = universe;
    if (const std::optional<Size> grid = universe.grid) {
      result.placeOnGrid(*grid, {(grid->width / 2) + clampOffset(first_.x + bounds_.left),
                                 (grid->height / 2) + clampOffset(first_.y + bounds_.top)});
    }
    return result;
  }

 private:
  PlanePoint first_;
  std::vector<Cell> cells_;
  Region bounds_;
};

void addBlockRow(const LineReader& reader, std::string_view row, PlanePoint start,
                 OffsetCellList& cells) {
  for (std::int64_t x = 0; x < std::ssize(row); ++x) {
    if (row[x] == '*') {
      cells.addCell({start.x + x, start.y});
    } else if (row[x] != '.') {
      reader.throwInvalidCharacter(row.substr(x), "a row may contain only . and *");
    }
  }
}

bool isVersionLine(std::string_view line) {
  return toLowerCase(line) == "#life 1.05" || toLowerCase(line) == "#life 1.06";
}

enum class LifeVersion : std::uint8_t { none, blocks, list };

/// The version that the leading comments declare. A "#P" line alone implies Life 1.05.
LifeVersion detectLifeVersion(LineReader reader) {
  while (!reader.isAtEnd()) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (!line.empty() && !line.starts_with('#')) break;
    if (isVersionLine(line)) return line.ends_with('5') ? LifeVersion::blocks : LifeVersion::list;
    if (parseTagValue(line, "#P")) return LifeVersion::blocks;
  }
  return LifeVersion::none;
}

void readLifeComment(LineReader& reader, std::string_view line, LoadedPattern& loaded) {
  if (line == "#N") {
    reader.readRule("B3/S23", loaded);
  } else if (const auto rule = parseTagValue(line, "#R")) {
    reader.readRule(*rule, loaded);
  } else if (!isVersionLine(line)) {
    reader.addAnnotationText(line);
    addComment(loaded.pattern, line.substr(parseTagValue(line, "#D") ? 2 : 1));
  }
}

LoadedPattern readLife106(LineReader& reader) {
  const LifeVersion version = detectLifeVersion(reader);
  if (version == LifeVersion::none) {
    reader.readLine();
    static_cast<void>(reader.decodeLine());  // An encoding error takes precedence.
    throw std::runtime_error("the first line must be '#Life 1.06' or '#Life 1.05'");
  }
  LoadedPattern loaded;
  OffsetCellList cells;
  PlanePoint nextRow;
  bool hasCellData = false;
  while (!reader.isAtEnd()) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (line.empty()) continue;
    if (const auto corner = parseTagValue(line, "#P"); corner && version == LifeVersion::blocks) {
      nextRow = corner->empty() ? PlanePoint{} : parsePoint(reader, *corner);
    } else if (line.starts_with('#')) {
      if (hasCellData && isVersionLine(line)) throw std::runtime_error(kSecondPatternMessage);
      readLifeComment(reader, line, loaded);
    } else if (version == LifeVersion::blocks) {
      addBlockRow(reader, line, nextRow, cells);
      ++nextRow.y;
    } else {
      cells.addCell(parsePoint(reader, line));
    }
    hasCellData |= !line.starts_with('#');
  }
  reader.applyRuleAnnotations(loaded);
  loaded.pattern.assignCells(std::move(cells).buildPattern(loaded.pattern.universe));
  return loaded;
}

std::string writeLife106(const Pattern& pattern) {
  std::string text = "#Life 1.06\n";
  for (const Cell cell : pattern.cells) {
    std::format_to(std::back_inserter(text), "{} {}\n", cell.getX(), cell.getY());
  }
  return text;
}

}  // namespace

constinit const Format kLife106{.name = "lif",
                                .alternateExtension = "life",
                                .title = "Life 1.06",
                                .capabilities = {.plane = true},
                                .isDeclaredBy =
                                    [](std::string_view text) {
                                      return detectLifeVersion(LineReader(text)) !=
                                             LifeVersion::none;
                                    },
                                .readPattern = readLife106,
                                .writePattern = writeLife106};

}  // namespace lifesearch
