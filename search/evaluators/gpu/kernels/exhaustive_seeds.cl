// Enumerates a space in which a rank is a seed's bits. It keeps the seeds that are the least of
// their symmetric images and that no edge table prunes. A work-group handles a span of 2^kSpanBits
// ranks, as blocks of 64 seeds: bit i of a block's mask is the seed whose lowest six bits are i.

#define SPAN_BLOCKS (1 << (kSpanBits - 6))
#define SPAN_MASK ((1UL << kSpanBits) - 1)

// The seeds of a block in which each of the lowest six bits is set.
constant ulong kSeedsWithBit[6] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                   0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

// A permutation under which a seed of the span may have an image that is no greater than itself.
typedef struct {
  ulong spanImage;
  uint index;
} Rival;

INLINE ulong permuteSpanOffset(global const PermutationTable* table, uint offset) {
  return table->images[0][offset & 255] | table->images[1][offset >> 8];
}

INLINE ulong permuteSeed(global const PermutationTable* table, ulong seed) {
  ulong image = 0;
  for (int i = 0; seed != 0; ++i, seed >>= 8) image |= table->images[i][seed & 255];
  return image;
}

INLINE ulong broadcastBit(ulong bits, uint position) { return 0 - (bits >> position & 1); }

// Compares the seeds of a block with their images, from the highest bit down. Returns those of
// `seeds` whose image is not less, and adds those that equal their image to `symmetric`.
INLINE ulong removeDominatedSeeds(global const PermutationTable* table, ulong block, ulong image,
                                  ulong seeds, ulong* symmetric) {
  const ulong variableInImage = table->images[0][63];
  const ulong differences = (image ^ block) & ~(variableInImage | 63);
  ulong tied = seeds;
  for (ulong left = variableInImage | 63; left > differences && tied != 0;) {
    const uint position = 63 - clz(left);
    left ^= 1UL << position;
    const ulong inSeed = position < 6 ? kSeedsWithBit[position] : broadcastBit(block, position);
    const ulong inImage = (variableInImage >> position & 1) != 0
                              ? kSeedsWithBit[table->sourceBits[position]]
                              : broadcastBit(image, position);
    seeds &= ~(tied & inSeed & ~inImage);
    tied &= ~(inSeed ^ inImage);
  }
  if (differences == 0) *symmetric |= tied;
  return (block & differences) > (image & differences) ? seeds & ~tied : seeds;
}

// The number of distinct images of a seed.
INLINE uint computeMultiplicity(global const PermutationTable* permutations,
                                local const Rival* rivals, uint rivalCount, ulong seed) {
  uint fixingCount = 1;
  for (uint i = 0; i < rivalCount; ++i) {
    const ulong low = permuteSpanOffset(permutations + rivals[i].index, seed & SPAN_MASK);
    fixingCount += (rivals[i].spanImage | low) == seed ? 1 : 0;
  }
  return GROUP_ORDER / fixingCount;
}

INLINE uint getWindowIndex(global const EdgeTable* edge, ulong seed) {
  uint index = 0;
  for (int i = 0; seed != 0; ++i, seed >>= 8) index |= edge->windowIndices[i][seed & 255];
  return index;
}

INLINE ulong getEdgeKeepMask(global const EdgeTable* edge, global const ulong* bitmaps,
                             uint index) {
  ulong bits = bitmaps[edge->bitmapOffset + index / 64] >> index % 64;
  ulong seeds = 0;
  for (uint i = 0; i < edge->byteCount; ++i, bits >>= 8) seeds |= edge->seedMasks[i][bits & 255];
  return seeds;
}

// The seeds of a block whose ranks are in `range`.
INLINE ulong getRangeMask(ulong2 range, ulong block) {
  if (block + 64 <= range.x || block >= range.y) return 0;
  return ~0UL << (max(range.x, block) - block) & ~0UL >> (block + 64 - min(range.y, block + 64));
}

// Each of `ranges` lies within an aligned window of 2^kWindowBits ranks.
KERNEL generateSeeds(global const ulong2* ranges, global Counters* counters, global ulong* seeds,
                     global ushort* multiplicities, uint capacity,
                     global const PermutationTable* permutations, global const EdgeTable* edges,
                     global const ulong* bitmaps, uint prunes) {
  local Rival rivals[GROUP_ORDER];
  local ulong keepMasks[SPAN_BLOCKS];
  local uint rivalCount, isDominated, keptCount, coveredCount, firstSlot;
  const uint item = get_local_id(0);
  const uint spansPerWindow = 1 << (kWindowBits - kSpanBits);
  const ulong2 range = ranges[get_group_id(0) / spansPerWindow];
  const ulong span =
      (range.x >> kWindowBits << kWindowBits) + (get_group_id(0) % spansPerWindow << kSpanBits);
  if (item == 0) rivalCount = isDominated = keptCount = coveredCount = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const bool isInRange = span < range.y && (span | SPAN_MASK) >= range.x;
  for (uint i = 1 + item; isInRange && i < GROUP_ORDER; i += GROUP_SIZE) {
    const Rival rival = {permuteSeed(permutations + i, span), i};
    if ((rival.spanImage | permuteSpanOffset(permutations + i, SPAN_MASK)) < span) {
      atomic_or(&isDominated, 1);
    } else if (rival.spanImage <= (span | SPAN_MASK)) {
      rivals[atomic_inc(&rivalCount)] = rival;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint blockCount = isInRange && !isDominated ? SPAN_BLOCKS : 0;
  uint spanIndices[EDGE_COUNT + 1];
  _Pragma("unroll") for (int e = 0; e < EDGE_COUNT; ++e) {
    spanIndices[e] = prunes && blockCount > 0 ? getWindowIndex(edges + e, span) : 0;
  }
  uint ownKeptCount = 0, ownCoveredCount = 0;
  for (uint b = item; b < blockCount; b += GROUP_SIZE) {
    const ulong block = span + 64 * b;
    ulong kept = getRangeMask(range, block), symmetric = 0;
    for (uint i = 0; i < rivalCount && kept != 0; ++i) {
      global const PermutationTable* table = permutations + rivals[i].index;
      const ulong image = rivals[i].spanImage | permuteSpanOffset(table, 64 * b);
      kept = removeDominatedSeeds(table, block, image, kept, &symmetric);
    }
    ownCoveredCount += popcount(kept & ~symmetric) * GROUP_ORDER;
    for (ulong left = kept & symmetric; left != 0; left &= left - 1) {
      const ulong seed = block + popcount(~left & (left - 1));
      ownCoveredCount += computeMultiplicity(permutations, rivals, rivalCount, seed);
    }
    _Pragma("unroll") for (int e = 0; e < EDGE_COUNT; ++e) {
      if (!prunes || kept == 0) continue;
      kept &=
          getEdgeKeepMask(edges + e, bitmaps, spanIndices[e] | getWindowIndex(edges + e, 64 * b));
    }
    keepMasks[b] = kept;
    ownKeptCount += popcount(kept);
  }
  const uint ownOffset = ownKeptCount > 0 ? atomic_add(&keptCount, ownKeptCount) : 0;
  if (ownCoveredCount > 0) atomic_add(&coveredCount, ownCoveredCount);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0 && coveredCount > 0) {
    addToCount(counters->coveredCount, coveredCount);
    firstSlot = atomic_add(&counters->seedCount, keptCount);
    if ((ulong)firstSlot + keptCount > capacity) atomic_inc(&counters->blockedCount);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (ownKeptCount == 0 || (ulong)firstSlot + keptCount > capacity) return;
  uint slot = firstSlot + ownOffset;
  for (uint b = item; b < blockCount; b += GROUP_SIZE) {
    for (ulong left = keepMasks[b]; left != 0; left &= left - 1, ++slot) {
      const ulong seed = span + 64 * b + popcount(~left & (left - 1));
      seeds[slot] = seed;
      if (HAS_CENSUS)
        multiplicities[slot] = computeMultiplicity(permutations, rivals, rivalCount, seed);
    }
  }
}
