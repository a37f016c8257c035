#include "engine/plane/apgcode.h"

#include <algorithm>
#include <format>
#include <utility>

#include "engine/plane/objects.h"
#include "engine/transform.h"
#include "engine/world.h"
#include "support/text.h"

// An apgcode is "xs" and the population of a still life, or "xp" or "xq" and the period of an
// oscillator or a spaceship; then "_" and the cells. They are cut into strips five rows high, with
// "z" between strips. A column of a strip is one digit, whose lowest bit is the top cell. "w" and
// "x" are two and three empty columns, and "y" with a digit is four more than that digit.

namespace lifesearch {
namespace {

constexpr std::string_view kCodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int kStripRowCount = 5;
constexpr int kColumnDigitCount = 1 << kStripRowCount;

void writeEmptyColumns(int columnCount, std::string& code) {
  constexpr int kMaxRunLength = 4 + kCodeDigits.size() - 1;
  for (; columnCount > kMaxRunLength; columnCount -= kMaxRunLength) code += "yz";
  if (columnCount >= 4) {
    code += {'y', kCodeDigits[columnCount - 4]};
  } else if (columnCount > 0) {
    code += "0wx"[columnCount - 1];
  }
}

std::string encodeCells(Cells cells) {
  moveToOrigin(cells);
  const auto getColumnKey = [](Cell cell) {
    return std::pair(cell.getY() / kStripRowCount, cell.getX());
  };
  std::ranges::sort(cells, {}, getColumnKey);
  std::string code;
  int strip = 0;
  int x = 0;
  for (auto cell = cells.begin(); cell != cells.end(); ++x) {
    const auto column = getColumnKey(*cell);
    for (; strip < column.first; ++strip, x = 0) code += 'z';
    writeEmptyColumns(column.second - std::exchange(x, column.second), code);
    int digit = 0;
    for (; cell != cells.end() && getColumnKey(*cell) == column; ++cell) {
      digit |= 1 << (cell->getY() % kStripRowCount);
    }
    code += kCodeDigits[digit];
  }
  return code;
}

}  // namespace

std::string computeApgcode(const Cycle& cycle) {
  std::string bestCode;
  for (const Cells& phase : cycle.phases) {
    for (const Transform transform : kAllTransforms) {
      Cells cells = phase;
      for (Cell& cell : cells) cell = transform(cell, {});
      std::string code = encodeCells(std::move(cells));
      if (bestCode.empty() || code.size() < bestCode.size() ||
          (code.size() == bestCode.size() && code < bestCode)) {
        bestCode = std::move(code);
      }
    }
  }
  if (cycle.isMoving()) return std::format("xq{}_{}", cycle.getPeriod(), bestCode);
  return cycle.getPeriod() == 1 ? std::format("xs{}_{}", cycle.phases.front().size(), bestCode)
                                : std::format("xp{}_{}", cycle.getPeriod(), bestCode);
}

bool isValidApgcode(std::string_view apgcode, const Rule& rule) {
  std::optional<Cells> cells = decodeApgcode(apgcode);
  if (!cells) return false;
  const bool isStillLife = apgcode[1] == 's';
  const int number = parseNumber<int>(apgcode.substr(2, apgcode.find('_') - 2)).value_or(-1);
  if (isStillLife && number != std::ssize(*cells)) return false;
  if (cells->empty()) return isStillLife;
  std::ranges::sort(*cells, RowMajorOrder());
  const int period = isStillLife ? 1 : number;
  TileBoard board({.rule = rule});
  const std::optional<Cycle> cycle = findCycle(*cells, period, board);
  return cycle && cycle->getPeriod() == period && cycle->isMoving() == (apgcode[1] == 'q');
}

std::optional<std::vector<Cell>> decodeApgcode(std::string_view text) {
  const std::size_t separatorIndex = text.find_first_not_of("0123456789", 2);
  const bool hasPrefix = text.starts_with("xs") || text.starts_with("xp") || text.starts_with("xq");
  if (!hasPrefix || separatorIndex == 2 || separatorIndex == std::string_view::npos ||
      text[separatorIndex] != '_' ||
      text.find_first_not_of(kCodeDigits, separatorIndex + 1) != std::string_view::npos) {
    return std::nullopt;
  }
  Cells cells;
  int x = 0;
  int top = 0;
  for (std::size_t i = separatorIndex + 1; i < text.size(); ++i) {
    const int digit = static_cast<int>(kCodeDigits.find(text[i]));
    if (digit < kColumnDigitCount) {
      for (int y = 0; y < kStripRowCount; ++y) {
        if ((digit >> y & 1) != 0) cells.emplace_back(x, top + y);
      }
      ++x;
    } else if (text[i] == 'z') {
      x = 0;
      top += kStripRowCount;
    } else if (text[i] != 'y') {
      x += text[i] == 'w' ? 2 : 3;
    } else if (++i < text.size()) {
      x += 4 + static_cast<int>(kCodeDigits.find(text[i]));
    } else {
      return std::nullopt;
    }
    if (std::max(x, top) > World::kMaxSide) return std::nullopt;
  }
  moveToOrigin(cells);
  return cells;
}

}  // namespace lifesearch
