#pragma once

#include <span>
#include <string_view>

#include "decode/byte_stream.hpp"
#include "decode/decoder.hpp"

namespace earshot {

/// Reads LOOPSTART with LOOPLENGTH or LOOPEND from comments of the form `NAME=value`. A value that
/// is no count of frames gives a negative start.
[[nodiscard]] LoopPoints loopFromComments(std::span<const std::string_view> comments);

// libsndfile hands out only the comments that it knows, so these two read them from the file.
[[nodiscard]] LoopPoints loopOfFlac(ByteStream& bytes);
/// In frames at 48 kHz, whatever rate the file is decoded at.
[[nodiscard]] LoopPoints loopOfOpus(ByteStream& bytes);

}  // namespace earshot
