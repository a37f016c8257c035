#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "engine/size.h"

// The seed bits of an entry of a seed list. They carry everything that a result shows about it, so
// an evaluator needs no access to the list.
//
//     word 0, lowest bit first:  | frame height - 1: 10 | frame width - 1: 10 | index: 44 |
//     the other words:           a bit for each cell of the canvas, in row-major order
//
// The *canvas* is the grid, on which the frame is centred. On the plane it is the frame, so the
// number of words varies. Each function takes the `grid`, which is empty for the plane.

namespace lifesearch {

/// Overwrites `seedBits`. `index` counts from 1, and `cells` are relative to `frame`.
void encodeListedSeed(std::uint64_t index, Size frame, std::span<const Cell> cells, Size grid,
                      std::vector<std::uint64_t>& seedBits);

/// Encodes `rows` with index 0. Returns nullopt unless they are a rectangle that fits.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> encodeListedRows(
    const std::vector<std::string>& rows, Size grid);

[[nodiscard]] std::uint64_t decodeListIndex(std::span<const std::uint64_t> seedBits);

/// Overwrites `cells` with the live cells on the canvas.
void decodeListedCells(std::span<const std::uint64_t> seedBits, Size grid,
                       std::vector<Cell>& cells);

/// The frame, as rows of '*' and '.'.
[[nodiscard]] std::vector<std::string> decodeListedRows(std::span<const std::uint64_t> seedBits,
                                                        Size grid);

}  // namespace lifesearch
