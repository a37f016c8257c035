#pragma once

#include <string>

#include "search/problem/problem_sequence.h"

namespace lifesearch {

/// Throws if overwriting `path` would lose work: if it is the checkpoint of a running search, or if
/// it contains a shard or an unfinished result. The latter is allowed if all its results are for
/// `superseded` problems, whose finished results will replace them.
void checkSafeToOverwrite(const std::string& path, const ProblemSequence& superseded = {});

}  // namespace lifesearch
