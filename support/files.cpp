#include "support/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <format>
#include <memory>
#include <optional>
#include <system_error>
#include <vector>

#include "support/errors.h"
#include "support/text.h"

namespace lifesearch {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void throwFileError(std::string_view verb, const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(),
                          std::format("cannot {} '{}'", verb, path.string()));
}

/// Returns the available bytes, without waiting for a slow pipe to fill a whole block.
std::string readBlock(int descriptor, const fs::path& path, const std::stop_token& stop) {
  constexpr int kPollTimeoutMs = 50;
  for (pollfd request{descriptor, POLLIN, 0}; stop.stop_possible();) {
    if (stop.stop_requested()) throw Stopped{};
    if (poll(&request, 1, kPollTimeoutMs) > 0) break;
  }
  std::string block(kBlockBytes, '\0');
  ssize_t count = 0;
  while ((count = read(descriptor, block.data(), block.size())) < 0) {
    if (errno != EINTR) throwFileError("read", path);
  }
  block.resize(count);
  return block;
}

bool writeAll(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

/// `path` followed by each successive symbolic link target, all as absolute paths.
std::vector<fs::path> resolveLinkChain(const fs::path& path) {
  constexpr std::size_t kMaxLinkCount = 40;
  std::vector<fs::path> chain = {fs::current_path() / path};
  while (fs::is_symlink(chain.back())) {
    if (chain.size() > kMaxLinkCount) throwFileError("follow", path, ELOOP);
    chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back()));
  }
  return chain;
}

/// The link, such as /proc/42/fd/1, through which `path` names an open descriptor. /dev/stdout
/// resolves through such a link to the shell's redirection target, which may be a regular file.
std::optional<fs::path> findDescriptorLink(const fs::path& path) {
  for (const fs::path& link : resolveLinkChain(path)) {
    const fs::path directory = fs::weakly_canonical(link.parent_path());
    const bool listsDescriptors =
        directory == "/dev/fd" ||
        (directory.string().starts_with("/proc/") && directory.filename() == "fd");
    if (listsDescriptors) return directory / link.filename();
  }
  return std::nullopt;
}

bool writeAll(std::FILE* file, const ByteStream& contents) {
  for (std::string block = contents(); !block.empty(); block = contents()) {
    if (!writeAll(file, block)) return false;
  }
  return true;
}

void writeToStream(const fs::path& path, const ByteStream& contents) {
  const fs::path link = findDescriptorLink(path).value_or("");
  const bool isOwnDescriptor = link.parent_path() == fs::weakly_canonical("/dev/fd");
  // Duplicate a descriptor of this process: reopening it would create a separate file offset.
  const int duplicate =
      isOwnDescriptor ? dup(parseNumber<int>(link.filename().string()).value_or(-1)) : -1;
  if (isOwnDescriptor && duplicate < 0) throwFileError("write", path);
  const File file(duplicate >= 0 ? fdopen(duplicate, "w") : std::fopen(path.c_str(), "ab"));
  if (!file || !writeAll(file.get(), contents)) throwFileError("write", path);
}

/// The status of the target of `path`. Throws if the target must not be overwritten.
fs::file_status getWritableStatus(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throwFileError("write", path, error.value());
  if (fs::is_directory(status) || !path.has_filename()) throwFileError("write", path, EISDIR);
  if (findDescriptorLink(path)) {
    if (!fs::exists(status)) throwFileError("write", path, EBADF);
  } else if (fs::exists(status) && access(path.c_str(), W_OK) != 0) {
    throwFileError("write", path);
  }
  return status;
}

/// A temporary file in the target's directory, removed unless commit() renames it to the target.
///
/// Its name is derived from the target's, so the next save reuses a file left by a killed process.
/// A lock on it serializes concurrent saves to the same target.
class AtomicFileWriter {
 public:
  explicit AtomicFileWriter(const fs::path& path) : target_(resolveSymlinks(path)) {
    const std::size_t key = std::hash<std::string>{}(target_.filename()) + getuid();
    temporaryPath_ = target_.parent_path() / std::format(".lifesearch-{:016x}.tmp", key);
    do {
      constexpr int kFlags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC;
      const int descriptor = open(temporaryPath_.c_str(), kFlags, 0666);
      if (descriptor < 0) throwFileError("write", path);
      file_.reset(fdopen(descriptor, "w"));
      if (!file_) throwFileError("write", path);
      // If the file system does not support locks, save without one.
      while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
      }
    } while (!ownsTemporaryPath());  // A concurrent save renamed or removed the file.
  }
  AtomicFileWriter(const AtomicFileWriter&) = delete;
  AtomicFileWriter& operator=(const AtomicFileWriter&) = delete;
  ~AtomicFileWriter() {
    if (ownsTemporaryPath()) unlink(temporaryPath_.c_str());
  }

  [[nodiscard]] bool commit(const ByteStream& contents, fs::file_status oldStatus) {
    const int descriptor = fileno(file_.get());
    // Best effort, as some file systems have no permissions.
    if (fs::exists(oldStatus)) fchmod(descriptor, static_cast<mode_t>(oldStatus.permissions()));
    if (ftruncate(descriptor, 0) != 0) return false;
    if (!writeAll(file_.get(), contents) || fsync(descriptor) != 0) return false;
    if (std::rename(temporaryPath_.c_str(), target_.c_str()) != 0) return false;
    const File directory(std::fopen(target_.parent_path().c_str(), "r"));
    if (directory) fsync(fileno(directory.get()));  // Make the rename durable.
    return true;
  }

 private:
  [[nodiscard]] bool ownsTemporaryPath() const {
    struct stat descriptorStatus{};
    struct stat pathStatus{};
    return fstat(fileno(file_.get()), &descriptorStatus) == 0 &&
           lstat(temporaryPath_.c_str(), &pathStatus) == 0 &&
           descriptorStatus.st_ino == pathStatus.st_ino;
  }

  fs::path target_;
  fs::path temporaryPath_;
  File file_;
};

}  // namespace

ByteStream openFile(const fs::path& path, const std::stop_token& stop) {
  File opened(std::fopen(path.c_str(), "rb"));
  if (!opened) throwFileError("read", path);
  const std::shared_ptr<std::FILE> file = std::move(opened);
  return [file, path, stop] { return readBlock(fileno(file.get()), path, stop); };
}

ByteStream openStandardInput(const std::stop_token& stop) {
  return [stop] { return readBlock(STDIN_FILENO, "-", stop); };
}

std::string readFile(const fs::path& path, std::size_t maxBytes) {
  const ByteStream file = openFile(path);
  std::string contents;
  for (std::string block = file(); !block.empty(); block = file()) {
    if (contents.size() + block.size() > maxBytes) {
      throw std::runtime_error(
          std::format("'{}' is over the limit of {} MiB", path.string(), maxBytes >> 20));
    }
    contents += block;
  }
  return contents;
}

fs::path resolveSymlinks(const fs::path& path) {
  return fs::weakly_canonical(resolveLinkChain(path).back());
}

bool isStream(const fs::path& path) {
  std::error_code ignoredError;
  return fs::is_other(fs::status(path, ignoredError)) || findDescriptorLink(path);
}

void checkWritable(const fs::path& path) {
  getWritableStatus(path);
  if (isStream(path)) return;
  const AtomicFileWriter probe(path);
}

ByteStream makeByteStream(std::string bytes) {
  return [bytes = std::move(bytes), offset = std::size_t{0}]() mutable {
    std::string block = bytes.substr(offset, kBlockBytes);
    offset += block.size();
    return block;
  };
}

void writeFileAtomically(const fs::path& path, std::string_view contents) {
  writeFileAtomically(path, [&] {
    const std::string_view block = contents.substr(0, kBlockBytes);
    contents.remove_prefix(block.size());
    return std::string(block);
  });
}

void writeFileAtomically(const fs::path& path, const ByteStream& contents) {
  const fs::file_status status = getWritableStatus(path);
  if (isStream(path)) {
    writeToStream(path, contents);
  } else if (AtomicFileWriter writer(path); !writer.commit(contents, status)) {
    throwFileError("write", path);
  }
}

void writeStandardOutput(const ByteStream& text) {
  for (std::string block = text(); !block.empty(); block = text()) writeStandardOutput(block);
}

void writeStandardOutput(std::string_view text) {
  if (writeAll(stdout, text)) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace lifesearch
