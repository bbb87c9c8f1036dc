#pragma once

#include <memory>

#include "decode/byte_stream.hpp"
#include "decode/codec.hpp"
#include "decode/file_kind.hpp"

namespace earshot {

/// Every format but Vorbis, through libsndfile.
[[nodiscard]] std::unique_ptr<Codec> openSndfile(ByteStream bytes, FileKind kind);

}  // namespace earshot
