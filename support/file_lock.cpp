#include "support/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <format>
#include <stdexcept>

#include "support/files.h"

namespace lifesearch {

FileLock::FileLock(const std::filesystem::path& path)
    : lockFilePath_(resolveSymlinks(path) += ".lock") {
  while (true) {
    descriptor_ = open(lockFilePath_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return;
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      throw std::runtime_error(std::format("'{}' is in use by another process", path.string()));
    }
    // Retry if the previous holder unlinked the lock file after the open() above.
    struct stat status{};
    if (fstat(descriptor_, &status) == 0 && status.st_nlink > 0) return;
    close(descriptor_);
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  // A non-empty file at lockFilePath_ belongs to the user, so keep it.
  if (lseek(descriptor_, 0, SEEK_END) == 0) unlink(lockFilePath_.c_str());
  close(descriptor_);
}

}  // namespace lifesearch
