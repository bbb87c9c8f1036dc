#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace earshot {

/// A stream made fit for the callbacks of C libraries: reading never throws. A failure looks like
/// the end of the file, and waits for `throwIfFailed`.
class ByteStream {
 public:
  /// Throws an Error if the stream cannot seek.
  explicit ByteStream(std::unique_ptr<std::istream> stream);

  [[nodiscard]] std::int64_t size() const { return stream_size_ - origin_; }
  [[nodiscard]] std::int64_t position() const { return position_; }

  std::size_t read(std::span<char> bytes) noexcept;
  /// `whence` is that of `fseek`.
  bool seek(std::int64_t offset, int whence) noexcept;
  [[nodiscard]] bool hasFailed() const { return failure_ != Failure::none; }
  void throwIfFailed() const;

  /// Up to `count` bytes from anywhere, leaving the position alone. Throws an Error.
  [[nodiscard]] std::string peek(std::int64_t offset, std::size_t count);
  /// Hides the first bytes for good, so that the file seems to start after them.
  void dropPrefix(std::int64_t count);

 private:
  enum class Failure : std::uint8_t { none, unreadable, changed };

  bool fillBuffer(std::int64_t stream_offset) noexcept;

  std::unique_ptr<std::istream> stream_;
  std::int64_t stream_size_ = 0;
  std::int64_t origin_ = 0;
  std::int64_t position_ = 0;
  std::string buffer_;
  std::int64_t buffer_start_ = 0;  ///< As offsets in the stream.
  std::int64_t buffer_end_ = 0;
  Failure failure_ = Failure::none;
};

/// The unsigned number that up to eight bytes spell.
[[nodiscard]] std::uint64_t littleEndian(std::string_view bytes);
[[nodiscard]] std::uint64_t bigEndian(std::string_view bytes, int bits_per_byte = 8);

}  // namespace earshot
