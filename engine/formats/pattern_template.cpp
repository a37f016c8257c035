#include "engine/formats/pattern_template.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "engine/formats/format_table.h"
#include "engine/formats/line_reader.h"
#include "engine/formats/one_line.h"
#include "engine/formats/pattern_stream.h"
#include "engine/plane/cells.h"
#include "support/text.h"

// A template is parsed twice by the ordinary readers, with its free cells alive and then dead.

namespace lifesearch {
namespace {

PatternText replaceFreeCells(PatternText patternText, char symbol) {
  std::ranges::replace(patternText.text, '?', symbol);
  return patternText;
}

PatternText readTemplateText(const std::string& source, const ReadOptions& options) {
  std::error_code ignoredError;
  const bool isRows = source.find_first_not_of("*./?") == std::string::npos;
  const bool isInline = source.contains('?') && (isRows || containsAnyOf(source, "$!")) &&
                        !std::filesystem::exists(source, ignoredError);
  if (!isInline) return PatternStream::openSource(source, options).readSinglePattern();
  return {source, source, 0, {isRows ? &kOneLine : &kRle, options.rule}};
}

const Format& chooseTemplateFormat(const PatternText& source) {
  if (source.options.format != nullptr) return *source.options.format;
  const PatternText asRows = replaceFreeCells(source, '*');
  LineReader reader(asRows.text);
  if (isListEntry(readNextListLine(reader))) return kOneLine;
  if (kRle.isDeclaredBy(replaceFreeCells(source, 'o').text) ||
      &getFormatForPath(source.fileName) == &kRle) {
    return kRle;
  }
  try {
    const Format& format = *asRows.parsePattern().format;
    // Rows of only '*' and '?' are a text world only if the file's name says so.
    const bool isPlaintext = &format == &kTextWorld && !source.text.contains(' ') &&
                             getExtension(source.fileName) != kTextWorld.name;
    return isPlaintext ? kPlaintext : format;
  } catch (const AmbiguousFormatError&) {
    return kPlaintext;
  }
}

}  // namespace

LoadedTemplate loadTemplate(const std::string& source, const ReadOptions& options) {
  PatternText patternText = readTemplateText(source, options);
  const Format* const format = &chooseTemplateFormat(patternText);
  patternText.options.format = format;
  const std::string_view gridSymbols = format == &kTextWorld ? "* " : "*.";
  const std::string_view symbols = format == &kRle ? "ob" : gridSymbols;  // Alive, then dead.
  LoadedTemplate result{replaceFreeCells(patternText, symbols[0]).parsePattern(), {}};
  const Pattern fixed = replaceFreeCells(patternText, symbols[1]).parsePattern().pattern;
  for (const Cell cell : result.loaded.pattern.cells) {
    result.isFree.push_back(!std::ranges::binary_search(fixed.cells, cell, RowMajorOrder()));
  }
  return result;
}

}  // namespace lifesearch
