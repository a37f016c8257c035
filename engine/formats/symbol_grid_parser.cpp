#include "engine/formats/symbol_grid_parser.h"

#include <algorithm>
#include <format>
#include <optional>
#include <utility>

#include "engine/formats/symbols.h"

namespace lifesearch {
namespace {

bool containsSymbol(std::u32string_view text) { return !std::ranges::all_of(text, isSeparator); }

/// The field delimiter of `row`, or 0 if it has none. Two adjacent ones enclose an empty cell.
char32_t detectDelimiter(std::u32string_view row) {
  if (row.contains(U';')) return U';';
  if (row.contains(U',')) return U',';
  const auto areNotTabs = [](char32_t a, char32_t b) { return a != U'\t' && b != U'\t'; };
  const bool isTabbed =
      row.contains(U'\t') && std::ranges::adjacent_find(row, areNotTabs) == row.end();
  return isTabbed ? U'\t' : 0;
}

/// One character for each cell of `row`, with 0 for an empty cell. Returns nullopt if only some of
/// the cells are separated. `row` must end with a symbol.
std::optional<std::u32string> parseRowCells(std::u32string_view row, char32_t delimiter) {
  std::u32string cells;
  std::size_t fieldCount = 0;
  bool isFieldEmpty = true;
  for (const char32_t c : row) {
    if (c == delimiter && isFieldEmpty) {
      cells += U'\0';
      ++fieldCount;
    }
    if (isSeparator(c)) {
      isFieldEmpty |= c == delimiter || delimiter == 0;
    } else {
      cells += c;
      fieldCount += std::exchange(isFieldEmpty, false) ? 1 : 0;
    }
  }
  return fieldCount <= 1 || fieldCount == cells.size() ? std::optional(cells) : std::nullopt;
}

}  // namespace

void SymbolGridParser::addLine() {
  bool hasBrackets = false;
  for (const char32_t c : normalizeCells(reader_.decodeLine())) {
    const bool isOpeningBracket = kOpeningBrackets.contains(c);
    if (!isOpeningBracket && !kClosingBrackets.contains(c)) {
      if (c == 0) {
        reader_.throwAtLine(reader_.getLineNumber(), "the text is not UTF-8; save it as UTF-8");
      }
      pendingRow_ += c;
      continue;
    }
    if (containsSymbol(pendingRow_)) addRow(pendingRow_);
    pendingRow_.clear();
    bracketDepth_ += isOpeningBracket ? 1 : -1;
    hasBrackets = true;
  }
  if (bracketDepth_ >= 2) {
    pendingRow_ += U' ';  // A row in a nested list continues until its closing bracket.
    return;
  }
  if (containsSymbol(pendingRow_) || !hasBrackets) addRow(pendingRow_);
  pendingRow_.clear();
}

void SymbolGridParser::addRow(std::u32string_view text) {
  while (!text.empty() && isSeparator(text.back())) text.remove_suffix(1);
  const char32_t delimiter = detectDelimiter(text);
  if (delimiter == 0 && firstLineWithSpaces_ == 0 && std::ranges::any_of(text, isWhiteSpace)) {
    firstLineWithSpaces_ = reader_.getLineNumber();
  }
  const std::optional<std::u32string> cells = parseRowCells(text, delimiter);
  if (!cells) {
    throw std::runtime_error(
        "a cell has several characters; between separators, each is one symbol such as 0 or 1");
  }
  if (std::max(cells->size(), rows_.size() + 1) > World::kMaxSide) {
    throw std::runtime_error(std::format("the pattern is over {} cells {}", World::kMaxSide,
                                         cells->size() > World::kMaxSide ? "wide" : "high"));
  }
  Row& row = rows_.emplace_back(Row{"", reader_.getLineNumber()});
  for (const char32_t c : *cells) row.cells += getOrAddSymbolIndex(c);
}

char SymbolGridParser::getOrAddSymbolIndex(char32_t character) {
  if (character == 0) return kNoSymbol;
  const char32_t symbol = normalizeSymbol(character);
  if (!symbols_.contains(symbol)) {
    if (symbols_.size() == 2) {
      throw std::runtime_error(
          std::format("unexpected {} after {} and {}; a grid has two symbols, such as . and O",
                      describeCharacter(character), describeCharacter(symbols_[0]),
                      describeCharacter(symbols_[1])));
    }
    symbols_ += symbol;
  }
  return static_cast<char>(symbols_.find(symbol));
}

char SymbolGridParser::findDeadSymbolIndex() {
  const auto isDeadSymbol = [](char32_t symbol) { return kDeadSymbols.contains(symbol); };
  const bool zeroIsALetter = symbols_.size() == 2 && std::ranges::all_of(symbols_, isDeadSymbol);
  const auto mayBeDead = [&](char32_t symbol) {
    return isDeadSymbol(symbol) && (symbol != U'0' || !zeroIsALetter);
  };
  const auto count = std::ranges::count_if(symbols_, mayBeDead);
  if (count == 1) {
    return static_cast<char>(std::ranges::find_if(symbols_, mayBeDead) - symbols_.begin());
  }
  if (symbols_.size() == 2) {
    throw std::runtime_error(std::format("either of {} and {} may be the dead cell; use . for it",
                                         describeCharacter(symbols_[0]),
                                         describeCharacter(symbols_[1])));
  }
  if (firstLineWithSpaces_ != 0 && symbols_ != U"1") {
    reader_.throwAtLine(
        firstLineWithSpaces_,
        "the spaces may be dead cells; write those as . or read it as a text world");
  }
  return kNoSymbol;
}

void SymbolGridParser::checkRectangle() {
  std::erase_if(rows_, [](const Row& row) { return row.cells.empty(); });
  for (const Row& row : rows_) {
    if (const std::size_t emptyIndex = row.cells.find(kNoSymbol); emptyIndex != std::string::npos) {
      reader_.throwAtLine(row.lineNumber, std::format("cell {} is empty", emptyIndex + 1));
    }
    if (row.cells.size() == rows_.front().cells.size()) continue;
    reader_.throwAtLine(row.lineNumber, std::format("this row has {} cells, but the first has {}",
                                                    row.cells.size(), rows_.front().cells.size()));
  }
}

Pattern SymbolGridParser::buildPattern() && {
  if (bracketDepth_ > 0) throw std::runtime_error("the grid is truncated: a bracket is not closed");
  while (!rows_.empty() && rows_.back().cells.empty()) rows_.pop_back();
  if (rows_.empty()) throw std::runtime_error("there are no rows of cells");
  const char deadIndex = findDeadSymbolIndex();
  // Dead cells may be omitted only if the dead symbol is '.' or an empty spreadsheet cell.
  if (deadIndex != kNoSymbol && symbols_[deadIndex] != U'.') checkRectangle();
  Pattern pattern;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    const std::string& cells = rows_[y].cells;
    pattern.growFrame({static_cast<int>(cells.size()), y + 1});
    for (int x = 0; x < std::ssize(cells); ++x) {
      if (cells[x] != deadIndex && cells[x] != kNoSymbol) pattern.addRun(x, y);
    }
  }
  return pattern;
}

}  // namespace lifesearch
