#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "support/files.h"

namespace lifesearch {

/// The parts of `text` between separators, with no empty one after a last separator.
inline std::vector<std::string> splitAtSeparator(char separator, const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

using TableRow = std::vector<std::string>;

/// The rows of a tab-separated file under tests/data, without its header.
inline std::vector<TableRow> readTable(const std::string& name) {
  std::vector<TableRow> rows;
  for (const std::string& line :
       splitAtSeparator('\n', readFile(LIFESEARCH_SOURCE_DIR "/tests/data/" + name))) {
    rows.push_back(splitAtSeparator('\t', line));
  }
  rows.erase(rows.begin());
  return rows;
}

}  // namespace lifesearch
