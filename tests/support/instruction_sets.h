#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace lifesearch {

/// Calls `test()` once for each instruction set that this CPU supports, with dispatch forced to it.
template <class Test>
void runOnEachInstructionSet(Test test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace lifesearch
