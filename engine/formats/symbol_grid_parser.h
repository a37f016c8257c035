#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/line_reader.h"

namespace lifesearch {

/// Parses rows of two symbols, whether typed or exported by a spreadsheet or program. The dead
/// symbol is determined after all rows are read. Throws std::runtime_error on ambiguous input.
class SymbolGridParser {
 public:
  explicit SymbolGridParser(LineReader& reader) : reader_(reader) {}

  /// Adds the line that the reader returned last.
  void addLine();

  /// True once a line has contained a symbol.
  [[nodiscard]] bool hasSymbols() const { return !symbols_.empty(); }

  [[nodiscard]] Pattern buildPattern() &&;

 private:
  /// An empty spreadsheet cell. The other values in a row are indices into symbols_.
  static constexpr char kNoSymbol = 2;

  struct Row {
    std::string cells;
    std::int64_t lineNumber;
  };

  void addRow(std::u32string_view text);
  [[nodiscard]] char getOrAddSymbolIndex(char32_t character);
  /// The index of the dead symbol in symbols_, or kNoSymbol.
  [[nodiscard]] char findDeadSymbolIndex();
  void checkRectangle();

  LineReader& reader_;
  std::vector<Row> rows_;
  std::u32string symbols_;
  int bracketDepth_ = 0;
  std::u32string pendingRow_;
  std::int64_t firstLineWithSpaces_ = 0;  ///< Spaces before or between symbols. 0 if none.
};

}  // namespace lifesearch
