#include "decode/mp3_header.hpp"

#include <algorithm>

namespace earshot {
namespace {

/// Its place depends on the MPEG version and the channels.
std::size_t findXing(ByteStream& bytes) {
  const std::string frame = bytes.peek(0, 48);
  return std::min(frame.find("Xing"), frame.find("Info"));
}

constexpr std::string_view kApeMagic = "APETAGEX";

/// A tag's header and its footer are alike, and the size in each leaves out the header.
std::int64_t sizeInApeFrame(std::string_view frame) {
  return frame.size() < 16 ? 0 : static_cast<std::int64_t>(littleEndian(frame.substr(12, 4)));
}

}  // namespace

bool startsWithMpegFrame(std::string_view head) {
  const std::uint64_t bits = bigEndian(head.substr(0, 2));
  const bool has_layer = (bits & 0x06) != 0;
  const bool is_utf16_mark = bits == 0xFFFE;
  return (bits & 0xFFE0) == 0xFFE0 && has_layer && !is_utf16_mark;
}

bool statesMp3Length(ByteStream& bytes) { return findXing(bytes) != std::string::npos; }

std::int64_t statedMp3Bytes(ByteStream& bytes) {
  constexpr std::int64_t kHasFrames = 1;
  constexpr std::int64_t kHasBytes = 2;
  const std::size_t name = findXing(bytes);
  if (name == std::string::npos) return 0;
  const auto field = [&](std::size_t number) {
    const auto offset = static_cast<std::int64_t>(name + 4 * number);
    return static_cast<std::int64_t>(bigEndian(bytes.peek(offset, 4)));
  };
  const std::int64_t flags = field(1);
  return (flags & kHasFrames) != 0 && (flags & kHasBytes) != 0 ? field(3) : 0;
}

std::int64_t leadingApeTagBytes(ByteStream& bytes) {
  constexpr std::int64_t kHeaderBytes = 32;
  const std::string header = bytes.peek(0, kHeaderBytes);
  return header.starts_with(kApeMagic) ? kHeaderBytes + sizeInApeFrame(header) : 0;
}

std::int64_t trailingApeTagBytes(ByteStream& bytes) {
  constexpr std::int64_t kFooterAndId3v1Bytes = 160;
  const std::string tail = bytes.peek(
      std::max<std::int64_t>(0, bytes.size() - kFooterAndId3v1Bytes), kFooterAndId3v1Bytes);
  const std::size_t footer = tail.rfind(kApeMagic);
  return footer == std::string::npos ? 0 : sizeInApeFrame(tail.substr(footer));
}

}  // namespace earshot
