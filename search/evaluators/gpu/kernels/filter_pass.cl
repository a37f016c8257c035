// Pass 1 finishes the games that end in period 1 or 2 and stay under the threshold, which is nearly
// all of them. It forwards the others to pass 2. A step is ROUND_TICKS ticks, an even number.

typedef struct {
  Claim claim;
  uint isActive;
  uint generation;
  uint accumulator;
  uint nextHashGeneration;
  Word savedHash;
  Board board;
  Board previous;
} FilterGame;

INLINE bool startFilterGame(const Pass* pass, FilterGame* game) {
  if (!advanceClaim(pass, &game->claim)) return false;
  loadSeedAt(pass, game->claim.position, &game->board);
  if (HAS_CENSUS) game->previous = game->board;
  game->generation = 0;
  game->accumulator = startAccumulator(&game->board);
  game->nextHashGeneration = 0;
  game->savedHash = 1;
  return true;
}

// Returns true if a generation has equalled the one two ticks before it. For a census, `generation`
// and `accumulator` stop at the first such generation. Otherwise they are upper bounds, and
// `previous` is scratch space.
INLINE bool runRound(FilterGame* game, Board* previous) {
  bool hasRepeated = false;
  _Pragma("unroll") for (int tick = 0; tick < ROUND_TICKS; tick += HAS_CENSUS ? 1 : 2) {
    Board next;
    if (HAS_CENSUS) {
      stepBoard(&game->board, &next);
      const uint accumulator = accumulateTick(game->accumulator, &game->board, &next);
      game->accumulator = hasRepeated ? game->accumulator : accumulator;
      game->generation += hasRepeated ? 0 : 1;
      hasRepeated = areBoardsEqual(previous, &next);
      *previous = game->board;
    } else {
      stepBoard(&game->board, previous);
      stepBoard(previous, &next);
      game->accumulator = accumulateTwoTicks(game->accumulator, &game->board, previous, &next);
      game->generation += 2;
      hasRepeated = areBoardsEqual(&game->board, &next);
    }
    game->board = next;
  }
  return hasRepeated;
}

// Brent's cycle detection on a hash. It is only a hint that pass 2 should take over.
INLINE bool hasProbablyRepeated(FilterGame* game) {
  const Word hash = hashBoard(&game->board);
  const bool isMatch = hash == game->savedHash;
  if (game->generation >= game->nextHashGeneration) {
    game->savedHash = hash;
    game->nextHashGeneration = game->generation + game->generation / 2 + 2 * ROUND_TICKS;
  }
  return isMatch;
}

// Returns true if pass 2 must score the game. `game->board` is an even generation of the cycle.
INLINE bool finishFilterGame(const Pass* pass, const FilterGame* game, const Board* odd) {
  const uint index = game->claim.position;
  const uint period = areBoardsEqual(&game->board, odd) ? 1 : 2;
  const uint lifespan = max(game->generation, 2U) - 2;
  const uint evenCount = countLiveCells(&game->board);
  const uint oddCount = countLiveCells(odd);
  const uint exactCount = lifespan % 2 == 0 ? evenCount : oddCount;
  const uint value = getObjectiveValue(game->accumulator, lifespan, period,
                                       HAS_CENSUS ? exactCount : max(evenCount, oddCount));
  const bool qualifies = passesFilters(period, &game->board);
  if (isAudited(pass, index)) {
    appendRecord(pass, index, HAS_CENSUS ? kExactAudit : kBoundAudit, qualifies ? value : kNoValue,
                 lifespan);
  }
  return qualifies && countUnlessCandidate(pass, index, value);
}

KERNEL runFilterPass(PASS_PARAMETERS, global FilterGame* savedGames) {
  local uint localHistogram[LOCAL_HISTOGRAM_SIZE];
  const Pass pass = MAKE_PASS(localHistogram);
  clearLocalHistogram(&pass);
  FilterGame game = {{0, 0}};
  if (arguments.isResumed) game = savedGames[get_global_id(0)];
  if (!HAS_CENSUS) FOR_EACH_WORD(w) game.previous.words[w] = 0;

  uint stepCount = 0;
  for (; stepCount < arguments.stepBudget; ++stepCount) {
    if (!game.isActive) game.isActive = startFilterGame(&pass, &game);
    if (!game.isActive) break;
    Board scratch;
    Board* const previous = HAS_CENSUS ? &game.previous : &scratch;
    const bool hasRepeated = runRound(&game, previous);
    const bool needsExactPass = game.generation > arguments.maxTicks;
    if (hasRepeated | needsExactPass | hasProbablyRepeated(&game)) {
      game.isActive = false;
      if (!hasRepeated || needsExactPass || finishFilterGame(&pass, &game, previous)) {
        forwarded[atomic_inc(&counters->forwardedCount)] = game.claim.position;
      }
    }
  }
  if (stepCount == arguments.stepBudget) atomic_inc(&counters->unfinishedCount);
  savedGames[get_global_id(0)] = game;
  flushLocalHistogram(&pass);
}
