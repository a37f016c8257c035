#pragma once

// Rule, Border and Universe: a rule, and the topology that it is simulated on.

#include "engine/rule.h"
#include "engine/universe.h"
