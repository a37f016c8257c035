#include "cli/diagnostics/warning.h"

#include "engine/game.h"

namespace lifesearch {
namespace {

bool isCausedByTickLimit(const std::exception& error) {  // NOLINT(misc-no-recursion)
  try {
    std::rethrow_if_nested(error);
  } catch (const std::exception& cause) {
    return isCausedByTickLimit(cause);
  }
  return dynamic_cast<const GameTooLong*>(&error) != nullptr;
}

}  // namespace

std::string describeError(const std::exception& error) {
  return std::string(error.what()) + (isCausedByTickLimit(error) ? "; raise --max-ticks" : "");
}

}  // namespace lifesearch
