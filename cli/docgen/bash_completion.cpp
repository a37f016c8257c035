#include <format>

#include "cli/docgen/docgen.h"
#include "support/text.h"

namespace lifesearch {
namespace {

constexpr std::string_view kCompletionScript = R"sh(
_lifesearch() {
  local current=$2 previous=$3 words='' commands='' operands=''
  local -A takes # For each option: its choices, FILE, VALUE, or nothing for a switch.
  _lifesearch_describe "${COMP_WORDS[1]}"

  # Bash splits --option=value into three words.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ ${takes[${previous:-none}]-} ]]; then
    words=${takes[$previous]}
  elif [[ $current == -* ]]; then
    words=${!takes[*]}
  elif ((COMP_CWORD == 1)); then
    words=$commands
  else
    words=$operands
  fi

  COMPREPLY=()
  case $words in
    FILE) compopt -o default ;;
    VALUE) ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current") ;;
  esac
}

complete -F _lifesearch lifesearch
)sh";

std::string formatCompletionValues(const Option& option) {
  if (!option.choices.empty()) return joinText(option.choices, " ");
  if (option.valueName == "OBJECT") return "FILE";
  if (option.valueName.empty() || option.valueName == "FILE") return std::string(option.valueName);
  return "VALUE";
}

/// Returns the clause of the bash case statement that declares the options of `command`.
std::string formatCaseClause(const Command& command) {
  // The search's operands are sizes. Those of the other commands are files.
  const bool isSearch = command.name.empty();
  std::string clause =
      std::format("    {})\n      operands={}\n      takes=(\n", isSearch ? "*" : command.name,
                  isSearch || command.operands.empty() ? "VALUE" : "FILE");
  for (const OptionGroup& group : getOptionGroups(command)) {
    for (const Option& option : group.options) {
      const std::string values = formatCompletionValues(option);
      clause += std::format("        [--{}]='{}'\n", option.name, values);
      if (option.shortName != 0) {
        clause += std::format("        [-{}]='{}'\n", option.shortName, values);
      }
    }
  }
  return clause + "      ) ;;\n";
}

}  // namespace

std::string generateBashCompletion(std::span<const Command> commands) {
  std::vector<std::string_view> names;
  std::string clauses;
  for (const Command& command : commands.subspan(1)) {
    names.push_back(command.name);
    clauses += formatCaseClause(command);
  }
  clauses += formatCaseClause(commands.front());  // Last, as it matches any word.
  return std::format(
      "# Bash completion for lifesearch, generated from its option definitions.\n\n"
      "_lifesearch_describe() {{\n  commands='{}'\n  case $1 in\n{}  esac\n}}\n{}",
      joinText(names, " "), clauses, kCompletionScript);
}

}  // namespace lifesearch
