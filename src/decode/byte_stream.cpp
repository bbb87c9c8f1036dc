#include "decode/byte_stream.hpp"

#include <algorithm>
#include <cstdio>

#include "base/error.hpp"

namespace earshot {
namespace {

constexpr std::int64_t kBufferBytes = 16 * 1024;

/// Negative if the stream cannot tell.
std::int64_t measure(std::istream& stream) noexcept {
  try {
    return stream.seekg(0, std::ios::end).tellg();
  } catch (...) {
    return -1;
  }
}

}  // namespace

ByteStream::ByteStream(std::unique_ptr<std::istream> stream)
    : stream_(std::move(stream)), stream_size_(measure(*stream_)) {
  if (stream_size_ < 0) throw Error("cannot be read: its stream failed or cannot seek");
  buffer_.resize(static_cast<std::size_t>(std::min(stream_size_, kBufferBytes)));
}

std::size_t ByteStream::read(std::span<char> bytes) noexcept {
  std::size_t done = 0;
  while (done < bytes.size() && position_ < size()) {
    const std::int64_t offset = origin_ + position_;
    if ((offset < buffer_start_ || offset >= buffer_end_) && !fillBuffer(offset)) break;
    const auto count =
        std::min(bytes.size() - done, static_cast<std::size_t>(buffer_end_ - offset));
    std::copy_n(buffer_.data() + (offset - buffer_start_), count, bytes.data() + done);
    done += count;
    position_ += static_cast<std::int64_t>(count);
  }
  return done;
}

bool ByteStream::fillBuffer(std::int64_t stream_offset) noexcept {
  if (failure_ != Failure::none) return false;
  buffer_start_ = buffer_end_ = stream_offset;
  // A file that is overwritten in place would otherwise go on as a piece of another sound.
  if (const std::int64_t size_now = measure(*stream_); size_now != stream_size_) {
    failure_ = size_now < 0 ? Failure::unreadable : Failure::changed;
    return false;
  }
  const std::int64_t count = std::min(kBufferBytes, stream_size_ - stream_offset);
  try {
    stream_->seekg(stream_offset).read(buffer_.data(), static_cast<std::streamsize>(count));
    if (stream_->fail()) failure_ = Failure::unreadable;
  } catch (...) {
    failure_ = Failure::unreadable;
  }
  if (failure_ != Failure::none) return false;
  buffer_end_ += count;
  return true;
}

bool ByteStream::seek(std::int64_t offset, int whence) noexcept {
  constexpr std::int64_t kFarthest = std::int64_t{1} << 60;
  const std::int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : size();
  if (offset < -base || offset > kFarthest - base) return false;
  position_ = base + offset;
  return true;
}

void ByteStream::throwIfFailed() const {
  if (failure_ == Failure::changed) throw Error("the file changed while playing");
  if (failure_ == Failure::unreadable) throw Error("cannot be read: a read failed");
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

void ByteStream::dropPrefix(std::int64_t count) { origin_ += std::min(count, size()); }

std::uint64_t littleEndian(std::string_view bytes) {
  return bigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

std::uint64_t bigEndian(std::string_view bytes, int bits_per_byte) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << bits_per_byte | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace earshot
