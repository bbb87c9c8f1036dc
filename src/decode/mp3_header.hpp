#pragma once

#include "decode/byte_stream.hpp"

namespace earshot {

[[nodiscard]] bool startsWithMpegFrame(std::string_view head);

/// Whether the first frame is a Xing header, as most encoders write.
[[nodiscard]] bool statesMp3Length(ByteStream& bytes);
/// The size that this header states, its own frame included; or 0.
[[nodiscard]] std::int64_t statedMp3Bytes(ByteStream& bytes);

// The size of an APE tag, which may hold a picture; or 0.

/// Of one that begins these bytes, with its header.
[[nodiscard]] std::int64_t leadingApeTagBytes(ByteStream& bytes);
/// Of one that is last, or just before an ID3v1 tag, without its header.
[[nodiscard]] std::int64_t trailingApeTagBytes(ByteStream& bytes);

}  // namespace earshot
