#include <algorithm>
#include <format>

#include "engine/formats/format_table.h"
#include "engine/formats/symbol_grid_parser.h"
#include "engine/formats/symbols.h"
#include "support/text.h"

// Plaintext: comments, an optional size, and then a grid of two symbols.

namespace lifesearch {
namespace {

constexpr std::string_view kNameTag = "!Name:";
constexpr std::string_view kAuthorTag = "!Author:";

/// The one or two numbers of a line such as "5", "5 5", "5,5" or "5x5". Otherwise empty.
std::vector<int> parseDimensions(std::string_view line) {
  std::vector<int> dimensions;
  for (const std::string_view word : splitWords(line.substr(0, World::kMaxSide), " \t,;xX")) {
    const int dimension = parseNumber<int>(word).value_or(0);
    if (dimension < 1 || dimension > World::kMaxSide || word.starts_with('0')) return {};
    dimensions.push_back(dimension);
  }
  return dimensions.size() <= 2 ? dimensions : std::vector<int>{};
}

/// Accepts either order, because programs differ on whether the row or column count comes first.
void checkSize(const std::vector<int>& dimensions, Size frame) {
  if (std::minmax(dimensions.front(), dimensions.back()) ==
      std::minmax(frame.width, frame.height)) {
    return;
  }
  throw std::runtime_error(std::format("the grid is {}, but the size above it says {}",
                                       frame.toString(), joinText(dimensions, " by ")));
}

void readGridComment(std::string_view line, Pattern& pattern) {
  if (line.starts_with(kNameTag) && pattern.name.empty()) {
    pattern.name = trimWhitespace(line.substr(kNameTag.size()));
  } else if (line.starts_with(kAuthorTag) && pattern.author.empty()) {
    pattern.author = trimWhitespace(line.substr(kAuthorTag.size()));
  } else if (!line.starts_with('`')) {
    addComment(pattern, line.substr(1));
  }
}

/// Parses the leading lines as the size until `dimensionCount` numbers are read, then the rows.
LoadedPattern readGridBelowSize(LineReader& reader, std::size_t dimensionCount) {
  LoadedPattern loaded;
  SymbolGridParser grid(reader);
  std::vector<int> dimensions;
  while (!reader.isAtEnd()) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (isGridComment(line)) {
      if (line.starts_with(kNameTag) && grid.hasSymbols()) {
        throw std::runtime_error(kSecondPatternMessage);
      }
      reader.addAnnotationText(line);
      readGridComment(line, loaded.pattern);
    } else if (dimensions.size() < dimensionCount) {
      std::ranges::copy(parseDimensions(line), std::back_inserter(dimensions));
    } else if (!line.empty() || dimensions.empty() || grid.hasSymbols()) {
      grid.addLine();
    }
  }
  loaded.pattern.assignCells(std::move(grid).buildPattern());
  if (!dimensions.empty()) checkSize(dimensions, loaded.pattern.frame);
  return loaded;
}

/// The lines at the top that may give the size: "5 5", or "5" and "5".
std::vector<std::vector<int>> findCandidateSizeLines(LineReader reader) {
  std::vector<std::vector<int>> lines;
  for (std::size_t count = 0; count < 2 && !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (line.empty() || isGridComment(line)) continue;
    const std::vector<int> dimensions = parseDimensions(line);
    count += dimensions.size();
    if (dimensions.empty() || count > 2) break;
    lines.push_back(dimensions);
  }
  return lines;
}

LoadedPattern readGridWithOptionalSize(LineReader& reader) {
  // "10" may be a size or a row. It is a size if the grid below it has exactly that size.
  std::vector<std::vector<int>> sizeLines = findCandidateSizeLines(reader);
  for (; !sizeLines.empty(); sizeLines.pop_back()) {
    const std::size_t dimensionCount = sizeLines.size() == 2 ? 2 : sizeLines.front().size();
    if (containsAnyOf(joinText(sizeLines.back(), ""), "23456789")) {
      return readGridBelowSize(reader, dimensionCount);
    }
    try {
      LineReader trialReader = reader;
      LoadedPattern loaded = readGridBelowSize(trialReader, dimensionCount);
      if (loaded.pattern.frame.getArea() > 1) {
        reader = std::move(trialReader);
        return loaded;
      }
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): so it is a row.
    }
  }
  return readGridBelowSize(reader, 0);
}

LoadedPattern readPlaintext(LineReader& reader) {
  LoadedPattern loaded = readGridWithOptionalSize(reader);
  reader.applyRuleAnnotations(loaded);
  if (const std::optional<Size> grid = loaded.pattern.universe.grid) {
    loaded.pattern.centreOnGrid(*grid);
  }
  return loaded;
}

bool declaresPlaintext(std::string_view text) {
  for (LineReader reader(text); !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (line.starts_with(kNameTag)) return true;
    if (!line.empty() && !line.starts_with('!')) break;
  }
  return false;
}

std::string writePlaintext(const Pattern& pattern) {
  std::string text = formatCommentLine(kNameTag, pattern.getTitle());
  // A rule in a comment would otherwise be applied, or make the file ambiguous.
  const auto hasRule = [](std::string_view line) { return findRuleAnnotation(line).has_value(); };
  if (hasRule(text) || hasRule(pattern.author) || std::ranges::any_of(pattern.comments, hasRule)) {
    text += formatCommentLine("!Rule:", pattern.universe.rule.toString());
  }
  if (!pattern.author.empty()) text += formatCommentLine(kAuthorTag, pattern.author);
  for (const std::string& comment : pattern.comments) text += formatCommentLine("!", comment);
  for (const std::string& row : pattern.formatRows('O', '.')) text += row + '\n';
  return text;
}

}  // namespace

constinit const Format kPlaintext{.name = "cells",
                                  .alternateExtension = "csv",
                                  .title = "plaintext",
                                  .capabilities = {.plane = true, .frame = true, .comments = true},
                                  .maxSize = {World::kMaxSide, World::kMaxSide},
                                  .isDeclaredBy = declaresPlaintext,
                                  .readPattern = readPlaintext,
                                  .writePattern = writePlaintext};

}  // namespace lifesearch
