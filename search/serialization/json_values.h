#pragma once

#include <algorithm>
#include <format>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

// Parsing of untrusted JSON values. An invalid value throws an error that names its field.

namespace lifesearch {

[[noreturn]] inline void throwInvalidValue(std::string_view fieldName,
                                           const nlohmann::json& value) {
  throw std::runtime_error(
      std::format("{} cannot be {:.60}", fieldName, value.dump(-1, ' ', true)));
}

/// Parses a non-negative integer in [minValue, maxValue].
template <class Number>
[[nodiscard]] Number parseJsonInteger(const nlohmann::json& value, std::string_view fieldName,
                                      Number minValue = 0,
                                      Number maxValue = std::numeric_limits<Number>::max()) {
  if (!value.is_number_unsigned()) throwInvalidValue(fieldName, value);
  const auto number = value.get<std::uint64_t>();
  if (std::cmp_less(number, minValue) || std::cmp_greater(number, maxValue)) {
    throwInvalidValue(fieldName, value);
  }
  return static_cast<Number>(number);
}

/// Returns nullopt if `key` is absent.
template <class Number>
[[nodiscard]] std::optional<Number> parseOptionalInteger(
    const nlohmann::json& json, const char* key, Number minValue,
    Number maxValue = std::numeric_limits<Number>::max()) {
  if (!json.contains(key)) return std::nullopt;
  return parseJsonInteger(json[key], key, minValue, maxValue);
}

/// Converts the index of `json[key]` in `names` to an Enum. Returns nullopt if `key` is absent.
template <class Enum>
[[nodiscard]] std::optional<Enum> parseOptionalEnum(const nlohmann::json& json, const char* key,
                                                    std::span<const std::string_view> names) {
  if (!json.contains(key)) return std::nullopt;
  const auto found = std::ranges::find(names, json[key].get<std::string>());
  if (found == names.end()) throwInvalidValue(key, json[key]);
  return static_cast<Enum>(found - names.begin());
}

}  // namespace lifesearch
