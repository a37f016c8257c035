#include "search/problem/pattern_filters.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "engine/plane/apgcode.h"
#include "search/problem/target_matcher.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

struct NamedTarget {
  std::string_view name;
  std::string_view rows;
  bool isConstellation = false;  ///< It is settled under B3/S23.
};

constexpr auto kNamedTargets = std::to_array<NamedTarget>({
    {"R-pentomino", ".**/**./.*."},
    {"pi", "***/*.*/*.*"},
    {"pi-heptomino", "***/*.*/*.*"},
    {"B-heptomino", "*.**/***./.*.."},
    {"Herschel", "*../***/*.*/..*"},
    {"traffic light", "..***//*.....*/*.....*/*.....*//..***", true},
    {"honey farm",
     "......*/.....*.*/.....*.*/......*//.**.......**/*..*.....*..*/.**.......**//"
     "......*/.....*.*/.....*.*/......*",
     true},
});

auto splitFilterItems(std::string_view list, char separator = ',') {
  return list | std::views::split(separator) |
         std::views::transform([](auto item) { return std::string_view(item); });
}

bool isRowsText(std::string_view text) {
  return text.contains('*') && text.find_first_not_of("*./") == std::string_view::npos;
}

Cells parseRowsText(std::string_view text) {
  return Problem::parseSeedCells(splitFilterItems(text, '/') |
                                 std::ranges::to<std::vector<std::string>>());
}

/// True for "xs", "xp" or "xq", with or without a positive number.
bool isObjectClass(std::string_view text) {
  return text.size() >= 2 && text[0] == 'x' && isOneOf(text[1], "spq") &&
         text.find_first_not_of("0123456789", 2) == std::string_view::npos &&
         !text.substr(2).starts_with('0');
}

ObjectCounts::const_iterator findMatchingObject(const ObjectCounts& objects,
                                                std::string_view query) {
  return std::ranges::find_if(objects, [&](const auto& object) {
    const std::string& code = object.first;
    return code.starts_with(query) &&
           (query.size() == 2 || code.size() == query.size() || code[query.size()] == '_');
  });
}

/// Returns the cells of a target's name, rows, an apgcode or an object's name.
Cells parseTargetCells(std::string_view text, const Rule& rule) {
  for (const NamedTarget& target : kNamedTargets) {
    if (normalizeObjectName(target.name) == normalizeObjectName(text)) {
      return parseRowsText(target.rows);
    }
  }
  if (isRowsText(text)) return parseRowsText(text);
  if (isObjectClass(text)) {
    throw BadArgument(std::format("'{}' is a class of objects; a target is one pattern", text));
  }
  try {
    return decodeApgcode(isValidApgcode(text, rule) ? std::string(text) : apgcodeNamed(text, rule))
        .value_or(Cells{});
  } catch (const BadArgument& error) {
    if (decodeApgcode(text)) throw;
    const auto names =
        kNamedTargets | std::views::transform(&NamedTarget::name) | std::ranges::to<std::vector>();
    throw BadArgument(std::format("{}; other targets are {}", error.what(), joinText(names, ", ")));
  }
}

std::string normalizeObjectQuery(std::string_view text, const Rule& rule) {
  const std::string objectClass = toLowerCase(trimWhitespace(text));
  if (objectClass == "xp1") throw BadArgument("'xp1' matches nothing; use xs for still lifes");
  return isObjectClass(objectClass) ? objectClass : apgcodeNamed(text, rule);
}

Outcome simulateTarget(std::span<const Cell> cells, const Rule& rule, std::string_view subject) {
  if (cells.empty()) throw BadArgument(std::format("{} has no live cells", subject));
  return playOnPlane(cells, rule, {.boxArea = std::ssize(cells)}).outcome;
}

/// Returns the apgcode of the whole constellation.
std::string normalizeConstellation(std::span<const Cell> cells, const Rule& rule,
                                   std::string_view subject) {
  const Outcome outcome = simulateTarget(cells, rule, subject);
  if (outcome.getFate() == Fate::unsettled || outcome.lifespan > 0) {
    throw BadArgument(std::format("{} is not a settled object or constellation under {}: it {}",
                                  subject, rule.toString(), outcome.describeEnding()));
  }
  return computeApgcode(findConstellationCycle({cells.begin(), cells.end()}, rule, subject));
}

/// Returns the lexicographically first rows of any orientation, as in "**./.**/.*.".
std::string formatCanonicalRows(std::span<const Cell> cells) {
  std::set<std::string> texts;
  for (const Cells& image : getOrientations(cells)) {
    const int width = std::ranges::max(image, {}, &Cell::getX).getX() + 1;
    std::vector rows(image.back().getY() + 1, std::string(width, '.'));
    for (const Cell cell : image) rows[cell.getY()][cell.getX()] = '*';
    texts.insert(joinText(rows, "/"));
  }
  return *texts.begin();
}

std::string normalizeGeneration(std::span<const Cell> cells, const Rule& rule,
                                std::string_view subject) {
  const Region region = computeBoundingBox(cells);
  if (std::max(region.right - region.left, region.bottom - region.top) > Problem::kMaxSide) {
    throw BadArgument(
        std::format("{} is too large; use at most {} cells a side", subject, Problem::kMaxSide));
  }
  const Outcome outcome = simulateTarget(cells, rule, subject);
  if (outcome.getFate() != Fate::unsettled && outcome.lifespan == 0) {
    std::ignore = findConstellationCycle({cells.begin(), cells.end()}, rule, subject);
  }
  return formatCanonicalRows(cells);
}

template <auto normalizeCells>
std::string normalizeTargetText(std::string_view text, const Rule& rule) {
  return normalizeCells(parseTargetCells(text, rule), rule, std::format("'{}'", text));
}

std::string getFilterItemName(const std::string& item, const Rule& rule) {
  static const std::map<std::string, std::string_view> kNames = [] {
    std::map<std::string, std::string_view> names;
    for (const NamedTarget& target : kNamedTargets) {
      const Cells cells = parseRowsText(target.rows);
      names.emplace(formatCanonicalRows(cells), target.name);
      if (target.isConstellation) {
        names.emplace(normalizeConstellation(cells, {}, target.name), target.name);
      }
    }
    return names;
  }();
  const auto match = kNames.find(item);
  return match != kNames.end() && rule.isConway() ? std::string(match->second)
                                                  : nameOfObject(item, rule);
}

/// Keeps the matcher of one filter between calls, because constructing it simulates the target.
class MatcherCache {
 public:
  TargetMatcher& getMatcher(const std::string& target, const Problem& problem) {
    const PlaneLimits limits = problem.getPlaneLimits();
    const auto key = std::tie(target, problem.rule, limits.maxTicks, limits.boxArea);
    if (!matcher_ || key != key_) {
      matcher_.emplace(parseTargetCells(target, problem.rule), problem.rule, limits);
      key_ = key;
    }
    return *matcher_;
  }

 private:
  std::tuple<std::string, Rule, std::int64_t, std::int64_t> key_;
  std::optional<TargetMatcher> matcher_;
};

}  // namespace

const std::array<PatternFilter, 3> kPatternFilters = {{
    {"contains", &Problem::contains, true, false, normalizeObjectQuery, computeApgcode},
    {"becomes", &Problem::becomes, false, true, normalizeTargetText<normalizeConstellation>,
     normalizeConstellation},
    {"reaches", &Problem::reaches, false, true, normalizeTargetText<normalizeGeneration>,
     normalizeGeneration},
}};

std::string normalizeFilterValue(const PatternFilter& filter, std::string_view value,
                                 const Rule& rule) {
  if (!filter.isList || value.empty()) return filter.normalizeText(value, rule);
  std::set<std::string> items;
  for (const std::string_view item : splitFilterItems(value)) {
    items.insert(filter.normalizeText(item, rule));
  }
  return joinText(std::vector(items.begin(), items.end()), ",");
}

bool isValidFilterValue(const PatternFilter& filter, std::string_view value) {
  const auto isValidItem = [&](std::string_view item) {
    return decodeApgcode(item) || (filter.isTarget ? isRowsText(item) : isObjectClass(item));
  };
  if (!filter.isList || value.empty()) return isValidItem(value);
  return std::ranges::all_of(splitFilterItems(value), isValidItem);
}

std::string describePatternFilters(const Problem& problem) {
  std::string text;
  for (const PatternFilter& filter : kPatternFilters) {
    const std::string value = (problem.*filter.value).value_or("");
    for (const std::string_view item : splitFilterItems(value)) {
      text +=
          std::format(", {} {}", filter.name, getFilterItemName(std::string(item), problem.rule));
    }
  }
  return text;
}

bool containsAllObjects(const ObjectCounts& objects, std::string_view queries) {
  return !objects.empty() &&
         std::ranges::all_of(splitFilterItems(queries), [&](std::string_view query) {
           return findMatchingObject(objects, query) != objects.end();
         });
}

ObjectCounts selectMatchingObjects(const ObjectCounts& objects, std::string_view queries) {
  ObjectCounts matches;
  for (const std::string_view query : splitFilterItems(queries)) {
    const auto match = findMatchingObject(objects, query);
    if (match != objects.end()) matches[match->first] = 1;
  }
  return matches;
}

bool reachesTargets(const Problem& problem, const Outcome& outcome,
                    const std::function<std::vector<Cell>()>& getSeed) {
  thread_local std::array<MatcherCache, kPatternFilters.size()> caches;
  for (const auto& [filter, cache] : std::views::zip(kPatternFilters, caches)) {
    const std::optional<std::string>& target = problem.*filter.value;
    if (!filter.isTarget || !target) continue;
    TargetMatcher& matcher = cache.getMatcher(*target, problem);
    if (!matcher.mayBeReached(outcome) || !matcher.isReachedFrom(getSeed(), outcome)) return false;
  }
  return true;
}

bool excludesSpaceships(const Problem& problem) {
  const auto isStationary = [](Fate fate) {
    return fate != Fate::escapes && fate != Fate::unsettled;
  };
  if (problem.fate) return isStationary(*problem.fate);
  return std::ranges::any_of(kPatternFilters, [&](const PatternFilter& filter) {
    const std::optional<std::string>& target = problem.*filter.value;
    return filter.isTarget && target &&
           isStationary(MatcherCache().getMatcher(*target, problem).getTargetOutcome().getFate());
  });
}

bool passesAllFilters(const Problem& problem, const Winner& game) {
  return problem.passesFilters(game.outcome, game.objects) &&
         reachesTargets(problem, game.outcome, [&] { return Problem::parseSeedCells(game.rows); });
}

}  // namespace lifesearch
