#include "engine/plane/objects.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <numeric>
#include <utility>

#include "engine/plane/object_names.h"
#include "engine/plane/plane_game.h"
#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

/// Levenshtein distance: the minimum number of insertions, deletions and substitutions.
std::size_t computeEditDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> distances(to.size() + 1);
  std::ranges::iota(distances, 0);
  for (const char letter : from) {
    std::size_t diagonal = distances[0]++;
    for (std::size_t i = 1; i <= to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal =
          std::exchange(distances[i], std::min({replaced, distances[i] + 1, distances[i - 1] + 1}));
    }
  }
  return distances.back();
}

std::vector<std::string_view> findNearestNames(std::string_view normalizedName) {
  constexpr std::size_t kMaxComparedLength = 40;
  std::vector<std::string_view> names(kObjectNames.size());
  std::ranges::transform(kObjectNames, names.begin(), &ObjectName::name);
  std::ranges::sort(names, {}, [&](std::string_view name) {
    return std::pair(computeEditDistance(normalizedName.substr(0, kMaxComparedLength),
                                         normalizeObjectName(name)),
                     name);
  });
  names.resize(3);
  return names;
}

/// "a block", "an eater 1", "2 loaves", "3 boats with tail", "2 xs10_69ar"
std::string formatObjectCount(const std::string& apgcode, std::int64_t count, const Rule& rule) {
  std::string name = nameOfObject(apgcode, rule);
  if (name == apgcode) return std::format("{} {}", count, name);
  if (count == 1) {
    const bool startsWithVowelSound = isOneOf(name[0], "aeiouHLM");
    return std::format("{} {}", startsWithVowelSound ? "an" : "a", name);
  }
  const std::size_t end = std::min({name.find(" with "), name.find(" on "), name.size()});
  if (name.ends_with('f')) {
    name.replace(end - 1, 1, "ves");
  } else if (name.ends_with('y')) {
    name.replace(end - 1, 1, "ies");
  } else if (name[end - 1] != 's') {
    name.insert(end, "s");
  }
  return std::format("{} {}", count, name);
}

}  // namespace

std::string normalizeObjectName(std::string_view name) {
  std::string normalizedName = toLowerCase(name);
  std::erase_if(normalizedName, [](char c) { return isBlank(c) || c == '-' || c == '_'; });
  return normalizedName;
}

std::string computeApgcode(std::span<const Cell> cells, const Rule& rule,
                           std::string_view subject) {
  const PlaneGame game = playOnPlane(cells, rule, {.boxArea = std::ssize(cells)});
  const std::string objectDescription = describeObjects(game.objects, rule);
  std::string reason;
  if (game.outcome.getFate() == Fate::unsettled) {
    reason = "it does not settle";
  } else if (game.outcome.lifespan > 0) {
    reason = std::format("it changes until generation {}, and leaves {}", game.outcome.lifespan,
                         objectDescription);
  } else if (game.objects.size() != 1 || game.objects.begin()->second != 1) {
    reason = "it is " + objectDescription;
  } else {
    return game.objects.begin()->first;
  }
  throw BadArgument(std::format("{} is not one still life, oscillator or spaceship under {}: {}",
                                subject, rule.toString(), reason));
}

std::string apgcodeNamed(std::string_view text, const Rule& rule) {
  const std::string normalizedName = normalizeObjectName(text);
  const auto* const match =
      std::ranges::find(kObjectNames, normalizedName,
                        [](const ObjectName& object) { return normalizeObjectName(object.name); });
  const std::string code(match != kObjectNames.end() ? match->apgcode
                                                     : toLowerCase(trimWhitespace(text)));
  const std::optional<std::vector<Cell>> cells = decodeApgcode(code);
  if (!cells) {
    throw BadArgument(std::format("'{}' is no known object or apgcode; the nearest names are {}",
                                  text, joinText(findNearestNames(normalizedName), ", ")));
  }
  std::string canonicalCode = computeApgcode(*cells, rule, std::format("'{}'", text));
  const auto getPrefix = [](const std::string& apgcode) {
    return apgcode.substr(0, apgcode.find('_'));
  };
  if (getPrefix(canonicalCode) == getPrefix(code)) return canonicalCode;
  throw BadArgument(std::format("'{}' has the wrong prefix under {}: its cells are {}", text,
                                rule.toString(), canonicalCode));
}

std::string nameOfObject(const std::string& apgcode, const Rule& rule) {
  const auto* const match = std::ranges::find(kObjectNames, apgcode, &ObjectName::apgcode);
  return match != kObjectNames.end() && rule == Rule{} ? std::string(match->name) : apgcode;
}

std::string describeObjects(const ObjectCounts& objects, const Rule& rule) {
  std::vector<std::pair<std::int64_t, std::string>> phrases;
  for (const auto& [apgcode, count] : objects) {
    phrases.emplace_back(-count, formatObjectCount(apgcode, count, rule));
  }
  std::ranges::sort(phrases);
  std::string text;
  for (const auto& [order, phrase] : phrases) text += (text.empty() ? "" : ", ") + phrase;
  return text.empty() ? "nothing" : text;
}

}  // namespace lifesearch
