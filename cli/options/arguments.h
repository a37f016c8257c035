#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/command.h"
#include "engine/size.h"

namespace lifesearch {

/// A parsed command line, validated against its Command. Invalid input throws a BadArgument that
/// names the value.
class Arguments {
 public:
  /// `args` excludes the program name and the command name.
  Arguments(const Command& command, const std::vector<std::string>& args);

  [[nodiscard]] const std::vector<std::string>& getArgs() const { return args_; }
  [[nodiscard]] const std::vector<std::string>& getOperands() const { return operands_; }
  [[nodiscard]] bool hasOption(std::string_view option) const { return values_.contains(option); }
  [[nodiscard]] std::optional<std::string> getText(std::string_view option) const;
  /// Returns every value of a repeatable option.
  [[nodiscard]] std::vector<std::string> getValues(std::string_view option) const;

  template <class Number>
  [[nodiscard]] std::optional<Number> getNumber(
      std::string_view option, Number minValue,
      Number maxValue = std::numeric_limits<Number>::max()) const;

  /// Returns the index in `names` of the option's value, cast to Enum.
  template <class Enum>
  [[nodiscard]] std::optional<Enum> getChoice(std::string_view option,
                                              std::span<const std::string_view> names) const;

 private:
  std::vector<std::string> args_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// Parses an integer in [minValue, maxValue], with an optional exponent as in 1e6.
/// `parameterName` appears in the error message: "X" or "--top".
[[nodiscard]] std::uint64_t parseUnsigned(std::string_view parameterName, std::string_view text,
                                          std::uint64_t minValue, std::uint64_t maxValue);

/// "20x10", or "20" for a square.
[[nodiscard]] Size parseSize(std::string_view parameterName, std::string_view text, int maxSide);

/// Returns the index of `text` in `names`, ignoring case. Throws BadArgument if it is absent.
[[nodiscard]] std::size_t parseChoiceIndex(std::string_view option, std::string_view text,
                                           std::span<const std::string_view> names);

/// Formats the options of `command` for --help.
[[nodiscard]] std::string describeOptions(const Command& command);

template <class Number>
std::optional<Number> Arguments::getNumber(std::string_view option, Number minValue,
                                           Number maxValue) const {
  const std::optional<std::string> valueText = getText(option);
  if (!valueText) return std::nullopt;
  return static_cast<Number>(
      parseUnsigned("--" + std::string(option), *valueText, minValue, maxValue));
}

template <class Enum>
std::optional<Enum> Arguments::getChoice(std::string_view option,
                                         std::span<const std::string_view> names) const {
  const std::optional<std::string> valueText = getText(option);
  if (!valueText) return std::nullopt;
  return static_cast<Enum>(parseChoiceIndex(option, *valueText, names));
}

}  // namespace lifesearch
