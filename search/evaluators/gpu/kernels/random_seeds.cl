// Draws the seeds of a sample, exactly as RandomSeedSource does.

INLINE ulong drawSplitMix64(ulong* state) {
  ulong bits = *state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// `firstState` is the sample's key plus the first rank.
KERNEL generateSeeds(ulong firstState, uint seedCount, uint firstSlot, global ulong* seeds,
                     global ushort* multiplicities) {
  const uint index = firstSlot + get_global_id(0);
  if (get_global_id(0) >= seedCount) return;
  ulong state = firstState + get_global_id(0);
  state = drawSplitMix64(&state);
  for (int i = 0; i < SEED_WORDS; ++i) {
    const int unusedBitCount = i == SEED_WORDS - 1 ? 64 * SEED_WORDS - SEED_BITS : 0;
    seeds[index * SEED_WORDS + i] = drawSplitMix64(&state) >> unusedBitCount;
  }
  if (HAS_CENSUS) multiplicities[index] = 1;
}
