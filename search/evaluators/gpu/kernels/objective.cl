// The objective and the filters. The host defines OBJECTIVE as one of the constants below.
// A game carries one accumulator: its births, or else its peak population.

#define OBJECTIVE_BIRTHS 1
#define OBJECTIVE_LIFESPAN 2
#define OBJECTIVE_PERIOD 3
#define OBJECTIVE_PEAK 4
#define OBJECTIVE_FINAL 5
#define OBJECTIVE_FEWEST_CELLS 6

INLINE uint startAccumulator(const Board* seed) {
  return OBJECTIVE == OBJECTIVE_PEAK ? countLiveCells(seed) : 0;
}

INLINE uint accumulateTick(uint accumulator, const Board* before, const Board* after) {
  if (OBJECTIVE == OBJECTIVE_PEAK) return max(accumulator, countLiveCells(after));
  if (OBJECTIVE == OBJECTIVE_BIRTHS) {
    FOR_EACH_WORD(w) accumulator += popcount(after->words[w] & ~before->words[w]);
  }
  return accumulator;
}

INLINE uint accumulateTwoTicks(uint accumulator, const Board* first, const Board* second,
                               const Board* third) {
  if (OBJECTIVE != OBJECTIVE_BIRTHS) {
    return accumulateTick(accumulateTick(accumulator, first, second), second, third);
  }
  // No cell is born on two consecutive ticks, so one popcount serves both.
  FOR_EACH_WORD(w) {
    accumulator += popcount(bitselect(third->words[w], ~first->words[w], second->words[w]));
  }
  return accumulator;
}

// Never decreases when an argument increases, so upper bounds give an upper bound.
INLINE uint getObjectiveValue(uint accumulator, uint lifespan, uint period, uint finalPopulation) {
  if (OBJECTIVE == OBJECTIVE_LIFESPAN) return lifespan;
  if (OBJECTIVE == OBJECTIVE_PERIOD) return period;
  if (OBJECTIVE == OBJECTIVE_FINAL) return finalPopulation;
  return accumulator;
}

// `board` is any generation of the cycle. Bit i of FATE_MASK allows Fate i.
INLINE bool passesFilters(uint period, const Board* board) {
  const uint fate = period > 1 ? 2 : isBoardEmpty(board) ? 0 : 1;
  return (FATE_MASK == 7 || (FATE_MASK >> fate & 1) != 0) &&
         (REQUIRED_PERIOD == 0 || period == REQUIRED_PERIOD);
}
