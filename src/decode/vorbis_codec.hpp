#pragma once

#include <memory>

#include "decode/byte_stream.hpp"
#include "decode/codec.hpp"

namespace earshot {

/// One stream of Ogg Vorbis through libvorbisfile, which reads many files that libsndfile does not.
[[nodiscard]] std::unique_ptr<Codec> openVorbis(ByteStream bytes);

}  // namespace earshot
