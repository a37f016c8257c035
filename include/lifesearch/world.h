#pragma once

// World, a grid of cells, and playGame(), which simulates one until a state repeats.

#include "engine/game.h"
#include "engine/world.h"
#include "render/animation.h"
