// One board in the private memory of a work-item. board_layout.h describes the layout and defines
// its constants. The host generates Word, computeRowTerms() and computeRowPair().

#define WORD_COUNT (ROW_WORDS * COLUMN_WORDS)
#define FOR_EACH_WORD(w) UNROLL for (int w = 0; w < WORD_COUNT; ++w)

// The word and the bit offset of the last column and of the last row.
#define LAST_COLUMN_WORD ((WIDTH - 1) % COLUMN_WORDS)
#define LAST_COLUMN_SHIFT ((WIDTH - 1) / COLUMN_WORDS)
#define LAST_ROW_WORD ((HEIGHT - 1) % ROW_WORDS)
#define LAST_ROW_SHIFT ((HEIGHT - 1) / ROW_WORDS * FIELD_STRIDE)

typedef struct {
  Word words[WORD_COUNT];
} Board;

INLINE Word getLowBits(int count) { return ~(Word)0 >> (8 * sizeof(Word) - count); }

// The bits of a word that are cells of the grid.
INLINE Word getCellMask(int row, int column) {
  const Word field = getLowBits((WIDTH - column + COLUMN_WORDS - 1) / COLUMN_WORDS);
  const Word fieldStarts = FIELD_STARTS & getLowBits(LAST_ROW_SHIFT + 1);
  return field * (row <= LAST_ROW_WORD ? fieldStarts : fieldStarts ^ (Word)1 << LAST_ROW_SHIFT);
}

// NVIDIA's compiler would repeat a plain `&` after each shift of the result.
INLINE Word applyMask(Word cells, Word mask) {
#if USES_INLINE_PTX
  if (~mask != 0) __asm__("and.b32 %0, %0, %1;" : "+r"(cells) : "r"(mask));
  return cells;
#else
  return cells & mask;
#endif
}

// The west neighbour of each cell of row[column].
INLINE Word getWestCells(const Word* row, int column) {
  if (column > 0) return row[column - 1];
  const Word shifted = row[COLUMN_WORDS - 1] << 1;
  if (HAS_SEPARATORS) return shifted;
  const Word wrapped = IS_TORUS ? row[LAST_COLUMN_WORD] >> LAST_COLUMN_SHIFT : 0;
  return bitselect(shifted, wrapped, FIELD_STARTS);
}

INLINE Word getEastCells(const Word* row, int column) {
  const Word shifted = column + 1 < COLUMN_WORDS ? row[column + 1] : row[0] >> 1;
  if (HAS_SEPARATORS || column != LAST_COLUMN_WORD) return shifted;
  const Word wrapped = IS_TORUS ? row[0] << LAST_COLUMN_SHIFT : 0;
  return bitselect(shifted, wrapped, FIELD_STARTS << LAST_COLUMN_SHIFT);
}

// terms[1 + row] belongs to a row word. Adds the rows above the first word and below the last.
INLINE void fillHalo(RowTerms* terms) {
  UNROLL for (int i = 0; i < TERM_COUNT; ++i) {
    const Word first = terms[1].words[i];
    const Word last = terms[1 + LAST_ROW_WORD].words[i];
    const bool hasSeveralFields = LAST_ROW_SHIFT > 0;
    terms[0].words[i] = hasSeveralFields ? terms[ROW_WORDS].words[i] << FIELD_STRIDE : 0;
    terms[ROW_WORDS + 1].words[i] = hasSeveralFields ? first >> FIELD_STRIDE : 0;
    if (IS_TORUS) {
      terms[0].words[i] |= last >> LAST_ROW_SHIFT;
      terms[2 + LAST_ROW_WORD].words[i] |= first << LAST_ROW_SHIFT;
    }
  }
}

INLINE void stepBoard(const Board* before, Board* after) {
  UNROLL for (int column = 0; column < COLUMN_WORDS; ++column) {
    RowTerms terms[ROW_WORDS + 2];
    UNROLL for (int row = 0; row < ROW_WORDS; ++row) {
      const Word* words = before->words + row * COLUMN_WORDS;
      terms[1 + row] =
          computeRowTerms(getWestCells(words, column), words[column], getEastCells(words, column));
    }
    fillHalo(terms);
    // Two adjacent rows share the sum of their terms. A last row without a partner is computed
    // twice, and the compiler removes the unused half.
    UNROLL for (int upper = 0; upper < ROW_WORDS; upper += 2) {
      const int lower = upper + 1 < ROW_WORDS ? upper + 1 : upper;
      const RowPair next =
          computeRowPair(terms[upper], terms[upper + 1], terms[upper + 2], terms[lower + 2],
                         before->words[upper * COLUMN_WORDS + column],
                         before->words[lower * COLUMN_WORDS + column]);
      after->words[lower * COLUMN_WORDS + column] =
          applyMask(next.lower, getCellMask(lower, column));
      after->words[upper * COLUMN_WORDS + column] =
          applyMask(next.upper, getCellMask(upper, column));
    }
  }
}

INLINE bool areBoardsEqual(const Board* one, const Board* other) {
  Word difference = 0;
  FOR_EACH_WORD(w) difference |= one->words[w] ^ other->words[w];
  return difference == 0;
}

INLINE bool isBoardEmpty(const Board* board) {
  Word cells = 0;
  FOR_EACH_WORD(w) cells |= board->words[w];
  return cells == 0;
}

INLINE uint countLiveCells(const Board* board) {
  uint count = 0;
  FOR_EACH_WORD(w) count += popcount(board->words[w]);
  return count;
}

INLINE Word hashBoard(const Board* board) {
  Word hash = 0;
  FOR_EACH_WORD(w) hash = hash * 0x2C1B3C6D + board->words[w];
  return hash;
}

// The words of a board that the box overlaps, from FIRST_BOX_WORD on, wrapping at WORD_COUNT.
#define BOX_VECTOR_COUNT ((int)(BOX_WORD_COUNT * sizeof(Word) + 15) / 16)
typedef union {
  uint4 vectors[BOX_VECTOR_COUNT];
  Word words[BOX_WORD_COUNT];
} BoxWords;

// A seed is DIGIT_COUNT digits of DIGIT_BITS bits. Its board is the xor of one table entry a digit.
INLINE void loadSeed(global const ulong* seed, global const BoxWords* digitTable, Board* board) {
  BoxWords box = digitTable[seed[0] % (1 << DIGIT_BITS)];
#if DIGIT_COUNT <= 8
#pragma unroll
#endif
  for (uint digit = 1; digit < DIGIT_COUNT; ++digit) {
    const uint bit = digit * DIGIT_BITS;
    const uint value = (uint)(seed[bit / 64] >> bit % 64) & ((1 << DIGIT_BITS) - 1);
    global const BoxWords* entry = digitTable + (digit << DIGIT_BITS) + value;
    UNROLL for (int i = 0; i < BOX_VECTOR_COUNT; ++i) box.vectors[i] ^= entry->vectors[i];
  }
  FOR_EACH_WORD(w) {
    const int boxWord = (w + WORD_COUNT - FIRST_BOX_WORD) % WORD_COUNT;
    board->words[w] = boxWord < BOX_WORD_COUNT ? box.words[boxWord] : 0;
  }
}
