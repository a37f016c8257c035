#include "cli/commands/console_prompts.h"

#include <iostream>

#include "cli/diagnostics/warning.h"
#include "engine/formats/rle_finder.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace lifesearch {

std::string readInputLine(std::string_view prompt) {
  writeStandardOutput(prompt);
  std::string line;
  if (std::getline(std::cin, line)) return std::string(trimRight(line));
  writeStandardOutput("\n");
  throw ConsoleExit{};
}

void promptUntilValid(std::string_view prompt,
                      const std::function<void(const std::string&)>& handleInput) {
  while (true) {
    try {
      handleInput(std::string(trimWhitespace(readInputLine(prompt))));
      return;
    } catch (const BadArgument& error) {
      printWarning(describeError(error));
    }
  }
}

void promptForPath(std::string_view prompt,
                   const std::function<void(const std::string&)>& handleInput) {
  promptUntilValid(prompt, [&](const std::string& path) {
    if (path == "-") throw BadArgument("'-' is the console's own input and output; name a file");
    if (!path.empty()) handleInput(path);
  });
}

bool promptForConfirmation(const std::string& prompt) {
  bool isYes = false;
  promptUntilValid(prompt + " [y/N] ", [&](const std::string& answer) {
    const std::string word = toLowerCase(answer);
    isYes = word == "y" || word == "yes";
    if (!isYes && !word.empty() && word != "n" && word != "no") throw BadArgument("answer y or n");
  });
  return isYes;
}

std::optional<std::string> readPastedRle(const std::string& answer) {
  const std::string_view line = skipMarkup(answer);
  const bool isComment = line.size() > 1 && line[0] == '#' && isOneOf(line[1], "CcNOrR");
  if (!isComment && !findRleHeader(line) && !(findRle(line) && containsAnyOf(line, "$!"))) {
    return std::nullopt;
  }
  std::string text = answer + '\n';
  const auto isEnded = [&text] { return findRle(text).value_or(RleExtent{}).isTerminated; };
  for (std::string last = answer; !last.empty() && !(containsAnyOf(last, "!") && isEnded());) {
    last = readInputLine("");
    text += last + '\n';
  }
  return text;
}

}  // namespace lifesearch
