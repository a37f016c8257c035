#include "search/serialization/checksum.h"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <format>
#include <nlohmann/json.hpp>
#include <span>
#include <tuple>

namespace lifesearch {
namespace {

// The order in which keys are written. Stored files depend on it: a key may be added anywhere, but
// none may move. Keys that are not listed, such as apgcodes, come last in alphabetical order.
constexpr auto kProblemKeys = std::to_array<std::string_view>(
    {"box",         "grid",     "plane",    "rule",      "torus",     "objective",
     "fate",        "period",   "contains", "becomes",   "reaches",   "top",
     "distinct",    "census",   "objects",  "max_cells", "symmetry",  "sample",
     "random_seed", "template", "mutate",   "changes",   "seed_list", "max_ticks"});
constexpr auto kOtherKeys = std::to_array<std::string_view>(
    {"format",  "problem",    "plan",     "shard", "complete", "code",       "seeds",  "count",
     "covered", "chunks",     "finished", "best",  "winners",  "unreplayed", "census", "unsettled",
     "first",   "growth",     "score",    "index", "rows",     "cells",      "births", "lifespan",
     "period",  "population", "velocity", "peak",  "final",    "fate",       "ships",  "objects"});

// NOLINTNEXTLINE(misc-no-recursion): JsonFile limits the depth.
void appendCanonicalJson(const nlohmann::json& value, std::span<const std::string_view> keyOrder,
                         std::string& text) {
  if (value.is_array()) {
    text += '[';
    for (const nlohmann::json& element : value) {
      if (text.back() != '[') text += ',';
      appendCanonicalJson(element, kOtherKeys, text);
    }
    text += ']';
  } else if (value.is_object()) {
    std::vector<std::pair<std::ptrdiff_t, nlohmann::json::const_iterator>> members;
    for (auto member = value.begin(); member != value.end(); ++member) {
      const bool isOwnChecksum = text.empty() && member.key() == "checksum";
      if (isOwnChecksum) continue;
      members.emplace_back(std::ranges::find(keyOrder, member.key()) - keyOrder.begin(), member);
    }
    std::ranges::sort(members, {}, [](const auto& member) {
      return std::tie(member.first, member.second.key());
    });
    text += '{';
    for (const auto& [keyIndex, member] : members) {
      if (text.back() != '{') text += ',';
      text += '"' + member.key() + "\":";
      appendCanonicalJson(*member,
                          member.key() == "problem" ? std::span(kProblemKeys).subspan(0)
                                                    : std::span(kOtherKeys).subspan(0),
                          text);
    }
    text += '}';
  } else {
    text += value.dump();
  }
}

std::string formatCrc(const boost::crc_32_type& crc) {
  return std::format("{:08x}", crc.checksum());
}

}  // namespace

std::string computeTextChecksum(std::string_view text) {
  boost::crc_32_type crc;
  for (const char c : text) {
    if (c != ' ' && c != '\n') crc.process_byte(c);
  }
  return formatCrc(crc);
}

std::string computeJsonChecksum(const nlohmann::json& document) {
  std::string text;
  appendCanonicalJson(document, kOtherKeys, text);
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return formatCrc(crc);
}

bool isProblemKey(std::string_view key) { return std::ranges::count(kProblemKeys, key) > 0; }

}  // namespace lifesearch
