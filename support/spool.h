#pragma once

#include <cstddef>
#include <fstream>
#include <string>
#include <string_view>

#include "support/files.h"

namespace lifesearch {

/// An append-only byte buffer with bounded memory use. Beyond kMaxBufferBytes, it moves its data to
/// an unlinked file in the temporary directory. Throws std::system_error on an I/O failure.
class Spool {
 public:
  static constexpr std::size_t kMaxBufferBytes = std::size_t{1} << 20;

  void append(std::string_view bytes);

  /// Streams the contents and then `suffix`. append() invalidates the stream.
  [[nodiscard]] ByteStream openStream(std::string suffix = "");

 private:
  std::fstream file_;
  std::streamoff fileSize_ = 0;
  std::string buffer_;  ///< The bytes after those in `file_`.
};

}  // namespace lifesearch
