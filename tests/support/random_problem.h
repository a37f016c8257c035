#pragma once

#include <random>

#include "search/problem/problem.h"

namespace lifesearch {

/// The one constellation that random problems use as a target.
inline constexpr const char* kTrafficLightCode = "xp2_s01110szw222";

/// Uses a fixed random seed. Run with --gtest_shuffle --gtest_repeat=N to use other seeds.
[[nodiscard]] std::mt19937 makeRandomEngine();

/// Returns a grid problem with random sizes, rule, border, objective, filters and seed space, and
/// at most 2^`maxSeedBits` seeds.
[[nodiscard]] Problem makeRandomProblem(std::mt19937& random, int maxSeedBits);

/// Like makeRandomProblem(), but on the plane, with the plane's filters and a `maxTicks` that some
/// simulations exceed.
[[nodiscard]] Problem makeRandomPlaneProblem(std::mt19937& random, int maxSeedBits);

}  // namespace lifesearch
