#include "support/spool.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <format>
#include <system_error>
#include <utility>

namespace lifesearch {
namespace {

[[noreturn]] void throwSpoolError(std::string_view operation) {
  const int errorNumber = errno;
  throw std::system_error(errorNumber, std::generic_category(),
                          std::format("cannot {} a temporary file in '{}' (see TMPDIR)", operation,
                                      std::filesystem::temp_directory_path().string()));
}

std::fstream openUnlinkedFile() {
  std::string path = std::filesystem::temp_directory_path() / "lifesearch-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) throwSpoolError("create");
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  unlink(path.c_str());
  close(descriptor);
  return file;
}

}  // namespace

void Spool::append(std::string_view bytes) {
  // Spill first, so that a failure leaves the contents unchanged.
  if (buffer_.size() >= kMaxBufferBytes) {
    if (!file_.is_open()) file_ = openUnlinkedFile();
    file_.clear();
    if (!file_.seekp(fileSize_).write(buffer_.data(), std::ssize(buffer_)).flush()) {
      throwSpoolError("write");
    }
    fileSize_ += std::ssize(buffer_);
    buffer_.clear();
  }
  buffer_ += bytes;
}

ByteStream Spool::openStream(std::string suffix) {
  return [this, offset = std::streamoff{0},
          tail = makeByteStream(buffer_ + std::move(suffix))]() mutable {
    if (offset == fileSize_) return tail();
    std::string block(std::min<std::size_t>(kBlockBytes, fileSize_ - offset), '\0');
    file_.clear();
    if (!file_.seekg(offset).read(block.data(), std::ssize(block))) throwSpoolError("read");
    offset += std::ssize(block);
    return block;
  };
}

}  // namespace lifesearch
