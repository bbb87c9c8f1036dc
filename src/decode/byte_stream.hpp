#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace earshot {

/// A stream, or a part of one, made fit for the callbacks of C libraries: reading never throws. A
/// failure looks like the end of the file, and waits for `throwIfFailed`. Each copy has a position
/// of its own, but all share the stream, and so one thread.
class ByteStream {
 public:
  /// Throws an Error if the stream cannot seek.
  explicit ByteStream(std::unique_ptr<std::istream> stream);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t position() const { return position_; }

  std::size_t read(std::span<char> bytes) noexcept;
  /// `whence` is that of `fseek`.
  bool seek(std::int64_t offset, int whence) noexcept;
  [[nodiscard]] bool hasFailed() const;
  void throwIfFailed() const;

  /// Up to `count` bytes from anywhere, leaving the position alone. Throws an Error.
  [[nodiscard]] std::string peek(std::int64_t offset, std::size_t count);

  // Parts, each of which looks like a whole file.
  [[nodiscard]] ByteStream first(std::int64_t count) const;
  [[nodiscard]] ByteStream after(std::int64_t count) const;

 private:
  class Buffer;

  std::shared_ptr<Buffer> buffer_;
  std::int64_t origin_ = 0;
  std::int64_t size_ = 0;
  std::int64_t position_ = 0;
};

/// The unsigned number that up to eight bytes spell.
[[nodiscard]] std::uint64_t littleEndian(std::string_view bytes);
[[nodiscard]] std::uint64_t bigEndian(std::string_view bytes, int bits_per_byte = 8);

}  // namespace earshot
