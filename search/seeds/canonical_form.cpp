#include "search/seeds/canonical_form.h"

#include <algorithm>
#include <utility>

#include "engine/plane/cells.h"
#include "engine/transform.h"

namespace lifesearch {
namespace {

/// Sets `canonical` to `cells` translated by `offset`, if that is a valid seed and sorts earlier.
void updateCanonicalRows(const std::vector<Cell>& cells, Cell offset, const SeedEncoding& encoding,
                         Rows& canonical) {
  Rows rows(encoding.getBox().height, std::string(encoding.getBox().width, '.'));
  for (const Cell cell : cells) {
    rows[cell.getY() + offset.getY()][cell.getX() + offset.getX()] = '*';
  }
  if (rows < canonical && encoding.encodeRows(rows)) {
    canonical = std::move(rows);
  }
}

}  // namespace

// A live cell sorts before a dead one, so the least rows have the least cells, at the top left.
std::vector<Cell> canonicalizeCells(std::vector<Cell> shape, Size box) {
  if (shape.empty()) return shape;
  moveToOrigin(shape);
  const Size extent = computeBoundingBox(shape).size();
  std::vector<Cell> canonical;
  std::vector<Cell> image;
  for (const Transform transform : kAllTransforms) {
    if (!transform.transformSize(extent).fitsIn(box)) continue;
    image = shape;
    for (Cell& cell : image) cell = transform(cell, extent);
    std::ranges::sort(image, RowMajorOrder());
    if (canonical.empty() ||
        std::ranges::lexicographical_compare(image, canonical, RowMajorOrder())) {
      canonical = image;
    }
  }
  return canonical;
}

Rows canonicalizePattern(SeedBits seedBits, const SeedEncoding& encoding) {
  const Size box = encoding.getBox();
  Rows canonical(box.height, std::string(box.width, '.'));
  std::vector<Cell> shape = encoding.getLiveCells(seedBits);
  if (shape.empty() || !encoding.hasMultiCellBits()) {
    for (const Cell cell : canonicalizeCells(std::move(shape), box)) {
      canonical[cell.getY()][cell.getX()] = '*';
    }
    return canonical;
  }
  moveToOrigin(shape);
  const Size extent = computeBoundingBox(shape).size();

  for (const Transform transform : kAllTransforms) {
    const Size transformedExtent = transform.transformSize(extent);
    if (!transformedExtent.fitsIn(box)) continue;
    std::vector<Cell> cells = shape;
    for (Cell& cell : cells) cell = transform(cell, extent);
    // The symmetry may require the shape to be centred on either axis, or on both.
    updateCanonicalRows(cells, {0, 0}, encoding, canonical);
    const Cell centred = transformedExtent.getCentredOrigin(box);
    updateCanonicalRows(cells, {centred.getX(), 0}, encoding, canonical);
    updateCanonicalRows(cells, {0, centred.getY()}, encoding, canonical);
    updateCanonicalRows(cells, centred, encoding, canonical);
  }
  return canonical;
}

}  // namespace lifesearch
