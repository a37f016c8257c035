#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

// File input and output. Each function throws std::system_error, naming the file.

namespace lifesearch {

/// Each call returns the next block of at most kBlockBytes bytes. An empty block means end of file.
using ByteStream = std::function<std::string()>;
inline constexpr std::size_t kBlockBytes = std::size_t{64} << 10;

/// A stream throws Stopped once `stop` is requested, even while it waits for a pipe.
[[nodiscard]] ByteStream openFile(const std::filesystem::path& path,
                                  const std::stop_token& stop = {});
[[nodiscard]] ByteStream openStandardInput(const std::stop_token& stop = {});

[[nodiscard]] ByteStream makeByteStream(std::string bytes);

/// Far above any realistic input, but low enough that an unbounded stream is rejected quickly.
inline constexpr std::size_t kMaxInputBytes = std::size_t{128} << 20;

/// Throws std::runtime_error as soon as the input exceeds `maxBytes`, a whole number of MiB.
[[nodiscard]] std::string readFile(const std::filesystem::path& path,
                                   std::size_t maxBytes = kMaxInputBytes);

/// The absolute path of `path` after resolving symbolic links. The file need not exist.
[[nodiscard]] std::filesystem::path resolveSymlinks(const std::filesystem::path& path);

/// True for a device, a pipe, or a name for an open descriptor such as /dev/stdout.
[[nodiscard]] bool isStream(const std::filesystem::path& path);

/// Throws if writeFileAtomically() could not write to `path`. Leaves no temporary file.
void checkWritable(const std::filesystem::path& path);

/// Replaces `path` atomically and syncs it to disk: after a failure or a crash it has either the
/// old or the new contents. Keeps permissions and symbolic links. A stream is written directly.
void writeFileAtomically(const std::filesystem::path& path, std::string_view contents);
void writeFileAtomically(const std::filesystem::path& path, const ByteStream& contents);

/// Writes and flushes.
void writeStandardOutput(std::string_view text);
void writeStandardOutput(const ByteStream& text);

}  // namespace lifesearch
