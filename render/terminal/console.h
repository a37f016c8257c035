#pragma once

namespace lifesearch {

/// True if `descriptor` is a terminal that supports escape codes.
[[nodiscard]] bool isTerminal(int descriptor);

/// True on a terminal, unless NO_COLOR is set and not empty.
[[nodiscard]] bool isColourEnabled(int descriptor);

/// True if the locale (LC_ALL, LC_CTYPE or LANG) specifies UTF-8.
[[nodiscard]] bool isUtf8Locale();

/// Moves the cursor to the top left, so that the next frame overwrites the previous one. Erasing
/// first would flicker. Does nothing if standard output is not a terminal.
void clearConsole();

void sleepMilliseconds(int milliseconds);

}  // namespace lifesearch
