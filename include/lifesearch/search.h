#pragma once

// Problem, run() and Result: the input, the entry point and the output of a search.

#include "search/problem/base_pattern.h"
#include "search/run.h"
#include "search/seeds/seed_list.h"
