// What the two simulation passes share: their arguments, the distribution of games, the threshold,
// the census and the records for the host. interface.cl declares the shared types.
//
// A work-item simulates one game at a time, for at most `stepBudget` steps in a launch. It then
// saves its state, and the host launches again. So the duration of a launch does not depend on the
// length of a game.

#define PASS_PARAMETERS                                                                          \
  const PassArguments arguments, global const ulong *seeds, global const ushort *multiplicities, \
      global const BoxWords *digitTable, global Counters *counters, global uint *forwarded,      \
      global ulong *records, global uint *histogram

typedef struct {
  PassArguments arguments;
  global const ulong* seeds;
  global const ushort* multiplicities;
  global const BoxWords* digitTable;
  global Counters* counters;
  global ulong* records;
  global uint* histogram;  // Each count is two words, the low one first.
  local uint* localHistogram;
} Pass;

#define MAKE_PASS(localHistogram) \
  {arguments, seeds, multiplicities, digitTable, counters, records, histogram, localHistogram}

// The games [position, end) that a work-item has claimed. `position` is the current one.
typedef struct {
  uint position;
  uint end;
} Claim;

// Moves to the next game, or returns false if none is left. Claims shrink towards the end of the
// list, so that work-items finish together with few atomic operations.
INLINE bool advanceClaim(const Pass* pass, Claim* claim) {
  if (++claim->position < claim->end) return true;
  const uint gameCount = pass->arguments.gameCount;
  if (claim->end >= gameCount) return false;
  const uint size = ((gameCount - claim->end) >> pass->arguments.claimShift) + 1;
  claim->position = atomic_add(&pass->counters->claimedCount, size);
  claim->end = min(claim->position + size, gameCount);
  return claim->position < claim->end;
}

INLINE void loadSeedAt(const Pass* pass, uint index, Board* board) {
  loadSeed(pass->seeds + index * SEED_WORDS, pass->digitTable, board);
}

INLINE uint countSeedCells(const Pass* pass, uint index) {
  Board seed;
  loadSeedAt(pass, index, &seed);
  return countLiveCells(&seed);
}

INLINE bool reachesThreshold(const Pass* pass, uint index, uint value) {
  if (value != pass->arguments.minValue) return value > pass->arguments.minValue;
  return countSeedCells(pass, index) <= pass->arguments.maxTieCells;
}

INLINE bool isAudited(const Pass* pass, uint position) {
  return (position & pass->arguments.auditMask) == pass->arguments.auditOffset;
}

// Returns false if the buffer is full. It has room for one more record from each work-item.
INLINE bool appendRecord(const Pass* pass, uint index, uint kind, uint value, uint lifespan) {
  const uint slot = atomic_inc(&pass->counters->recordCount);
  global ulong* words = pass->records + slot * (kRecordHeaderWords + SEED_WORDS);
  const RecordHeader header = {kind, value, lifespan, HAS_CENSUS ? pass->multiplicities[index] : 0};
  *(global RecordHeader*)words = header;
  for (int i = 0; i < SEED_WORDS; ++i) {
    words[kRecordHeaderWords + i] = pass->seeds[index * SEED_WORDS + i];
  }
  return slot < pass->arguments.recordLimit;
}

// The commonest scores are counted for each work-group first, to avoid global atomic operations.
#define LOCAL_HISTOGRAM_SIZE (HAS_CENSUS ? 2048 : 1)

INLINE void clearLocalHistogram(const Pass* pass) {
  if (!HAS_CENSUS) return;
  for (uint i = get_local_id(0); i < LOCAL_HISTOGRAM_SIZE; i += GROUP_SIZE) {
    pass->localHistogram[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void flushLocalHistogram(const Pass* pass) {
  if (!HAS_CENSUS) return;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < LOCAL_HISTOGRAM_SIZE; i += GROUP_SIZE) {
    if (pass->localHistogram[i] != 0) addToCount(pass->histogram + 2 * i, pass->localHistogram[i]);
  }
}

// True if the device cannot finish with a qualifying seed whose value is exact. Otherwise adds it
// to the census, if there is one.
INLINE bool countUnlessCandidate(const Pass* pass, uint index, uint value) {
  if (reachesThreshold(pass, index, value)) return true;
  if (!HAS_CENSUS) return false;
  const uint score = OBJECTIVE == OBJECTIVE_FEWEST_CELLS ? countSeedCells(pass, index) : value;
  if (score >= kHistogramSize) return true;
  const uint multiplicity = pass->multiplicities[index];
  if (score >= LOCAL_HISTOGRAM_SIZE) {
    addToCount(pass->histogram + 2 * score, multiplicity);
  } else if (atomic_add(pass->localHistogram + score, multiplicity) > ~multiplicity) {
    atomic_inc(pass->histogram + 2 * score + 1);
  }
  return false;
}
