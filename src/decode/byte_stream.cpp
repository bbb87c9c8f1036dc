#include "decode/byte_stream.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/error.hpp"

namespace earshot {
namespace {

constexpr std::int64_t kBufferBytes = 16 * 1024;
constexpr std::int64_t kOverlapBytes = 256;

enum class Failure : std::uint8_t { none, unreadable, changed };

/// Negative if the stream cannot tell.
std::int64_t measure(std::istream& stream) noexcept {
  try {
    return stream.seekg(0, std::ios::end).tellg();
  } catch (...) {
    return -1;
  }
}

}  // namespace

class ByteStream::Buffer {
 public:
  explicit Buffer(std::unique_ptr<std::istream> stream)
      : stream_(std::move(stream)), stream_size_(measure(*stream_)) {
    if (stream_size_ < 0) throw Error("cannot be read: its stream failed or cannot seek");
    bytes_.resize(static_cast<std::size_t>(std::min(stream_size_, kBufferBytes)));
  }

  [[nodiscard]] std::int64_t streamSize() const { return stream_size_; }
  [[nodiscard]] Failure failure() const { return failure_; }

  /// Some bytes from an offset within the stream; none if it fails.
  [[nodiscard]] std::string_view from(std::int64_t offset) noexcept {
    if (failure_ == Failure::none && (offset < start_ || offset >= end_)) failure_ = fill(offset);
    if (failure_ != Failure::none) return {};
    return {bytes_.data() + (offset - start_), static_cast<std::size_t>(end_ - offset)};
  }

 private:
  // A file that is overwritten in place would go on as a piece of another sound. That shows in its
  // size, or else in the last bytes of the read before, which are read once more.
  Failure fill(std::int64_t offset) noexcept {
    if (const std::int64_t size_now = measure(*stream_); size_now != stream_size_)
      return size_now < 0 ? Failure::unreadable : Failure::changed;
    const std::int64_t overlap = offset == end_ ? std::min(kOverlapBytes, end_ - start_) : 0;
    std::array<char, kOverlapBytes> before{};
    std::copy_n(bytes_.data() + (end_ - start_ - overlap), overlap, before.data());
    start_ = offset - overlap;
    end_ = std::min(start_ + kBufferBytes, stream_size_);
    try {
      stream_->seekg(start_).read(bytes_.data(), static_cast<std::streamsize>(end_ - start_));
    } catch (...) {
      return Failure::unreadable;
    }
    if (stream_->fail()) return Failure::unreadable;
    const bool is_same = std::equal(before.data(), before.data() + overlap, bytes_.data());
    return is_same ? Failure::none : Failure::changed;
  }

  std::unique_ptr<std::istream> stream_;
  std::int64_t stream_size_ = 0;
  std::string bytes_;
  std::int64_t start_ = 0;
  std::int64_t end_ = 0;
  Failure failure_ = Failure::none;
};

ByteStream::ByteStream(std::unique_ptr<std::istream> stream)
    : buffer_(std::make_shared<Buffer>(std::move(stream))), size_(buffer_->streamSize()) {}

std::size_t ByteStream::read(std::span<char> bytes) noexcept {
  const auto wanted =
      static_cast<std::size_t>(std::clamp<std::int64_t>(size_ - position_, 0, std::ssize(bytes)));
  std::size_t done = 0;
  while (done < wanted && !hasFailed()) {
    const std::size_t count =
        buffer_->from(origin_ + position_).copy(bytes.data() + done, wanted - done);
    done += count;
    position_ += static_cast<std::int64_t>(count);
  }
  return done;
}

bool ByteStream::seek(std::int64_t offset, int whence) noexcept {
  constexpr std::int64_t kFarthest = std::int64_t{1} << 60;
  const std::int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : size();
  if (offset < -base || offset > kFarthest - base) return false;
  position_ = base + offset;
  return true;
}

bool ByteStream::hasFailed() const { return buffer_->failure() != Failure::none; }

void ByteStream::throwIfFailed() const {
  if (buffer_->failure() == Failure::changed) throw Error("the file changed while playing");
  if (hasFailed()) throw Error("cannot be read: a read failed");
}

std::string ByteStream::peek(std::int64_t offset, std::size_t count) {
  const std::int64_t left = std::clamp<std::int64_t>(size() - offset, 0, std::int64_t{1} << 30);
  std::string bytes(std::min(count, static_cast<std::size_t>(left)), '\0');
  const std::int64_t before = position_;
  position_ = offset;
  read(bytes);
  position_ = before;
  throwIfFailed();
  return bytes;
}

ByteStream ByteStream::first(std::int64_t count) const {
  ByteStream part = after(0);
  part.size_ = std::min(count, size_);
  return part;
}

ByteStream ByteStream::after(std::int64_t count) const {
  ByteStream part = *this;
  part.origin_ += std::min(count, size_);
  part.size_ -= std::min(count, size_);
  part.position_ = 0;
  return part;
}

std::uint64_t littleEndian(std::string_view bytes) {
  return bigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

std::uint64_t bigEndian(std::string_view bytes, int bits_per_byte) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << bits_per_byte | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace earshot
