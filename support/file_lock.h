#pragma once

#include <filesystem>

namespace lifesearch {

/// An exclusive lock on a file, held until destruction or process exit. Because
/// writeFileAtomically() replaces the inode, the lock is taken on a separate file, FILE.lock.
class FileLock {
 public:
  /// Throws if another process holds the lock. Proceeds without a lock if the directory is
  /// read-only or the file system does not support locks.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::filesystem::path lockFilePath_;
  int descriptor_ = -1;
};

}  // namespace lifesearch
