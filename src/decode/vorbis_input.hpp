#pragma once

#include "decode/byte_stream.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

namespace earshot {

/// The callbacks through which libvorbisfile reads, which also keep it out of two traps.
class VorbisInput {
 public:
  /// The bytes must outlive it, and it the file.
  explicit VorbisInput(ByteStream& bytes) : bytes_(bytes) {}

  /// Opens one stream, and fails on a chain: libvorbisfile would recurse once for each link, and
  /// leak their codebooks if it then met damage. Seek before reading.
  [[nodiscard]] bool open(OggVorbis_File& file);
  /// Call it before each seek. libvorbisfile searches backwards for a page that it has seen. If the
  /// file has since failed or been overwritten, it tries the start until a callback fails.
  void startSearch() { seeks_to_start_ = 0; }

 private:
  std::size_t read(std::span<char> out);
  bool seek(std::int64_t offset, int whence);
  void spoilFirstPages(std::span<char> bytes);

  ByteStream& bytes_;
  int seeks_to_start_ = 0;
  bool hides_streams_ = false;
  std::uint64_t last_bytes_ = 0;
};

}  // namespace earshot
