#include "decode/vorbis_input.hpp"

#include <cerrno>
#include <cstdio>

namespace earshot {
namespace {

VorbisInput& inputOf(void* self) { return *static_cast<VorbisInput*>(self); }

}  // namespace

bool VorbisInput::open(OggVorbis_File& file) {
  const ov_callbacks callbacks{
      .read_func =
          [](void* out, std::size_t size, std::size_t count, void* self) {
            return inputOf(self).read({static_cast<char*>(out), size * count}) / size;
          },
      .seek_func = [](void* self, ogg_int64_t offset,
                      int whence) { return inputOf(self).seek(offset, whence) ? 0 : -1; },
      .close_func = nullptr,
      .tell_func = [](void* self) { return static_cast<long>(inputOf(self).bytes_.position()); },
  };
  // The first step reads the headers, and the second looks for the end and for further streams.
  if (ov_test_callbacks(this, &file, nullptr, 0, callbacks) != 0) return false;
  hides_streams_ = true;
  const bool has_opened = ov_test_open(&file) == 0;
  hides_streams_ = false;
  return has_opened;
}

std::size_t VorbisInput::read(std::span<char> out) {
  const std::size_t got = bytes_.read(out);
  if (hides_streams_) spoilFirstPages(out.first(got));
  errno = bytes_.hasFailed() ? EIO : 0;  // This tells an error from the end.
  return got;
}

bool VorbisInput::seek(std::int64_t offset, int whence) {
  constexpr int kMaxSeeksToStart = 1000;
  if (whence == SEEK_SET && offset == 0 && ++seeks_to_start_ > kMaxSeeksToStart) return false;
  return bytes_.seek(offset, whence);
}

// Without its flag, a stream's first page no longer matches its checksum.
void VorbisInput::spoilFirstPages(std::span<char> bytes) {
  constexpr std::uint64_t kPageStart = 0x4F'67'67'53'00;  // "OggS", and version 0.
  constexpr std::uint64_t kFiveBytes = 0xFF'FF'FF'FF'FF;
  constexpr unsigned char kFirstPageFlag = 2;
  std::uint64_t last = last_bytes_;
  for (char& byte : bytes) {
    if ((last & kFiveBytes) == kPageStart) byte = static_cast<char>(byte & ~kFirstPageFlag);
    last = last << 8 | static_cast<unsigned char>(byte);
  }
  last_bytes_ = last;
}

}  // namespace earshot
