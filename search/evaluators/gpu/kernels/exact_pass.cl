// Pass 2 computes exact values for any period, by Brent's cycle detection. A step is one tick.
//
// Phase 1 finds the period: `trailing` is a snapshot that `leading` is compared with. Phase 2
// starts again from the seed, with `trailing` one period behind, until the two are equal.

typedef struct {
  Claim claim;
  uint isActive;
  uint index;       // In `seeds`.
  uint generation;  // Of `leading`.
  uint accumulator;
  uint snapshotGeneration;
  uint period;  // 0 in phase 1.
  Board leading;
  Board trailing;
} ExactGame;

INLINE void restartExactGame(const Pass* pass, ExactGame* game, uint period) {
  loadSeedAt(pass, game->index, &game->leading);
  game->trailing = game->leading;
  game->generation = 0;
  game->accumulator = startAccumulator(&game->leading);
  game->snapshotGeneration = 0;
  game->period = period;
}

// Returns true if `leading` equals `trailing`, and is a later generation.
INLINE bool tickExactGame(ExactGame* game) {
  Board next;
  if (game->period == 0) {
    if (game->generation >= game->snapshotGeneration + game->snapshotGeneration / 2 + 16) {
      game->trailing = game->leading;
      game->snapshotGeneration = game->generation;
    }
  } else if (game->generation >= game->period) {
    stepBoard(&game->trailing, &next);
    game->trailing = next;
  }
  stepBoard(&game->leading, &next);
  game->accumulator = accumulateTick(game->accumulator, &game->leading, &next);
  game->leading = next;
  ++game->generation;
  return areBoardsEqual(&game->leading, &game->trailing);
}

// At the end of phase 1. False if the game can be dropped.
INLINE bool needsExactValue(const Pass* pass, const ExactGame* game, uint period) {
  if (isAudited(pass, game->claim.position)) return true;
  const uint bound =
      getObjectiveValue(game->accumulator, game->snapshotGeneration, period, WIDTH * HEIGHT);
  return passesFilters(period, &game->leading) &&
         (HAS_CENSUS || reachesThreshold(pass, game->index, bound));
}

// At the end of phase 2. Returns false if the record buffer is full.
INLINE bool finishExactGame(const Pass* pass, const ExactGame* game) {
  const uint lifespan = game->generation - game->period;
  const uint value =
      getObjectiveValue(game->accumulator, lifespan, game->period, countLiveCells(&game->leading));
  const bool qualifies = passesFilters(game->period, &game->leading);
  // An equivalent seed may enter this cycle in another phase, which the host checks.
  if (OBJECTIVE == OBJECTIVE_FINAL && HAS_PRUNING && qualifies && game->period > 1 &&
      lifespan <= CONVERGENCE_TICKS) {
    return appendRecord(pass, game->index, kUnresolved, kNoValue, 0);
  }
  const bool isCandidate = qualifies && countUnlessCandidate(pass, game->index, value);
  if (!isCandidate && !isAudited(pass, game->claim.position)) return true;
  return appendRecord(pass, game->index, isCandidate ? kCandidate : kExactAudit,
                      qualifies ? value : kNoValue, lifespan);
}

KERNEL runExactPass(PASS_PARAMETERS, global ExactGame* savedGames) {
  local uint localHistogram[LOCAL_HISTOGRAM_SIZE];
  const Pass pass = MAKE_PASS(localHistogram);
  clearLocalHistogram(&pass);
  ExactGame game = {{0, 0}};
  if (arguments.isResumed) game = savedGames[get_global_id(0)];

  bool hasRoom = true;
  uint stepCount = 0;
  for (; stepCount < arguments.stepBudget && hasRoom; ++stepCount) {
    if (!game.isActive && advanceClaim(&pass, &game.claim)) {
      game.isActive = true;
      game.index = forwarded[game.claim.position];
      restartExactGame(&pass, &game, 0);
    }
    if (!game.isActive) break;
    const bool hasRepeated = tickExactGame(&game);
    if (game.generation > arguments.maxTicks) {
      game.isActive = false;
      hasRoom = appendRecord(&pass, game.index, kUnresolved, kNoValue, 0);
    } else if (hasRepeated && game.period == 0) {
      const uint period = game.generation - game.snapshotGeneration;
      game.isActive = needsExactValue(&pass, &game, period);
      if (game.isActive) restartExactGame(&pass, &game, period);
    } else if (hasRepeated) {
      game.isActive = false;
      hasRoom = finishExactGame(&pass, &game);
    }
  }
  if (stepCount == arguments.stepBudget) atomic_inc(&counters->unfinishedCount);
  if (!hasRoom) atomic_inc(&counters->blockedCount);
  savedGames[get_global_id(0)] = game;
  flushLocalHistogram(&pass);
}
