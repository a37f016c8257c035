#include "render/images/svg.h"

#include <format>

#include "render/images/palette.h"
#include "support/text.h"

namespace lifesearch {
namespace {

std::string escapeXml(std::string_view text) {
  std::string escaped;
  for (const char c : sanitizeText(text)) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c == '<') {
      escaped += "&lt;";
    } else if (c == '>') {
      escaped += "&gt;";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

std::string formatSvgColour(std::uint32_t rgb) { return std::format("#{:06X}", rgb); }

std::string truncateWithEllipsis(std::string_view text, std::size_t maxBytes) {
  return std::format("{}{}", text.substr(0, maxBytes), text.size() > maxBytes ? "\u2026" : "");
}

std::string formatSvgText(double x, double y, std::string_view text, std::string_view attributes) {
  return std::format("<text x=\"{:g}\" y=\"{:g}\" {}>{}</text>\n", x, y, attributes,
                     escapeXml(text));
}

std::string formatSvgDocument(Size size, std::string_view title, std::string_view body) {
  return std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
     font-family="sans-serif" font-size="13" fill="{2}">
<title>{3}</title>
<rect width="{0}" height="{1}" fill="{4}"/>
{5}</svg>
)",
      size.width, size.height, formatSvgColour(kTextColour), escapeXml(title),
      formatSvgColour(kPageColour), body);
}

}  // namespace lifesearch
