#include "cli/options/sweep_options.h"

#include <algorithm>
#include <format>
#include <map>
#include <memory>
#include <ranges>

#include "cli/options/common_options.h"
#include "cli/options/search_options.h"
#include "engine/rule_range.h"
#include "search/run.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Parses "12", "20x10", the range of squares "5..16", or for --grids "plane" (the empty Size).
std::vector<Size> parseSizeItem(std::string_view option, std::string_view item) {
  if (option == "--grids" && toLowerCase(item) == "plane") return {Size{}};
  const std::size_t separatorIndex = item.find("..");
  if (separatorIndex == std::string_view::npos) return {parseSize(option, item, Problem::kMaxSide)};
  const int first = parseNumber<int>(item.substr(0, separatorIndex)).value_or(0);
  const int last = parseNumber<int>(item.substr(separatorIndex + 2)).value_or(0);
  if (first < 1 || first > last || last > Problem::kMaxSide) {
    throw BadArgument(std::format("{} takes a range A..B with 1 <= A <= B <= {}, not '{}'", option,
                                  Problem::kMaxSide, item));
  }
  std::vector<Size> sizes;
  for (int side = first; side <= last; ++side) sizes.push_back({side, side});
  return sizes;
}

/// Returns the sizes of the option `name` in input order, without duplicates.
std::vector<Size> parseSizeList(const Arguments& arguments, const std::string& name) {
  const std::string option = "--" + name;
  const std::optional<std::string> list = arguments.getText(name);
  if (!list) throw BadArgument(std::format("{0} is missing; add, say, {0} 3..5,8x4", option));
  std::vector<Size> sizes;
  for (std::size_t begin = 0; begin <= list->size();) {
    const std::size_t end = std::min(list->find(',', begin), list->size());
    for (const Size size :
         parseSizeItem(option, trimWhitespace(list->substr(begin, end - begin)))) {
      if (std::ranges::count(sizes, size) == 0) sizes.push_back(size);
    }
    begin = end + 1;
  }
  return sizes;
}

[[noreturn]] void throwTooManySearches() {
  throw BadArgument(
      std::format("a sweep takes at most {} searches; split --boxes, --grids or --rules",
                  kMaxSweepProblemCount));
}

/// The rules of --rules, in order.
class RuleList {
 public:
  /// `list` has commas between its items, or is "@FILE" with an item on each line.
  explicit RuleList(std::string_view list) {
    if (list.starts_with('@')) {
      addFileItems(std::string(list.substr(1)));
    } else {
      for (const auto item : std::views::split(list, ',')) addItem(std::string_view(item));
    }
    if (size_ == 0) throw BadArgument(std::format("--rules '{}' has no rule", list));
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Rule getRule(std::size_t index) const {
    const auto& [firstIndex, range] = *std::prev(rangesByFirstIndex_.upper_bound(index));
    return range.getRule(index - firstIndex);
  }

 private:
  void addItem(std::string_view item) {
    size_ += rangesByFirstIndex_.emplace(size_, RuleRange::parse(item)).first->second.size();
    if (size_ > kMaxSweepProblemCount) throwTooManySearches();
  }

  /// Skips blank lines, and comments from '#' on.
  void addFileItems(const std::string& path) {
    const std::string contents = readFile(path);
    std::string_view text = contents;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    int lineNumber = 0;
    for (const auto lineRange : std::views::split(text, '\n')) {
      const std::string_view line(lineRange);
      const std::string_view item = trimWhitespace(line.substr(0, line.find('#')));
      ++lineNumber;
      try {
        if (!item.empty()) addItem(item);
      } catch (const BadArgument& error) {
        throw BadArgument(std::format("{}, line {}: {}", path, lineNumber, error.what()));
      }
    }
  }

  std::map<std::size_t, RuleRange> rangesByFirstIndex_;
  std::size_t size_ = 0;
};

/// The axes of a sweep.
struct SweepAxes {
  std::vector<std::pair<Size, Size>> boxesAndGrids;
  RuleList rules;
};

RuleList parseRuleList(const Arguments& arguments) {
  const std::optional<std::string> list = arguments.getText("rules");
  if (!list) return RuleList(parseUniverseOptions(arguments).rule.toString());
  if (const std::optional<std::string> rule = arguments.getText("rule")) {
    throw BadArgument(std::format("--rule {} conflicts with --rules; add it to the list", *rule));
  }
  return RuleList(*list);
}

}  // namespace

ProblemSequence buildSweepProblems(const Arguments& arguments) {
  const std::vector<Size> boxes = parseSizeList(arguments, "boxes");
  const std::vector<Size> grids = parseSizeList(arguments, "grids");
  const auto axes = std::make_shared<SweepAxes>(SweepAxes{{}, parseRuleList(arguments)});
  for (const Size box : boxes) {
    for (const Size grid : grids) {
      if (grid == Size{} || box.fitsIn(grid)) axes->boxesAndGrids.emplace_back(box, grid);
    }
    if (axes->boxesAndGrids.size() * axes->rules.size() > kMaxSweepProblemCount) {
      throwTooManySearches();
    }
  }
  if (axes->boxesAndGrids.empty()) {
    throw BadArgument(std::format("none of --boxes {} fits in any of --grids {}",
                                  arguments.getValues("boxes").front(),
                                  arguments.getValues("grids").front()));
  }
  return {
      axes->boxesAndGrids.size() * axes->rules.size(),
      [&arguments, axes, problemTemplate = parseProblemOptions(arguments, axes->rules.getRule(0))](
          std::size_t index) {
        const auto [box, grid] = axes->boxesAndGrids[index / axes->rules.size()];
        Problem problem = problemTemplate;
        problem.rule = axes->rules.getRule(index % axes->rules.size());
        return buildProblem(arguments, std::move(problem), box, grid);
      }};
}

}  // namespace lifesearch
