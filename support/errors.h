#pragma once

#include <stdexcept>

namespace lifesearch {

/// An invalid argument: retrying cannot succeed. The program exits with status 2 for these, and
/// with status 1 for every other exception.
class BadArgument : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown to cancel work after a stop is requested.
class Stopped : public std::exception {};

/// A rule string of a recognized family that cannot be simulated, such as a hexagonal rule.
class UnsupportedRuleError : public BadArgument {
 public:
  using BadArgument::BadArgument;
};

}  // namespace lifesearch
