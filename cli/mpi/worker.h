#pragma once

#include <string>
#include <vector>

namespace lifesearch {

/// The main loop of every rank except 0: evaluates the chunks that rank 0 assigns.
/// It leaves its errors for rank 0 to report. The only file that it reads is a seed list, which
/// `args` name, and it prints only the messages for that list's entries.
void runWorker(const std::vector<std::string>& args);

}  // namespace lifesearch
