#pragma once

#include <cstdint>
#include <fstream>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace lifesearch {

/// Reads a file of one JSON object, or an array of them, one object at a time. Size and depth are
/// checked before parsing, so no file can exhaust the heap or the stack. Invalid input throws a
/// std::runtime_error whose message is meant to follow "'PATH' is rejected: ".
class JsonFile {
 public:
  /// Per object, with surrounding whitespace. 100,000 winners of a 64x64 box take 440 MB.
  static constexpr std::int64_t kMaxObjectBytes = std::int64_t{512} << 20;
  /// Per object. 100,000 winners of a 64x64 box have 7.3 million values.
  static constexpr std::int64_t kMaxValueCount = 10'000'000;

  /// Throws std::system_error if the file cannot be read.
  explicit JsonFile(const std::string& path);

  /// Reads the next object. Returns false at the end of the file.
  [[nodiscard]] bool readObject(nlohmann::json& object);

  /// Valid after the first call to readObject().
  [[nodiscard]] bool isArray() const { return isArray_; }

 private:
  [[nodiscard]] int readByte();
  [[nodiscard]] int readNonBlankByte();
  [[nodiscard]] bool seekNextObject();
  [[nodiscard]] std::string readObjectText();
  [[noreturn]] void throwUnexpectedByte(int byte) const;

  std::filebuf file_;
  std::int64_t position_ = 0;
  std::int64_t objectStart_ = 0;
  bool isArray_ = false;
};

}  // namespace lifesearch
