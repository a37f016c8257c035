#include "engine/plane/object_names.h"

#include <gtest/gtest.h>

#include <cctype>
#include <filesystem>
#include <format>
#include <map>

#include "engine/formats/format.h"
#include "engine/plane/objects.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr std::string_view kLexiconDirectory = "/usr/share/golly/Help/Lexicon";

/// The text between the first `prefix` in `text` and the next `suffix`. Empty without `prefix`.
std::string extractBetween(std::string_view text, std::string_view prefix,
                           std::string_view suffix) {
  const std::size_t begin = text.find(prefix);
  if (begin == std::string_view::npos) return "";
  text.remove_prefix(begin + prefix.size());
  return std::string(text.substr(0, text.find(suffix)));
}

/// The first diagram of the Lexicon's entry `anchor`, following "= synonym" links.
std::string findLexiconDiagram(std::string anchor) {
  std::string diagram;
  while (diagram.empty() && !anchor.empty()) {
    const std::string page = readFile(std::format("{}/lex_{}.htm", kLexiconDirectory, anchor[0]));
    const std::string entry = extractBetween(page, std::format("<a name={}>", anchor), "<a name=");
    diagram = extractBetween(entry, "\"lexpatt:\">\n", "</a>");
    anchor = extractBetween(extractBetween(entry, "= <a href=", ">"), "#", "\"");
  }
  return diagram;
}

std::string getLexiconAnchor(std::string_view name) {
  const std::map<std::string_view, std::string> differentAnchors = {
      {"boat tie ship", "shiptieboat"},
      {"eater", "eater1"},
      {"figure eight", "figure8"},
      {"very long boat", "longlongboat"},
      {"very long ship", "longlongship"}};
  if (differentAnchors.contains(name)) return differentAnchors.at(name);
  std::string anchor = toLowerCase(name);
  std::erase_if(anchor, [](unsigned char c) { return std::isalnum(c) == 0; });
  return anchor;
}

TEST(ObjectNamesTest, EveryNameMatchesLifeLexicon) {
  if (!std::filesystem::exists(kLexiconDirectory)) GTEST_SKIP() << "golly is not installed";
  for (const auto& [apgcode, name] : kObjectNames) {
    const std::string diagram = findLexiconDiagram(getLexiconAnchor(name));
    EXPECT_NO_THROW({
      const Pattern pattern = readPattern(diagram, "diagram.cells").pattern;
      EXPECT_EQ(computeApgcode(pattern.cells, Rule{}, name), apgcode) << name;
    }) << name
       << '\n'
       << diagram;
  }
}

}  // namespace
}  // namespace lifesearch
