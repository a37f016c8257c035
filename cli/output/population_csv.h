#pragma once

#include <string>

#include "engine/formats/pattern.h"
#include "render/animation.h"

namespace lifesearch {

/// Writes the population, births and deaths of each generation of the game of `seed` to `path`,
/// or to standard output if it is "-". Throws, writing nothing, if the game exceeds a limit.
void writePopulationCsv(const std::string& path, const Pattern& seed, const Animation& animation);

}  // namespace lifesearch
