#pragma once

// Plane, an unbounded universe, playOnPlane(), and the names of the objects that a game leaves.

#include "engine/plane/objects.h"
#include "engine/plane/plane.h"
#include "engine/plane/plane_game.h"
