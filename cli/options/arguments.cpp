#include "cli/options/arguments.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cctype>
#include <format>
#include <sstream>

#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

namespace po = boost::program_options;

po::options_description makeOptionsDescription(const Command& command) {
  constexpr unsigned kHelpWidth = 96;
  po::options_description description(kHelpWidth);
  for (const OptionGroup& group : getOptionGroups(command)) {
    po::options_description groupDescription(std::string(group.title), kHelpWidth);
    for (const Option& option : group.options) {
      std::string names(option.name);
      if (option.shortName != 0) names += {',', option.shortName};
      const std::string help = formatOptionHelp(option);
      if (option.valueName.empty()) {
        groupDescription.add_options()(names.c_str(), help.c_str());
      } else {
        auto* value = po::value<std::string>()->value_name(std::string(option.valueName));
        groupDescription.add_options()(names.c_str(), value, help.c_str());
      }
    }
    description.add(groupDescription);
  }
  return description;
}

/// Parses "-3" as an operand, so that it is rejected as a size and not as an unknown option.
std::vector<po::option> extractNegativeNumber(std::vector<std::string>& args) {
  const std::string arg = args.front();
  if (arg.size() < 2 || arg[0] != '-' || std::isdigit(static_cast<unsigned char>(arg[1])) == 0) {
    return {};
  }
  args.erase(args.begin());
  po::option operand("", {arg});
  operand.original_tokens = {arg};
  return {operand};
}

void checkOperands(const Command& command, const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.getOperands();
  std::istringstream names{std::string(command.operands)};
  std::size_t count = 0;
  bool isOptional = false;
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      isOptional = isOptional || (option.replacesOperands && arguments.hasOption(option.name));
    }
  }
  for (std::string name; names >> name; ++count) {
    isOptional = isOptional || name.starts_with('[');
    if (count >= operands.size() && !isOptional) {
      throw BadArgument(std::format("{} is missing; use {}, or see --help",
                                    name.substr(0, name.find('.')), formatUsage(command)));
    }
  }
  if (operands.size() > count && !command.operands.ends_with("...")) {
    throw BadArgument(
        std::format("unexpected argument '{}'; use {}", operands[count], formatUsage(command)));
  }
}

/// Converts "1e6" to "1000000" and "2.5e3" to "2500" by moving the decimal point, which is exact.
/// Returns any other `text`, including non-integers, unchanged.
std::string expandExponent(std::string_view text) {
  const std::size_t exponentIndex = text.find_first_of("eE");
  if (exponentIndex == 0 || exponentIndex == std::string_view::npos) return std::string(text);
  const std::size_t pointIndex = std::min(text.find('.'), exponentIndex);
  const std::string_view fraction = text.substr(pointIndex, exponentIndex - pointIndex)
                                        .substr(pointIndex < exponentIndex ? 1 : 0);
  const std::string_view exponentText = text.substr(exponentIndex + 1);
  const auto exponent =
      parseNumber<std::uint8_t>(exponentText.substr(exponentText.starts_with('+') ? 1 : 0));
  if (!exponent || *exponent < fraction.size() || pointIndex + fraction.size() == 0) {
    return std::string(text);
  }
  return std::format("{}{}{}", text.substr(0, pointIndex), fraction,
                     std::string(*exponent - fraction.size(), '0'));
}

}  // namespace

Arguments::Arguments(const Command& command, const std::vector<std::string>& args) : args_(args) {
  const po::options_description description = makeOptionsDescription(command);
  try {
    // Disable abbreviations: one that is unique today could be ambiguous in the next release.
    const po::parsed_options parsed =
        po::command_line_parser(args)
            .options(description)
            .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
            .extra_style_parser(extractNegativeNumber)
            .run();
    for (const po::option& option : parsed.options) {
      if (option.original_tokens.size() > 1 && option.original_tokens[1].starts_with("--")) {
        throw BadArgument(std::format("{} needs a value before '{}'", option.original_tokens[0],
                                      option.original_tokens[1]));
      }
      auto& values = option.string_key.empty() ? operands_ : values_[option.string_key];
      values.push_back(option.value.empty() ? "" : option.value.front());
    }
  } catch (const po::error& error) {
    throw BadArgument(std::format("{}; see --help", error.what()));
  }
  if (hasOption("help") || hasOption("version")) return;
  checkOperands(command, *this);
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      const std::vector<std::string> values = getValues(option.name);
      if (values.size() < 2 || option.isRepeatable || option.valueName.empty()) continue;
      throw BadArgument(std::format("--{} is given twice, as '{}' and '{}'; keep one", option.name,
                                    values[0], values[1]));
    }
  }
}

std::optional<std::string> Arguments::getText(std::string_view option) const {
  return hasOption(option) ? std::optional(getValues(option).front()) : std::nullopt;
}

std::vector<std::string> Arguments::getValues(std::string_view option) const {
  const auto found = values_.find(option);
  return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::uint64_t parseUnsigned(std::string_view parameterName, std::string_view text,
                            std::uint64_t minValue, std::uint64_t maxValue) {
  const std::optional<std::uint64_t> number = parseNumber<std::uint64_t>(expandExponent(text));
  if (number && *number >= minValue && *number <= maxValue) return *number;
  throw BadArgument(std::format("{} must be a whole number from {} to {}, not '{}'", parameterName,
                                minValue, maxValue, text));
}

Size parseSize(std::string_view parameterName, std::string_view text, int maxSide) {
  const std::size_t separatorIndex = text.find_first_of("xX");
  const int width = parseNumber<int>(text.substr(0, separatorIndex)).value_or(0);
  const int height = separatorIndex == std::string_view::npos
                         ? width
                         : parseNumber<int>(text.substr(separatorIndex + 1)).value_or(0);
  if (std::min(width, height) >= 1 && std::max(width, height) <= maxSide) return {width, height};
  throw BadArgument(std::format("{} takes a size such as 20x10, from 1 to {} a side, not '{}'",
                                parameterName, maxSide, text));
}

std::size_t parseChoiceIndex(std::string_view option, std::string_view text,
                             std::span<const std::string_view> names) {
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return boost::iequals(name, text); });
  if (found != names.end()) return found - names.begin();
  throw BadArgument(
      std::format("--{} must be one of {}, not '{}'", option, joinText(names, ", "), text));
}

std::string describeOptions(const Command& command) {
  std::ostringstream text;
  text << makeOptionsDescription(command);
  return text.str();
}

}  // namespace lifesearch
