#pragma once

#include <exception>
#include <iostream>
#include <string>
#include <string_view>

#include "support/text.h"

namespace lifesearch {

/// Prints `message` as one line on standard error, even with --quiet.
inline void printWarning(std::string_view message) {
  std::cerr << "lifesearch: " + sanitizeText(message) + "\n";
}

/// Returns the message of `error`, followed by the option that may prevent it, if there is one.
[[nodiscard]] std::string describeError(const std::exception& error);

}  // namespace lifesearch
