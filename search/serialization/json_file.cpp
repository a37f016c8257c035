#include "search/serialization/json_file.h"

#include <cerrno>
#include <filesystem>
#include <format>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

#include "support/text.h"

namespace lifesearch {
namespace {

/// nlohmann::json recurses to print and compare values. A valid result has a depth of 4.
constexpr int kMaxJsonDepth = 16;
constexpr int kEndOfFile = std::char_traits<char>::eof();
constexpr std::string_view kNotAResult = "it is not a result of lifesearch";

}  // namespace

JsonFile::JsonFile(const std::string& path) {
  const bool isDirectory = std::filesystem::is_directory(path);
  if (!isDirectory && file_.open(path, std::ios::in | std::ios::binary) != nullptr) return;
  throw std::system_error(isDirectory ? EISDIR : errno, std::generic_category(),
                          std::format("cannot read '{}'", path));
}

bool JsonFile::readObject(nlohmann::json& object) {
  objectStart_ = position_;
  if (!seekNextObject()) return false;
  const std::int64_t objectOffset = position_ - 1;
  try {
    object = nlohmann::json::parse(readObjectText());
  } catch (const nlohmann::json::parse_error& error) {
    throw std::runtime_error(std::format("it is not JSON at byte {}", objectOffset + error.byte));
  }
  return true;
}

int JsonFile::readByte() {
  if (++position_ - objectStart_ <= kMaxObjectBytes) return file_.sbumpc();
  throw std::runtime_error(std::format("a result may take at most {} MiB", kMaxObjectBytes >> 20));
}

/// Skips whitespace and returns the next byte.
int JsonFile::readNonBlankByte() {
  int byte = readByte();
  while (isBlank(static_cast<char>(byte))) byte = readByte();
  return byte;
}

void JsonFile::throwUnexpectedByte(int byte) const {
  if (byte == kEndOfFile) throw std::runtime_error("it is truncated");
  throw std::runtime_error(isArray_ ? std::string(kNotAResult)
                                    : std::format("it is not JSON at byte {}", position_));
}

/// Consumes input through the next object's opening brace. Returns false at the end of the file.
bool JsonFile::seekNextObject() {
  const bool isFirst = position_ == 0;
  int token = readNonBlankByte();
  if (isFirst) {
    // Some editors put the three bytes of a byte order mark first.
    if (token == 0xEF && readByte() == 0xBB && readByte() == 0xBF) token = readNonBlankByte();
    isArray_ = token == '[';
    if (isArray_) token = readNonBlankByte();
  } else if (isArray_ && token == ',') {
    token = readNonBlankByte();
  } else {
    if (isArray_ && token != ']') throwUnexpectedByte(token);
    if (isArray_) token = readNonBlankByte();
    if (token != kEndOfFile) throwUnexpectedByte(token);
    return false;
  }
  if (token != '{') throwUnexpectedByte(token);
  return true;
}

/// The text of the object whose opening brace has just been read.
std::string JsonFile::readObjectText() {
  std::string text = "{";
  const auto consumeByte = [&] {
    const int byte = readByte();
    if (byte == kEndOfFile || byte == 0) throwUnexpectedByte(byte);
    return text.append(1, static_cast<char>(byte)).back();
  };
  std::int64_t valueCount = 0;
  for (int depth = 1; depth > 0;) {
    const char token = consumeByte();
    if (token == '"') {
      for (char character = consumeByte(); character != '"'; character = consumeByte()) {
        if (character == '\\') consumeByte();
      }
    } else if (token == '}' || token == ']') {
      --depth;
    } else if (token == '{' || token == '[') {
      ++depth;
      ++valueCount;
    } else if (token == ',') {
      ++valueCount;
    }
    if (depth > kMaxJsonDepth) throw std::runtime_error(std::string(kNotAResult));
    if (valueCount > kMaxValueCount) {
      throw std::runtime_error(std::format("a result may hold at most {} values", kMaxValueCount));
    }
  }
  return text;
}

}  // namespace lifesearch
