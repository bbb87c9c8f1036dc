#include "decode/joined_parts.hpp"

#include "decode/mp3_header.hpp"
#include "decode/ogg_pages.hpp"
#include "decode/unplayable.hpp"

namespace earshot {
namespace {

/// Each is opened to learn the length.
constexpr std::size_t kMaxParts = 256;

/// Moves the first `count` bytes of `rest` to a part of their own.
void takePart(ByteStream& rest, std::int64_t count, std::vector<ByteStream>& parts) {
  if (parts.size() == kMaxParts) {
    throw Unplayable("is a chain of more than the limit of " + std::to_string(kMaxParts) + " parts",
                     kCureByJoining);
  }
  parts.push_back(rest.first(count));
  rest = rest.after(count);
}

/// What follows the tags that end one MP3 and those that begin the next.
ByteStream afterMp3Tags(ByteStream bytes) {
  constexpr std::int64_t kId3v1Bytes = 128;
  bytes = bytes.after(leadingApeTagBytes(bytes));
  if (bytes.peek(0, 3) == "TAG") bytes = bytes.after(kId3v1Bytes);
  return afterLeadingTags(bytes);
}

// libmpg123 stops where a header says, but reads on through whatever follows an MP3 without one.
void takeMp3s(ByteStream& rest, std::vector<ByteStream>& parts) {
  while (const std::int64_t count = statedMp3Bytes(rest)) {
    ByteStream next = afterMp3Tags(rest.after(count));
    constexpr std::int64_t kFrameAndTagBytes = 2048;  // Some encoders count a frame too few.
    const bool is_another_file = statesMp3Length(next) || next.size() > kFrameAndTagBytes;
    if (!startsWithMpegFrame(next.peek(0, 2)) || !is_another_file) return;
    takePart(rest, count, parts);
    rest = next;
  }
}

void takeOggStreams(ByteStream& rest, std::vector<ByteStream>& parts) {
  std::int64_t taken = 0;
  for (const std::int64_t start : surveyOgg(rest).later_starts) {
    takePart(rest, start - taken, parts);
    taken = start;
  }
}

}  // namespace

std::vector<ByteStream> splitIntoParts(const ByteStream& bytes, FileKind kind) {
  std::vector<ByteStream> parts;
  ByteStream rest = bytes;
  if (kind == FileKind::mp3) takeMp3s(rest, parts);
  if ((kind == FileKind::opus || kind == FileKind::vorbis) && !isLongSingleStream(rest)) {
    takeOggStreams(rest, parts);
  }
  takePart(rest, rest.size(), parts);
  return parts;
}

}  // namespace earshot
