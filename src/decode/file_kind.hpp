#pragma once

#include <cstdint>

#include "decode/byte_stream.hpp"

namespace earshot {

enum class FileKind : std::uint8_t { vorbis, opus, flac, mp3, wave, aiff };

/// Tells the format by content, and drops any tag that stands before the audio. For all else it
/// throws an Error that says what the file really is.
[[nodiscard]] FileKind identify(ByteStream& bytes);

/// Taggers put ID3 before any format, and some leave zeros between it and the audio.
[[nodiscard]] ByteStream afterLeadingTags(ByteStream bytes);

[[nodiscard]] const char* nameOf(FileKind kind);

}  // namespace earshot
