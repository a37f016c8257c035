#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/seeds/chunk_plan.h"
#include "search/seeds/enumeration.h"

// A *cell list* encodes a sparse seed in words whose number does not depend on the box. Each word
// has three slots of 21 bits: a bit that is set if the slot has a cell, then y and x in 10 bits
// each.

namespace lifesearch {

inline constexpr int kCellsPerListWord = 3;
inline constexpr int kMaxCellListLength = 6;

/// Overwrites `words`, which must have a slot for each of `cells`.
void encodeCellList(std::span<const Cell> cells, std::span<std::uint64_t> words);

/// Overwrites `cells`.
void decodeCellList(SeedBits words, std::vector<Cell>& cells);

/// Of the seeds that meet `limit` and touch all four sides of `frame`, adds those of `ranks` that
/// are minimal among their symmetric images. `copyCount` scales every multiplicity.
void enumerateCellLists(Size frame, CellLimit limit, RankRange ranks, int copyCount,
                        SeedBatch& batch);

}  // namespace lifesearch
