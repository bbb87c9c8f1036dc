#pragma once

#include "decode/byte_stream.hpp"

namespace earshot {

[[nodiscard]] bool startsWithMpegFrame(std::string_view head);

/// Whether the first frame is a Xing header, as most encoders write.
[[nodiscard]] bool statesMp3Length(ByteStream& bytes);
/// The size that this header states, its own frame included; or 0.
[[nodiscard]] std::int64_t statedMp3Bytes(ByteStream& bytes);

}  // namespace earshot
