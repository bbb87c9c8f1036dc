#include "decode/loop_tags.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/text.hpp"
#include "decode/ogg_pages.hpp"

namespace earshot {
namespace {

constexpr std::size_t kMaxCommentBytes = 1 << 20;

/// Negative unless the text is a count.
std::int64_t parseFrames(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  std::int64_t frames = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), frames);
  const bool is_count = error == std::errc{} && end == text.data() + text.size();
  return is_count ? std::min(frames, kMaxSoundFrames) : -1;
}

/// The block is a vendor's name, a count, and the comments; each text follows its length.
LoopPoints loopFromCommentBlock(std::string_view block) {
  const auto take = [&](std::uint64_t count) {
    const auto taken = block.substr(0, static_cast<std::size_t>(count));
    block.remove_prefix(taken.size());
    return taken;
  };
  take(littleEndian(take(4)));
  std::vector<std::string_view> comments;
  for (auto left = littleEndian(take(4)); left > 0 && !block.empty(); --left) {
    comments.push_back(take(littleEndian(take(4))));
  }
  return loopFromComments(comments);
}

}  // namespace

LoopPoints loopFromComments(std::span<const std::string_view> comments) {
  std::int64_t start = 0;
  std::int64_t length = 0;
  std::int64_t end = 0;
  for (const std::string_view comment : comments) {
    const std::size_t equals = comment.find('=');
    if (equals == std::string_view::npos) continue;
    std::string name = foldCase(comment.substr(0, equals));
    std::erase(name, '_');
    const std::string_view value = comment.substr(equals + 1);
    if (name == "loopstart") start = parseFrames(value);
    if (name == "looplength") length = parseFrames(value);
    if (name == "loopend") end = parseFrames(value);
  }
  if (start < 0 || length < 0 || end < 0) return {.start = -1};
  return {start, length > 0 ? start + length : end};
}

LoopPoints loopOfFlac(ByteStream& bytes) {
  constexpr int kMaxBlocks = 128;
  constexpr unsigned kCommentBlock = 4;
  constexpr unsigned kLastBlockFlag = 0x80;
  std::int64_t offset = 4;
  for (int block = 0; block < kMaxBlocks; ++block) {
    const std::string header = bytes.peek(offset, 4);
    if (header.size() < 4) break;
    const unsigned type = static_cast<unsigned char>(header[0]);
    const auto size = static_cast<std::size_t>(bigEndian(header.substr(1)));
    if ((type & ~kLastBlockFlag) == kCommentBlock) {
      return loopFromCommentBlock(bytes.peek(offset + 4, std::min(size, kMaxCommentBytes)));
    }
    if ((type & kLastBlockFlag) != 0) break;
    offset += 4 + static_cast<std::int64_t>(size);
  }
  return {};
}

LoopPoints loopOfOpus(ByteStream& bytes) {
  // The comments start on the second page, and share no page with anything else.
  constexpr std::string_view kMagic = "OpusTags";
  OggPages pages(bytes);
  pages.next();
  std::string packet;
  while (const ogg_page* page = pages.next()) {
    packet += bodyOf(*page);
    if (ogg_page_packets(page) > 0 || packet.size() > kMaxCommentBytes) break;
  }
  if (!packet.starts_with(kMagic)) return {};
  return loopFromCommentBlock(std::string_view(packet).substr(kMagic.size()));
}

}  // namespace earshot
