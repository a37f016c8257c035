#include <algorithm>
#include <format>

#include "engine/formats/format_table.h"
#include "engine/formats/line_reader.h"
#include "support/files.h"
#include "support/text.h"

// The classic format: a line is a row, whitespace is dead, and everything else is alive.

namespace lifesearch {
namespace {

LoadedPattern readTextWorld(LineReader& reader) {
  const auto [maxWidth, maxHeight] = kTextWorld.maxSize;
  LoadedPattern loaded;
  Pattern& pattern = loaded.pattern;
  bool isTooWide = false;
  for (int y = 0; y < maxHeight && !reader.isAtEnd(); ++y) {
    reader.readLine();
    const std::u32string line = reader.decodeLine();
    isTooWide |= std::ssize(line) > maxWidth;
    const int width = static_cast<int>(std::min<std::size_t>(line.size(), maxWidth));
    loaded.isRagged |= width == 0 || (y > 0 && width != pattern.frame.width);
    pattern.growFrame({width, y + 1});
    for (int x = 0; x < width; ++x) {
      if (!isWhiteSpace(line[x])) pattern.addRun(x, y);
    }
  }
  if (isTooWide) {
    loaded.notices.push_back(
        std::format("characters after the {}th of a line are ignored", maxWidth));
  }
  if (!reader.isAtEnd()) {
    loaded.notices.push_back(std::format("lines after the {}th are ignored", maxHeight));
  }
  loaded.isLossless = loaded.notices.empty();
  while (!reader.isAtEnd()) {
    reader.readLine();
    static_cast<void>(reader.decodeLine());  // Ignored lines must be UTF-8 too.
  }
  pattern.universe.grid = pattern.frame;
  return loaded;
}

std::string writeTextWorld(const Pattern& pattern) {
  std::string text;
  for (const std::string& row : pattern.formatRows(World::kAlive, World::kDead)) text += row + '\n';
  return text;
}

}  // namespace

constinit const Format kTextWorld{.name = "txt",
                                  .title = "a text world",
                                  .capabilities = {.grid = true, .frame = true},
                                  .maxSize = {100, 40},
                                  .readPattern = readTextWorld,
                                  .writePattern = writeTextWorld};

std::vector<std::string> World::load(const std::filesystem::path& path) {
  LoadedPattern loaded = readPattern(readFile(path), path, {.format = &kTextWorld});
  loaded.pattern.universe = {getRule(), getBorder(), loaded.pattern.frame};
  *this = loaded.pattern.makeWorld();
  return std::move(loaded.notices);
}

void World::save(const std::filesystem::path& path) const {
  writeFileAtomically(path, writePattern(Pattern::fromWorld(*this), kTextWorld));
}

}  // namespace lifesearch
