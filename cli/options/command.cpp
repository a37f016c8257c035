#include "cli/options/command.h"

#include <format>

#include "support/text.h"

namespace lifesearch {

std::vector<OptionGroup> getOptionGroups(const Command& command) {
  std::vector<OptionGroup> groups = command.groups;
  groups.push_back({"General",
                    {{.name = "help", .shortName = 'h', .help = "show this help"},
                     {.name = "version", .help = "show the version"}}});
  return groups;
}

std::string formatOptionHelp(const Option& option) {
  if (option.choices.empty()) return std::string(option.help);
  return std::format("{}: {}", option.help, joinText(option.choices, ", "));
}

std::string formatUsage(const Command& command) {
  std::string usage = "lifesearch";
  for (const std::string_view part : {command.name, command.operands}) {
    if (!part.empty()) usage += std::format(" {}", part);
  }
  return usage + " [options]";
}

}  // namespace lifesearch
