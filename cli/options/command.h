#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Declarations of commands and options, shared by parsing, --help, the man page and completion.

namespace lifesearch {

class Arguments;

struct Option {
  std::string_view name{};       ///< Without dashes.
  char shortName = 0;            ///< The single-letter form, or 0.
  std::string_view valueName{};  ///< The value's placeholder in help; empty for a flag.
  std::string_view help{};
  std::span<const std::string_view> choices{};  ///< The only values allowed, if any are listed.
  bool isRepeatable = false;
  bool replacesOperands = false;  ///< With this option, the command requires no operand.
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct Command {
  std::string_view name{};  ///< Empty for the search.
  /// The operand syntax, used for help and for validation: "IN OUT", "X Y [N M]" or "FILE...".
  std::string_view operands{};
  std::string_view summary{};      ///< One line.
  std::string_view examples{};     ///< Printed at the start of the help.
  std::string_view description{};  ///< Printed after the usage line.
  std::vector<OptionGroup> groups{};
  std::function<int(const Arguments&)> run{};  ///< Returns the exit status.
};

/// The command's groups, and the options that every command takes.
[[nodiscard]] std::vector<OptionGroup> getOptionGroups(const Command& command);

/// The option's help, and its choices if it has any.
[[nodiscard]] std::string formatOptionHelp(const Option& option);

/// "lifesearch score FILE [options]"
[[nodiscard]] std::string formatUsage(const Command& command);

}  // namespace lifesearch
