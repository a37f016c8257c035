// The types that the host and the kernels exchange. It is both OpenCL C and C++: see
// kernel_interface.h.

// NOLINTBEGIN(*-c-arrays, modernize-use-using, performance-enum-size)

enum {
  kSpanBits = 16,    // A work-group enumerates 2^kSpanBits ranks.
  kWindowBits = 20,  // A range of ranks lies within an aligned window of 2^kWindowBits.
  kHistogramSize = 1 << 17,
  kRecordHeaderWords = 2,
  kNoValue = 0x7FFFFFFF  // Of a game that fails the filters.
};

// What a record tells the host.
enum {
  kBoundAudit,  // Upper bounds on the value and the lifespan, only to be checked.
  kExactAudit,  // The value and the lifespan, only to be checked.
  kCandidate,   // The value and the lifespan, of a seed that the host must record.
  kUnresolved   // Nothing: the host must simulate and record the seed.
};

// The seed's words follow it.
typedef struct {
  uint kind;
  uint value;
  uint lifespan;
  uint multiplicity;  // 0 unless there is a census.
} RecordHeader;

typedef struct {
  uint coveredCount[2];  // The low word first.
  uint seedCount;
  uint claimedCount;
  uint forwardedCount;
  uint recordCount;
  uint unfinishedCount;  // Work-items that used their whole step budget.
  uint blockedCount;     // Not 0 if an output buffer is full.
} Counters;

typedef struct {
  uint gameCount;
  uint claimShift;  // A claim is the remaining games, shifted right by this.
  uint isResumed;
  uint stepBudget;
  uint maxTicks;  // A longer game is left to the host.
  uint minValue;
  uint maxTieCells;
  uint auditMask;  // The games whose positions have `auditOffset` in these bits are audited.
  uint auditOffset;
  uint recordLimit;
} PassArguments;

typedef struct {
  ulong images[8][256];  // Of each value of each byte of a seed.
  uint sourceBits[64];   // The inverse permutation.
} PermutationTable;

// An EdgeWindowTable, which documents the members.
typedef struct {
  ulong seedMasks[8][256];
  uint windowIndices[8][256];  // Of each value of each byte of a seed.
  uint byteCount;
  uint bitmapOffset;
} EdgeTable;

// NOLINTEND(*-c-arrays, modernize-use-using, performance-enum-size)
