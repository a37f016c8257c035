#include "support/gzip.h"

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

namespace lifesearch {
namespace {

namespace io = boost::iostreams;

/// Adapts a ByteStream to the Source concept of Boost.Iostreams.
struct GzipInput : io::source {
  ByteStream bytes;
  std::string unread;

  std::streamsize read(char* out, std::streamsize maxCount) {
    if (unread.empty()) unread = bytes();
    const std::size_t count = unread.copy(out, maxCount);
    unread.erase(0, count);
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }
};

}  // namespace

ByteStream makeGzipReader(ByteStream bytes) {
  constexpr std::string_view kSignature = "\x1F\x8B";
  std::string head = bytes();
  if (head == kSignature.substr(0, 1)) head += bytes();
  if (!head.starts_with(kSignature)) {
    return [bytes = std::move(bytes), first = std::optional(std::move(head))]() mutable {
      return first ? *std::exchange(first, std::nullopt) : bytes();
    };
  }
  return [input = GzipInput{{}, std::move(bytes), std::move(head)},
          filter = std::make_shared<io::gzip_decompressor>()]() mutable {
    std::string block(kBlockBytes, '\0');
    try {
      block.resize(std::max<std::streamsize>(filter->read(input, block.data(), kBlockBytes), 0));
    } catch (const std::ios_base::failure&) {
      throw std::runtime_error("the gzip data is damaged or truncated");
    }
    return block;
  };
}

}  // namespace lifesearch
