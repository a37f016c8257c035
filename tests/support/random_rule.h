#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>

#include "engine/rule.h"

namespace lifesearch {

/// Hensel's letters for each number of neighbours.
inline constexpr std::array<std::string_view, 9> kHenselLettersByCount = {
    "", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""};

/// Returns the notation of a random rule without B0. Each neighbour count has random Hensel letters
/// with probability 1/`letteredOneIn`, or never if `letteredOneIn` is 0.
inline std::string makeRandomRuleText(std::mt19937& random, unsigned letteredOneIn) {
  std::string text = "B";
  for (int index = 1; index < 18; ++index) {
    if (index == 9) text += "/S";
    const bool isLettered = letteredOneIn > 0 && random() % letteredOneIn == 0;
    if (!isLettered && random() % 2 == 0) continue;
    text += std::to_string(index % 9);
    for (const char letter : kHenselLettersByCount[index % 9]) {
      if (isLettered && random() % 2 == 0) text += letter;
    }
  }
  return text;
}

/// Conway's rule with a few letters of a few counts added or taken away.
inline Rule makeRuleNearLife(std::mt19937& random) {
  const auto pickLetter = [&random](int count) {
    const std::string_view letters = kHenselLettersByCount[count];
    return std::string(1, letters[random() % letters.size()]);
  };
  std::string text = "B3";
  if (random() % 3 == 0) text += "-" + pickLetter(3);
  text += "6" + pickLetter(6);
  text += "/S2";
  if (random() % 2 == 0) text += "-" + pickLetter(2);
  text += "34" + pickLetter(4);
  return Rule::parse(text);
}

/// A B/S rule half the time, and otherwise a Hensel rule, near Life or far from it.
inline Rule makeRandomRule(std::mt19937& random) {
  const unsigned kind = random() % 6;
  if (kind == 5) return makeRuleNearLife(random);
  return Rule::parse(makeRandomRuleText(random, kind < 3 ? 0 : (4 * kind) - 11));
}

}  // namespace lifesearch
