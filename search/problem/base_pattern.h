#pragma once

#include <string>
#include <vector>

#include "engine/formats/pattern.h"
#include "search/problem/problem.h"

// Templates and mutations. Each is a base pattern with a set of free cells, which a seed may flip.

namespace lifesearch {

/// The box of `problem` with '?' for each free cell, and '*' or '.' for each fixed one. Empty if
/// every cell of the box is free.
[[nodiscard]] std::vector<std::string> getCellMask(const Problem& problem);

/// The smallest box of at least `minBox` that contains `region` when it is centred in `grid`.
[[nodiscard]] Size findCentredBox(Region region, Size grid, Size minBox = {1, 1});

/// Sets the universe, box and template of `problem`. `isFree` has an element for each live cell of
/// `pattern`. The box is at least `minBox`, and on the plane it is the pattern's frame.
void setTemplate(Problem& problem, const Pattern& pattern, const std::vector<bool>& isFree,
                 Size minBox = {1, 1});

/// Sets the universe, box and mutation of `problem`.
void setMutation(Problem& problem, Pattern pattern, int maxChangeCount);

/// The part of Problem::validate() for a template or a mutation.
void validateBasePattern(const Problem& problem);

}  // namespace lifesearch
