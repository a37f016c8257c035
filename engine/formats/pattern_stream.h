#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/formats/format.h"
#include "engine/formats/rule_annotation.h"
#include "support/files.h"

namespace lifesearch {

/// The unparsed text of one pattern from a file. Any thread may parse it.
struct PatternText {
  std::string text;
  std::string fileName;
  std::int64_t precedingLineCount = 0;  ///< The lines of the file before `text`.
  ReadOptions options{};
  std::optional<RuleAnnotation> inheritedAnnotation{};  ///< From a heading earlier in the file.

  /// Throws like readPattern().
  [[nodiscard]] LoadedPattern parsePattern() const;

  /// The line number in the file of the first non-blank line of `text`.
  [[nodiscard]] std::int64_t getFirstLineNumber() const;
};

/// See engine/formats/plain_entry.h. `text` is valid until the stream's next read.
struct PlainEntry {
  std::string_view text;
  std::int64_t precedingLineCount = 0;
};

struct StreamHooks {
  /// If set, it receives every byte that is read, before decompression.
  std::function<void(std::string_view)> observeBytes{};
  std::stop_token stop{};  ///< Makes a read throw Stopped.
};

/// The name of the operand `source` in messages.
[[nodiscard]] std::string getSourceName(const std::string& source);

/// Splits a file into patterns incrementally, and buffers little more than one at a time. An RLE
/// file can contain any number of patterns, as can a list with an apgcode or rows on each line.
class PatternStream {
 public:
  /// `source` is as for loadPattern().
  [[nodiscard]] static PatternStream openSource(const std::string& source,
                                                const ReadOptions& options,
                                                const StreamHooks& hooks = {});

  /// `bytes` must outlive the stream.
  [[nodiscard]] static PatternStream fromBytes(std::string_view bytes, const std::string& fileName,
                                               const ReadOptions& options);

  /// Returns nullopt after the last pattern. Throws std::runtime_error if the file is empty, if a
  /// read fails, or if one pattern exceeds kMaxInputBytes.
  [[nodiscard]] std::optional<PatternText> readNextPattern();

  /// Like readNextPattern(), but returns nullopt if it would have to read more input.
  [[nodiscard]] std::optional<PatternText> readBufferedPattern();

  /// A much faster readBufferedPattern(), which returns nullopt unless the next pattern is plain.
  [[nodiscard]] std::optional<PlainEntry> readPlainEntry();

  /// The whole file. Throws like readNextPattern(), and also if there is a second pattern.
  [[nodiscard]] PatternText readSinglePattern();

 private:
  PatternStream(ByteStream bytes, std::string fileName, const ReadOptions& options);

  [[nodiscard]] std::string_view getUnreadText() const {
    return std::string_view(buffer_).substr(readOffset_);
  }
  /// The unread text, without an incomplete last line.
  [[nodiscard]] std::string_view getCompleteLines() const;
  void fillBuffer();
  void readPreamble();
  /// Like readNextPattern(), but ignores ReadOptions::patternNumber.
  [[nodiscard]] std::optional<PatternText> splitNextPattern();
  /// The length of the next pattern's text, if its end is known to be in the buffer.
  [[nodiscard]] std::optional<std::size_t> findNextPatternLength() const;
  [[nodiscard]] PatternText consumeText(std::size_t length);

  ByteStream bytes_;
  std::string fileName_;
  ReadOptions options_;
  std::optional<RuleAnnotation> headingAnnotation_;
  std::string buffer_;
  std::size_t readOffset_ = 0;
  std::int64_t consumedLineCount_ = 0;
  bool isAtEof_ = false;
  bool isFirst_ = true;
};

}  // namespace lifesearch
