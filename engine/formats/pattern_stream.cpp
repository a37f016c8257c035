#include "engine/formats/pattern_stream.h"

#include <algorithm>
#include <format>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/formats/format_detection.h"
#include "engine/formats/format_table.h"
#include "engine/formats/line_reader.h"
#include "engine/formats/one_line.h"
#include "engine/formats/plain_entry.h"
#include "engine/formats/rle_finder.h"
#include "support/gzip.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr const char* kStandardInputName = "standard input";

std::int64_t countLineEndings(std::string_view text) {
  LineReader reader(text);
  while (!reader.isAtEnd()) reader.readLine();
  const bool hasUnterminatedLine = !text.empty() && !isOneOf(text.back(), "\r\n");
  return reader.getLineNumber() - (hasUnterminatedLine ? 1 : 0);
}

/// The first line that determines whether `text` is a list, or empty if there is none yet. A list
/// may start with a heading or some invalid entries, which are single words.
std::string_view findFirstSignificantLine(std::string_view text) {
  constexpr int kMaxInvalidEntryCount = 100;
  LineReader reader(text);
  for (int skippedCount = 0;; ++skippedCount) {
    const std::string_view line = readNextListLine(reader);
    if (line.empty() || isListEntry(line) || containsAnyOf(line, " \t$!=") ||
        skippedCount == kMaxInvalidEntryCount) {
      return line;
    }
  }
}

/// The length of `text` through its first line, if that is an apgcode or rows.
std::optional<std::size_t> findEntryLength(std::string_view text) {
  LineReader reader(text);
  if (!isListEntry(readNextListLine(reader))) return std::nullopt;
  return text.size() - reader.getRemainingText().size();
}

/// The rule in the lines above a list entry or headerless runs. It also applies to later ones.
std::optional<RuleAnnotation> findHeadingAnnotation(std::string_view text) {
  std::vector<std::string_view> headingLines;
  for (LineReader reader(text); !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (!isRleComment(line)) {
      if (findRleHeader(line)) return std::nullopt;
      if (containsAnyOf(line, "$!") || isListEntry(line)) break;
    }
    if (!line.empty()) headingLines.push_back(line);
  }
  for (const std::string_view line : headingLines) {
    if (auto annotation = findRuleAnnotation(line)) return annotation;
  }
  return std::nullopt;
}

/// True if the operand `source` is RLE, and not a mistyped file name.
bool isInlineRle(std::string_view source) {
  const std::optional<RleExtent> extent = findRle(source);
  return extent && (extent->hasHeader || source.contains('$') ||
                    (extent->isTerminated &&
                     source.find_first_not_of("0123456789bo!") == std::string_view::npos));
}

/// The format that `text` declares, or else that `fileName` implies, unless `text` contradicts it.
const Format& chooseFormat(std::string_view text, const std::string& fileName) {
  const auto throwIfUnsupported = [&](std::optional<std::string_view> description) {
    if (description) throw std::runtime_error(std::format("{} {}", fileName, *description));
  };
  throwIfUnsupported(detectUnsupportedFormat(text));
  for (const Format* format : kFormats) {
    if (format->isDeclaredBy != nullptr && format->isDeclaredBy(text)) return *format;
  }
  throwIfUnsupported(detectUnsupportedTable(text));
  const std::filesystem::path path = fileName;
  const Format& format = getFormatForPath(path);
  if (&format == &kRle) {
    const std::string_view content = trimWhitespace(text);
    const bool isPlaintext = (content.starts_with('!') && containsAnyOf(content, "\r\n")) ||
                             (!findRle(text) && looksLikeSymbolGrid(text));
    if (isPlaintext) return kPlaintext;
  }
  if (&format != &kTextWorld) return format;
  if (looksLikeSymbolGrid(text)) {
    throw AmbiguousFormatError(
        fileName +
        " is ambiguous: it is either a grid of dead and live symbols, or a text world in which "
        "every symbol is a live cell");
  }
  if (findRle(text) && containsAnyOf(text, "$") && !containsAnyOf(trimWhitespace(text), " *")) {
    throwIfUnsupported("looks like truncated RLE: it has no '!'");
  }
  for (LineReader reader(text); !reader.isAtEnd();) {
    const std::string_view line = trimWhitespace(reader.readLine());
    if (line.contains('_') && isListEntry(line)) {
      throwIfUnsupported("has apgcodes below other text; start each line of that text with '#'");
    }
    if (findRleHeader(line)) {
      throwIfUnsupported("has an RLE header inside a comment; start a new line before 'x ='");
    }
  }
  return format;
}

}  // namespace

LoadedPattern PatternText::parsePattern() const {
  const Format& format = options.format != nullptr ? *options.format : chooseFormat(text, fileName);
  LineReader reader(text, precedingLineCount, options.rule);
  reader.setInheritedAnnotation(inheritedAnnotation);
  const auto addLocation = [&](const std::exception& cause) {
    return std::format("{}, line {}: {}", fileName, reader.getLineNumber(), cause.what());
  };
  LoadedPattern loaded;
  try {
    loaded = format.readPattern(reader);
  } catch (const AmbiguousRuleError& cause) {
    throw AmbiguousRuleError(addLocation(cause));
  } catch (const std::runtime_error& cause) {
    throw std::runtime_error(addLocation(cause));
  }
  loaded.format = &format;
  if (options.patternNumber) loaded.isLossless = false;
  if (options.rule) loaded.pattern.universe.rule = *options.rule;
  if (fileName != kStandardInputName) {
    const bool isInline = text == fileName;
    loaded.pattern.fileStem = isInline ? text : std::filesystem::path(fileName).stem().string();
  }
  for (std::string& notice : loaded.notices) notice = std::format("{}: {}", fileName, notice);
  return loaded;
}

std::int64_t PatternText::getFirstLineNumber() const {
  return precedingLineCount + 1 +
         countLineEndings({text.begin(), std::ranges::find_if_not(text, isBlank)});
}

PatternStream::PatternStream(ByteStream bytes, std::string fileName, const ReadOptions& options)
    : bytes_(makeGzipReader(std::move(bytes))), fileName_(std::move(fileName)), options_(options) {}

std::string getSourceName(const std::string& source) {
  return source == "-" ? kStandardInputName : source;
}

PatternStream PatternStream::openSource(const std::string& source, const ReadOptions& options,
                                        const StreamHooks& hooks) {
  const auto addObserver = [&](ByteStream bytes) -> ByteStream {
    if (!hooks.observeBytes) return bytes;
    return [bytes = std::move(bytes), observeBytes = hooks.observeBytes] {
      std::string block = bytes();
      observeBytes(block);
      return block;
    };
  };
  if (source == "-") {
    return {addObserver(openStandardInput(hooks.stop)), kStandardInputName, options};
  }
  std::error_code ignoredError;
  const bool isRle = isInlineRle(source);
  if (std::filesystem::exists(source, ignoredError) || !(isRle || isInlinePattern(source))) {
    return {addObserver(openFile(source, hooks.stop)), source, options};
  }
  return {addObserver([text = source]() mutable { return std::exchange(text, ""); }),
          source,
          {isRle ? &kRle : &kOneLine, options.rule, options.patternNumber}};
}

PatternStream PatternStream::fromBytes(std::string_view bytes, const std::string& fileName,
                                       const ReadOptions& options) {
  const auto readNextBlock = [bytes]() mutable {
    std::string block(bytes.substr(0, kBlockBytes));
    bytes.remove_prefix(block.size());
    return block;
  };
  return {readNextBlock, fileName, options};
}

std::string_view PatternStream::getCompleteLines() const {
  return isAtEof_ ? getUnreadText() : getUnreadText().substr(0, getUnreadText().rfind('\n') + 1);
}

void PatternStream::fillBuffer() {
  buffer_.erase(0, std::exchange(readOffset_, 0));
  // The buffer is rescanned after each call, so a large one must grow geometrically to keep the
  // total time linear. A small one reads a single block, to avoid blocking on a slow writer.
  const std::size_t targetSize = buffer_.size() < kBlockBytes ? 0 : 2 * buffer_.size();
  do {
    std::string block;
    try {
      block = bytes_();
    } catch (const std::system_error&) {
      throw;  // Its message already names the file.
    } catch (const std::runtime_error& cause) {
      throw std::runtime_error(std::format("{}: {}", fileName_, cause.what()));
    }
    if (buffer_.size() + block.size() > kMaxInputBytes) {
      throw std::runtime_error(std::format("{} is over the limit of {} MiB for one pattern",
                                           fileName_, kMaxInputBytes >> 20));
    }
    isAtEof_ = block.empty();
    buffer_ += block;
  } while (!isAtEof_ && buffer_.size() < targetSize);
}

void PatternStream::readPreamble() {
  while (!isAtEof_ && getUnreadText().size() < kByteOrderMark.size()) fillBuffer();
  if (getUnreadText().starts_with(kByteOrderMark)) readOffset_ += kByteOrderMark.size();
  while (!isAtEof_ && findFirstSignificantLine(getCompleteLines()).empty()) fillBuffer();
  if (getUnreadText().empty()) throw std::runtime_error(fileName_ + " is empty");
  if (options_.format == nullptr && isListEntry(findFirstSignificantLine(getCompleteLines()))) {
    options_.format = &kOneLine;
  }
}

std::optional<std::size_t> PatternStream::findNextPatternLength() const {
  const std::string_view text = getCompleteLines();
  if (options_.format == &kOneLine) {
    LineReader reader(text);
    if (readNextListLine(reader).empty()) return std::nullopt;
    return text.size() - reader.getRemainingText().size();
  }
  if (options_.format != nullptr && options_.format != &kRle) return std::nullopt;
  if (const auto length = findEntryLength(text); length && !isFirst_) return length;
  if (!isAtEof_ && !containsAnyOf(text, "!")) return std::nullopt;
  // Search the first kLookaheadBytes first. Otherwise a line with thousands of patterns would be
  // scanned to its end once for each of them.
  constexpr std::size_t kLookaheadBytes = 8192;
  std::optional<RleExtent> extent = findRle(text.substr(0, kLookaheadBytes));
  if (!extent || extent->end > kLookaheadBytes / 2) extent = findRle(text);
  if (!extent || !(extent->isTerminated || (isAtEof_ && extent->hasHeader))) return std::nullopt;
  // The text after a file's only pattern belongs to it, since it may give the rule.
  if (const std::string_view rest = text.substr(extent->end);
      isFirst_ && !findRle(rest) && !findEntryLength(rest)) {
    return std::nullopt;
  }
  return extent->end;
}

PatternText PatternStream::consumeText(std::size_t length) {
  PatternText patternText{std::string(getUnreadText().substr(0, length)), fileName_,
                          consumedLineCount_, options_, headingAnnotation_};
  if (auto annotation = findHeadingAnnotation(patternText.text)) {
    headingAnnotation_ = std::move(annotation);
  }
  if (!std::exchange(isFirst_, false) && options_.format != &kOneLine) {
    patternText.options.format = findEntryLength(patternText.text) ? &kOneLine : &kRle;
  }
  readOffset_ += length;
  consumedLineCount_ += countLineEndings(patternText.text);
  return patternText;
}

std::optional<PatternText> PatternStream::readNextPattern() {
  if (!options_.patternNumber) return splitNextPattern();
  if (!isFirst_) return std::nullopt;
  for (std::int64_t number = 1;; ++number) {
    std::optional<PatternText> patternText = splitNextPattern();
    if (!patternText) {
      throw std::runtime_error(std::format("{} has no pattern {}; its last is pattern {}",
                                           fileName_, *options_.patternNumber, number - 1));
    }
    if (number == options_.patternNumber) return patternText;
  }
}

std::optional<PatternText> PatternStream::splitNextPattern() {
  if (isFirst_) readPreamble();
  while (true) {
    if (const std::optional<std::size_t> length = findNextPatternLength()) {
      return consumeText(*length);
    }
    if (isAtEof_) break;
    fillBuffer();
  }
  if (isFirst_) return consumeText(getUnreadText().size());
  if (findRle(getUnreadText()) && containsAnyOf(getUnreadText(), "$")) {
    throw std::runtime_error(
        std::format("{}, line {}: the last pattern is truncated: it has no '!'", fileName_,
                    consumeText(getUnreadText().size()).getFirstLineNumber()));
  }
  return std::nullopt;
}

std::optional<PatternText> PatternStream::readBufferedPattern() {
  if (isFirst_ || options_.patternNumber) return std::nullopt;
  return findNextPatternLength().transform(
      [this](std::size_t length) { return consumeText(length); });
}

std::optional<PlainEntry> PatternStream::readPlainEntry() {
  const bool allowsRle = options_.format == nullptr || options_.format == &kRle;
  const bool isList = allowsRle || options_.format == &kOneLine;
  if (isFirst_ || !isList || headingAnnotation_ || options_.patternNumber) return std::nullopt;
  const std::string_view unread = getUnreadText();
  std::size_t blankLineCount = 0;
  while (blankLineCount < unread.size() && unread[blankLineCount] == '\n') ++blankLineCount;
  const std::size_t length = measurePlainEntry(unread.substr(blankLineCount), allowsRle);
  if (length == 0) return std::nullopt;
  consumedLineCount_ += static_cast<std::int64_t>(blankLineCount);
  const PlainEntry entry{unread.substr(blankLineCount, length), consumedLineCount_};
  consumedLineCount_ += isPlainRows(entry.text) ? 1 : std::ranges::count(entry.text, '\n');
  readOffset_ += blankLineCount + length;
  return entry;
}

PatternText PatternStream::readSinglePattern() {
  PatternText first = readNextPattern().value_or(PatternText{});
  if (const std::optional<PatternText> second = readNextPattern()) {
    static_cast<void>(first.parsePattern());  // An error in the first pattern takes precedence.
    throw MultiplePatternsError(std::format("{}, line {}: {}", fileName_,
                                            second->getFirstLineNumber(), kSecondPatternMessage));
  }
  if (!options_.patternNumber) first.text += getUnreadText();  // Comments may follow the pattern.
  return first;
}

}  // namespace lifesearch
