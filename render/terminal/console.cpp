#include "render/terminal/console.h"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "support/files.h"
#include "support/text.h"

namespace lifesearch {
namespace {

std::string_view getEnvironmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool isTerminal(int descriptor) {
  return isatty(descriptor) != 0 && getEnvironmentVariable("TERM") != "dumb";
}

bool isColourEnabled(int descriptor) {
  return isTerminal(descriptor) && getEnvironmentVariable("NO_COLOR").empty();
}

bool isUtf8Locale() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = toLowerCase(getEnvironmentVariable(name));
    if (!locale.empty()) return locale.ends_with("utf-8") || locale.ends_with("utf8");
  }
  return false;
}

void clearConsole() {
  if (isTerminal(STDOUT_FILENO)) writeStandardOutput("\033[H");
}

void sleepMilliseconds(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

}  // namespace lifesearch
