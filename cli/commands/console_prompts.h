#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// The console's prompts, on standard input and output.

namespace lifesearch {

/// Thrown to exit the console from any call depth: by "quit", and at the end of input.
struct ConsoleExit {};

/// Prints `prompt` and returns one input line without trailing whitespace.
[[nodiscard]] std::string readInputLine(std::string_view prompt);

/// Repeats `prompt` while `handleInput` rejects the input by throwing BadArgument.
void promptUntilValid(std::string_view prompt,
                      const std::function<void(const std::string&)>& handleInput);

/// Like promptUntilValid(), but empty input cancels.
void promptForPath(std::string_view prompt,
                   const std::function<void(const std::string&)>& handleInput);

/// Asks for yes or no, with no as the default.
[[nodiscard]] bool promptForConfirmation(const std::string& prompt);

/// If `answer` is the first line of pasted RLE, reads the rest, up to its '!' or an empty line.
[[nodiscard]] std::optional<std::string> readPastedRle(const std::string& answer);

}  // namespace lifesearch
