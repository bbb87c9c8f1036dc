#include "decode/file_kind.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "decode/mp3_header.hpp"
#include "decode/unplayable.hpp"

namespace earshot {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = 4096;
constexpr std::size_t kNowhere = std::string_view::npos;

struct Signature {
  std::size_t offset;
  std::string_view magic;
  const char* what;
  const char* cure;
};

constexpr const char* kCureByReplacing = "put the sound itself in its place";

constexpr std::array kForeignFiles{
    Signature{0, "version https://git-lfs", "a Git LFS pointer, not the sound itself",
              "run `git lfs pull`, or download a release of the pack"},
    Signature{4, "ftyp", "AAC or other audio in MP4, which is not supported", kCureByConverting},
    Signature{0, "\xFF\xF1", "AAC, which is not supported", kCureByConverting},
    Signature{0, "\xFF\xF9", "AAC, which is not supported", kCureByConverting},
    Signature{28, "\177FLAC", "FLAC in an Ogg container, which is not supported",
              kCureByConverting},
    Signature{28, "Speex", "Speex, which is not supported", kCureByConverting},
    Signature{28, "\x80theora", "a video without Vorbis sound", kCureByConverting},
    Signature{0, "\x1A\x45\xDF\xA3", "WebM or Matroska, which is not supported", kCureByConverting},
    Signature{0, "\x30\x26\xB2\x75", "WMA, which is not supported", kCureByConverting},
    Signature{0, "MThd", "MIDI, which holds notes and no sound", kCureByConverting},
    Signature{0, "OggS", "an Ogg file without Vorbis or Opus sound, or cut off", kCureByConverting},
    Signature{0, "PK\3\4", "a zip archive, not a sound", "unpack it"},
    Signature{0, "\x89PNG", "a picture, not a sound", kCureByReplacing},
    Signature{0, "\xFF\xD8\xFF", "a picture, not a sound", kCureByReplacing},
    Signature{0, "\0\5\26\7"sv, "a macOS companion file, not a sound", "delete it"},
};

bool hasAt(std::string_view head, std::size_t offset, std::string_view magic) {
  return head.size() >= offset && head.substr(offset).starts_with(magic);
}

[[noreturn]] void refuse(std::string_view head) {
  if (head.empty()) throw Unplayable("holds no audio, only a tag", kCureByCopying);
  for (const Signature& file : kForeignFiles) {
    if (hasAt(head, file.offset, file.magic)) {
      throw Unplayable(std::string("is ") + file.what, file.cure);
    }
  }
  const std::string text = foldCase(head);
  if (text.find("<html") != kNowhere || text.find("<!doctype html") != kNowhere) {
    throw Unplayable("is a web page, not a sound",
                     "download the file itself, not the page about it");
  }
  if (head.find_first_not_of('\0') == kNowhere) {
    throw Unplayable("starts with nothing but zeros, like an unfinished copy", kCureByCopying);
  }
  if (std::all_of(head.begin(), head.end(), [](unsigned char byte) { return byte >= '\t'; })) {
    throw Unplayable("is text, not a sound", kCureByReplacing);
  }
  throw Unplayable("is not Ogg Vorbis, Opus, FLAC, WAV or MP3", kCureByConverting);
}

}  // namespace

ByteStream afterLeadingTags(ByteStream bytes) {
  constexpr int kMaxSkips = 16;
  constexpr std::size_t kTagHeaderBytes = 10;
  for (int skips = 0; skips < kMaxSkips; ++skips) {
    const std::string head = bytes.peek(0, kHeadBytes);
    std::uint64_t skip = 0;
    if (head.starts_with("ID3") && head.size() >= kTagHeaderBytes) {
      const bool has_footer = (head[5] & 0x10) != 0;
      skip = bigEndian(head.substr(6, 4), 7) + kTagHeaderBytes * (has_footer ? 2 : 1);
    } else if (skips > 0 && !hasAt(head, 4, "ftyp")) {
      skip = std::min(head.find_first_not_of('\0'), head.size());
    }
    if (skip == 0) break;
    bytes = bytes.after(static_cast<std::int64_t>(skip));
  }
  return bytes;
}

FileKind identify(ByteStream& bytes) {
  if (bytes.size() == 0) throw Unplayable("is empty (0 bytes)", kCureByCopying);
  bytes = afterLeadingTags(bytes);
  const std::string head = bytes.peek(0, kHeadBytes);
  if (hasAt(head, 0, "OggS") && hasAt(head, 28, "OpusHead")) return FileKind::opus;
  if (hasAt(head, 0, "fLaC")) return FileKind::flac;
  if (hasAt(head, 0, "R") && hasAt(head, 8, "WAVE")) return FileKind::wave;
  if (hasAt(head, 0, "FORM") && hasAt(head, 8, "AIF")) return FileKind::aiff;
  if (startsWithMpegFrame(head)) return FileKind::mp3;
  // Vorbis may come after junk, or after the first pages of other streams.
  const bool is_vorbis = head.find("\1vorbis", head.find("OggS")) != kNowhere;
  if (is_vorbis && !head.starts_with("PK")) return FileKind::vorbis;
  refuse(head);
}

const char* nameOf(FileKind kind) {
  constexpr std::array kNames{"Ogg Vorbis", "Opus", "FLAC", "MP3", "WAV", "AIFF"};
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace earshot
