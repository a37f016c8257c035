#pragma once

#include "search/seeds/seed_encoding.h"

namespace lifesearch {

/// Of all translations, rotations and reflections of `seedBits` that fit the box and have the
/// symmetry of `encoding`, returns the one that sorts first as rows of '*' and '.'.
[[nodiscard]] Rows canonicalizePattern(SeedBits seedBits, const SeedEncoding& encoding);

/// Returns the live cells of canonicalizePattern() in row-major order, for a box with no symmetry
/// constraint. Its time does not depend on the size of `box`.
[[nodiscard]] std::vector<Cell> canonicalizeCells(std::vector<Cell> shape, Size box);

}  // namespace lifesearch
