#include <format>
#include <limits>
#include <utility>

#include "engine/formats/format_table.h"
#include "engine/formats/rle_finder.h"
#include "engine/formats/rle_reader.h"

namespace lifesearch {
namespace {

/// Writes RLE runs. Wraps lines between runs, never inside one.
class RunWriter {
 public:
  explicit RunWriter(std::size_t lineLength) : lineLength_(lineLength) {}

  void addRun(int count, char letter) {
    if (count == 0) return;
    const std::size_t start = text_.size();
    if (count > 1) text_ += std::to_string(count);
    text_ += letter;
    if (text_.size() - lineStart_ <= lineLength_) return;
    text_.insert(start, 1, '\n');
    lineStart_ = start + 1;
  }

  [[nodiscard]] std::string finishText() && {
    addRun(1, '!');
    return std::move(text_);
  }

 private:
  std::size_t lineLength_;
  std::string text_;
  std::size_t lineStart_ = 0;
};

std::string formatRuns(const std::vector<Cell>& cells, std::size_t lineLength) {
  RunWriter runs(lineLength);
  int x = 0;
  int y = 0;
  for (auto cell = cells.begin(); cell != cells.end();) {
    if (cell->getY() > y) x = 0;
    runs.addRun(cell->getY() - y, '$');
    runs.addRun(cell->getX() - x, 'b');
    x = cell->getX();
    y = cell->getY();
    const auto first = cell;
    for (; cell != cells.end() && *cell == Cell(x, y); ++cell) ++x;
    runs.addRun(static_cast<int>(cell - first), 'o');
  }
  return std::move(runs).finishText();
}

/// The header gives the whole frame, so that every cell keeps its position on a grid.
std::string formatRleHeader(const Pattern& pattern) {
  return std::format("x = {}, y = {}, rule = {}", pattern.frame.width, pattern.frame.height,
                     pattern.universe.toString());
}

std::string writeRle(const Pattern& pattern) {
  constexpr std::size_t kLineLength = 70;  // The limit in the RLE specification.
  std::string text;
  if (!pattern.name.empty()) text += formatCommentLine("#N", pattern.name);
  if (!pattern.author.empty()) text += formatCommentLine("#O", pattern.author);
  for (const std::string& comment : pattern.comments) text += formatCommentLine("#C", comment);
  return text + formatRleHeader(pattern) + '\n' + formatRuns(pattern.cells, kLineLength) + '\n';
}

bool declaresRle(std::string_view text) {
  const std::optional<RleExtent> extent = findRle(text);
  return extent && (extent->hasHeader || extent->isTerminated);
}

}  // namespace

constinit const Format kRle{
    .name = "rle",
    .title = "RLE",
    .capabilities = {.rule = true, .grid = true, .plane = true, .frame = true, .comments = true},
    .isDeclaredBy = declaresRle,
    .readPattern = readRle,
    .writePattern = writeRle};

std::string rleRuns(const Pattern& pattern) {
  return formatRuns(pattern.cells, std::numeric_limits<std::size_t>::max());
}

std::string formatCompactRle(const Pattern& pattern) {
  return formatRleHeader(pattern) + '\n' + rleRuns(pattern);
}

}  // namespace lifesearch
