#include "engine/formats/rle_reader.h"

#include <algorithm>
#include <format>
#include <utility>

#include "engine/formats/rle_finder.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Larger than any valid coordinate, and small enough that no sum overflows.
constexpr int kSaturatedCoordinate = 4 * Pattern::kMaxSide;

int parseClampedNumber(std::string_view text) {
  const int number = parseNumber<int>(text).value_or(kSaturatedCoordinate);
  return std::clamp(number, -kSaturatedCoordinate, kSaturatedCoordinate);
}

/// True if `surroundingText` may be a malformed header, which must not be skipped.
bool resemblesHeader(std::string_view surroundingText) {
  std::string compactText = toLowerCase(surroundingText);
  std::erase_if(compactText, isBlank);
  return compactText.starts_with("x=") || compactText.contains("rule=");
}

class RleReader {
 public:
  explicit RleReader(LineReader& reader)
      : reader_(reader),
        extent_(findRle(reader.getRemainingText()).value_or(RleExtent{})),
        start_(reader.getRemainingText().data() + extent_.begin) {}

  LoadedPattern parsePattern() && {
    while (!reader_.isAtEnd()) {
      const std::string_view line = skipMarkup(reader_.readLine());
      if (isAtTop_ && line.starts_with("#CXRLE")) readPosition(line);
      if (isRleComment(line)) {
        readComment(line);
      } else if (!line.empty()) {
        readLine(line);
      }
      isAtTop_ &= line.empty() || line.starts_with("#CXRLE");
    }
    if (!hasBegun_) throw std::runtime_error("there is neither a header nor a pattern");
    if (!isTerminated_) checkNotTruncated();
    if (extent_.hasHeader) reader_.setInheritedAnnotation(std::nullopt);
    reader_.applyRuleAnnotations(loaded_);
    if (const std::optional<Size> grid = getPattern().universe.grid) {
      getPattern().placeOnGrid(*grid, computeOrigin(*grid));
    } else {
      loaded_.isLossless &= !position_;
    }
    return std::move(loaded_);
  }

 private:
  Pattern& getPattern() { return loaded_.pattern; }

  void readLine(std::string_view line) {
    const bool isSurroundingText = isTerminated_ || line.data() + line.size() <= start_;
    if (isSurroundingText) {
      skipSurroundingText(line);
    } else if (std::exchange(hasBegun_, true)) {
      readRuns(line);
    } else if (const std::optional<RleHeader> header = findRleHeader(line);
               header && extent_.hasHeader) {
      loaded_.isLossless &= isOneOf(line.front(), "xX") && !header->hasUnknownFields;
      reader_.addAnnotationText({line.begin(), header->width.begin()});
      readHeader(*header);
    } else {
      const std::size_t prefixLength = std::max<std::ptrdiff_t>(start_ - line.data(), 0);
      skipSurroundingText(line.substr(0, prefixLength));
      if (resemblesHeader(line.substr(0, line.find('!')))) throwInvalidHeader();
      if (line.starts_with('!') && !skipSpaces(reader_.getRemainingText()).empty()) {
        throw std::runtime_error("a leading '!' starts a plaintext comment, not RLE");
      }
      readRuns(line.substr(prefixLength));
    }
  }

  void skipSurroundingText(std::string_view surroundingText) {
    if (!extent_.hasHeader && !isTerminated_ && resemblesHeader(surroundingText)) {
      throwInvalidHeader();
    }
    reader_.addAnnotationText(surroundingText);
    loaded_.isLossless &= skipMarkup(surroundingText).empty();
  }

  [[noreturn]] static void throwInvalidHeader() {
    throw std::runtime_error("the header must look like 'x = 5, y = 3, rule = B3/S23'");
  }

  void readComment(std::string_view line) {
    const auto name = parseTagValue(line, "#N");
    const auto author = parseTagValue(line, "#O");
    auto rule = parseTagValue(line, "#r");
    // "#R" gives either a rule or, in XLife's files, a position such as "-22 -57".
    if (const auto value = parseTagValue(line, "#R");
        value && value->find_first_not_of("-0123456789 \t") != std::string_view::npos) {
      rule = value;
    }
    reader_.addAnnotationText(line);
    if (name && getPattern().name.empty()) {
      getPattern().name = *name;
    } else if (author && getPattern().author.empty()) {
      getPattern().author = *author;
    } else if (rule && (!isTerminated_ || !headerHasRule_)) {
      if (!headerHasRule_) readRule(*rule);
    } else if (!line.starts_with("#CXRLE") || !isAtTop_) {
      const bool hasTag = line.size() == 2 || (line.size() > 2 && isBlank(line[2]));
      addComment(getPattern(), line.substr(hasTag && isOneOf(line[1], "CcDNO") ? 2 : 1));
    }
  }

  /// Parses "#CXRLE Pos=-6,1 Gen=25". An invalid position is set outside every grid.
  void readPosition(std::string_view line) {
    constexpr std::string_view kKey = "Pos=";
    const std::size_t key = line.find(kKey);
    if (key == std::string_view::npos) return;
    line.remove_prefix(key + kKey.size());
    line = line.substr(0, line.find_first_of(" \t"));
    const std::size_t comma = line.find(',');
    position_ =
        Cell(parseClampedNumber(line.substr(0, comma)), parseClampedNumber(line.substr(comma + 1)));
  }

  void readRule(std::string_view ruleText) {
    std::string rule;
    for (ruleText = skipSpaces(ruleText); !ruleText.empty();
         ruleText = skipSpaces(ruleText.substr(1))) {
      rule += ruleText.front();
    }
    hasHistoryStates_ = stripHistorySuffix(rule).has_value();
    loaded_.isLossless &= !hasHistoryStates_;
    reader_.readRule(rule, loaded_);
  }

  void readHeader(const RleHeader& header) {
    headerHasRule_ = header.rule.has_value();
    if (header.rule) readRule(*header.rule);
    const Size size{parseClampedNumber(header.width), parseClampedNumber(header.height)};
    headerSize_ = size;
    if (!getPattern().universe.grid) getPattern().growFrame(size);
    readRuns(header.runs);
  }

  void readRuns(std::string_view runs) {
    for (runs = skipSpaces(runs); !runs.empty() && !isTerminated_; runs = skipSpaces(runs)) {
      if (isDigit(runs.front())) {
        runLength_ = (runLength_ * 10) + (runs.front() - '0');
        if (runLength_ > Pattern::kMaxSide) {
          throw std::runtime_error(
              std::format("a run count is too large; the limit is {}", Pattern::kMaxSide));
        }
      } else if (hasHistoryStates_ && runs.starts_with("pA")) {
        runs.remove_prefix(1);  // LifeSuper's last state, 25, is alive just as state 1 is.
        continue;
      } else {
        readRun(runs);
      }
      runs.remove_prefix(1);
    }
    skipSurroundingText(runs);
  }

  /// Reads the run whose letter is the first character of `rest`.
  void readRun(std::string_view rest) {
    const int count = std::max(std::exchange(runLength_, 0), 1);
    if (rest.front() == '!') {
      isTerminated_ = true;
    } else if (rest.front() == '$') {
      x_ = 0;
      y_ = std::min(y_ + count, kSaturatedCoordinate);
    } else {
      if (isAlive(rest)) getPattern().addRun(x_, y_, count);
      x_ = std::min(x_ + count, kSaturatedCoordinate);
    }
  }

  bool isAlive(std::string_view rest) {
    const char letter = rest.front();
    if (letter == 'b' || letter == '.') return false;
    if (isOneOf(letter, "oAxy")) return true;
    const bool isState = letter >= 'B' && letter <= 'X';
    if (!isState || !hasHistoryStates_) {
      reader_.throwInvalidCharacter(rest, isState ? "multi-state patterns are not supported"
                                                  : "runs may contain only counts, b, o, $ and !");
    }
    if (letter == 'F' && !std::exchange(hasBoundaryCells_, true)) {
      loaded_.notices.emplace_back("boundary cells (state 6) are read as ordinary dead cells");
    }
    const int state = letter - 'A' + 1;
    return state % 2 == 1;
  }

  void checkNotTruncated() const {
    const int rowCount = y_ + (x_ > 0 ? 1 : 0);
    if (headerSize_ && rowCount < headerSize_->height) {
      throw std::runtime_error(std::format(
          "the pattern is truncated: it has no '!', and its {} rows are short of y = {}", rowCount,
          headerSize_->height));
    }
    if (runLength_ > 0) throw std::runtime_error("the pattern is truncated in the middle of a run");
  }

  /// The top-left corner of the runs on a bounded `grid`, as Golly computes it.
  [[nodiscard]] Cell computeOrigin(Size grid) const {
    const int x = grid.width / 2;
    const int y = grid.height / 2;
    if (position_) return {x + position_->getX(), y + position_->getY()};
    if (!headerSize_) return {x, y};
    if (headerSize_->width == 0 || headerSize_->height == 0 || !headerSize_->fitsIn(grid)) {
      return {0, 0};
    }
    return {x - (headerSize_->width / 2), y - (headerSize_->height / 2)};
  }

  LineReader& reader_;
  RleExtent extent_;
  const char* start_;  ///< Everything before this is surrounding text or comments.
  LoadedPattern loaded_;
  std::optional<Size> headerSize_;
  std::optional<Cell> position_;
  bool isAtTop_ = true;  ///< Golly applies #CXRLE only before any other line.
  bool headerHasRule_ = false;
  bool hasHistoryStates_ = false;
  bool hasBoundaryCells_ = false;
  bool hasBegun_ = false;
  bool isTerminated_ = false;
  int x_ = 0;
  int y_ = 0;
  int runLength_ = 0;  ///< The value of the digits read since the last run.
};

}  // namespace

LoadedPattern readRle(LineReader& reader) { return RleReader(reader).parsePattern(); }

}  // namespace lifesearch
